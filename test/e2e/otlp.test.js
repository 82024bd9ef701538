// Exports to a real Phoenix server, and checks the encoding against OpenTelemetry's own protobuf definitions.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { metricRequest } from '../../src/otlp/metric.ts';
import { toProtobuf } from '../../src/otlp/protobuf.ts';
import { DROP } from '../support/hooks.js';
import { BIN, scratch } from '../support/kya.js';
import { PYTHON_ENV, phoenixPeer } from '../support/phoenix.js';
import { eventsOf, row, tableOf } from '../support/rows.js';

const python = join(phoenixPeer(), 'python');

const AGENT = `
import { spawnSync } from 'node:child_process';
import { governed } from ${JSON.stringify(resolve('dist/sdk.js'))};
const tool = (toolId, fn) => governed({ toolId, fn, sessionId: 's1' });
await tool('lookup_order', () => new Promise((done) => setTimeout(done, 30)))({ id: 7 });
await tool('send_invoice', () => Promise.reject(new Error('no such customer')))({ id: 7 }).catch(() => {});
spawnSync(process.execPath, [${JSON.stringify(BIN)}, 'hook'], { input: ${JSON.stringify(JSON.stringify(DROP))} });
`;

test('Phoenix shows the decisions as tool calls, and its exports import back', async () => {
  const box = scratch(PYTHON_ENV);
  const isolated = ['--net', '--map-root-user', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
  const agent = [process.execPath, box.write('agent.mjs', AGENT)];
  const command = [python, resolve('test/e2e/with-phoenix.py'), box.home, '3', ...agent];
  execFileSync('unshare', [...isolated, ...command], { env: box.env, cwd: box.project, stdio: 'pipe' });

  const { data } = JSON.parse(readFileSync(join(box.home, 'rest.json')));
  const shown = data.map(({ span_kind, status_code, attributes: of }) => [
    of['tool.name'],
    span_kind,
    status_code,
    of['kya.verdict'],
    of['session.id'],
  ]);
  assert.equal(shown.sort(), [
    ['lookup_order', 'TOOL', 'OK', 'REQUIRE_APPROVE', 's1'],
    ['mcp__postgres__drop_table', 'TOOL', 'UNSET', 'DENY', 's1'],
    ['send_invoice', 'TOOL', 'ERROR', 'REQUIRE_APPROVE', 's1'],
  ]);

  const factsOf = async (home) =>
    eventsOf(await tableOf(home.rows()))
      .map(({ toolId, kind, ts, sessionId, outcome }) => [toolId, kind, ts, sessionId, outcome])
      .sort();
  for (const name of ['rest.json', 'frame.parquet']) {
    const other = scratch();
    assert.is(other.json('import', join(box.home, name)).files[0].from, 'phoenix');
    assert.equal(await factsOf(other), await factsOf(box), name);
    assert.is(box.json('import', join(box.home, name)).added, 0, name);
  }
});

const COMPARE = `
import sys
from google.protobuf.json_format import Parse
from opentelemetry.proto.collector.metrics.v1.metrics_service_pb2 import ExportMetricsServiceRequest as Request
request = Request.FromString(sys.stdin.buffer.read())
assert request == Parse(sys.argv[1], Request())
print([point.count for point in request.resource_metrics[0].scope_metrics[0].metrics[0].histogram.data_points])
`;

test("OpenTelemetry's definitions read the metric's JSON and its protobuf as one request", () => {
  const entries = [0.2, 3, 5000].map((judgeMs, i) => ({ judgeMs, event: row({ verdict: i ? 'ALLOW' : 'DENY' }) }));
  const request = metricRequest(entries);
  const counts = execFileSync(python, ['-c', COMPARE, JSON.stringify(request)], { input: toProtobuf(request) });
  assert.equal(JSON.parse(counts), [1, 2]);
});

test.run();
