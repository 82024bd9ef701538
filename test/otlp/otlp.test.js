import { chmodSync, existsSync, linkSync, mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { decodeOtlp } from '../../importers/otlp-protobuf.ts';
import { sessionHash } from '../../src/event/ids.ts';
import { mapAttrs } from '../../src/otlp/map-attrs.ts';
import { spansRequest } from '../../src/otlp/spans.ts';
import { call, closeClients, fixture, overStdio, shimmed } from '../gate/support/gate.js';
import { cleanUp, home, mock } from '../notify/support.js';
import { scratch } from '../support/kya.js';
import { row } from '../support/rows.js';
import { until } from '../support/until.js';

test.after.each(cleanUp);
test.after.each(closeClients);

const valuesOf = ({ attributes }) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));
const spansIn = (request) => request.resourceSpans[0].scopeSpans[0].spans;
const spansAt = ({ accepted }) => accepted.flatMap(({ json, bytes }) => spansIn(json ?? decodeOtlp(bytes)));
const statsOf = (box) => JSON.parse(box.read('otel-stats.json'));

test("a hook's denial goes out as a span with no text, and its other calls do not", async () => {
  const collector = await mock();
  const box = home({}, { KYA_OTLP_EXPORT_ENDPOINT: collector.url, OTEL_EXPORTER_OTLP_HEADERS: 'x-key=a%20b=' });
  await box.hook('ls');
  assert.not.ok(existsSync(box.outbox));
  await box.hook();
  await box.flush();
  const [[span, ...others], [{ url, headers, text }]] = [spansAt(collector), collector.requests];
  assert.equal([others, url, headers['x-key']], [[], '/v1/traces', 'a b=']);
  assert.equal([span.name, span.spanId, span.status.code], ['execute_tool Bash', box.rows()[1].id, 0]);
  const { 'gen_ai.tool.name': tool, 'kya.verdict': verdict, 'kya.reason_code': reason } = valuesOf(span);
  assert.equal([tool, verdict, reason], ['Bash', 'DENY', box.rows()[1].reasonCode]);
  assert.not.match(text, /origin main|kya\.device|kya\.target/);
  assert.equal([statsOf(box).host, statsOf(box).sent, statsOf(box).failed], [collector.host, 1, 0]);
});

test('the gate exports every call once, with its outcome, as protobuf where JSON is turned down', async () => {
  const collector = await mock(({ json }) => ({ status: json ? 415 : 200 }));
  const box = home({ otlpExport: { endpoint: `${collector.url}/v1/traces` } });
  const client = await overStdio(box, shimmed('postgres', fixture()));
  await call(client, 'echo', { text: 'hello' });
  await call(client, 'drop_table', { table_name: 'orders' });
  await box.flush();
  const outcomes = spansAt(collector).map((span) => [span.name, valuesOf(span)['kya.outcome']]);
  assert.equal(outcomes.sort(), [
    ['execute_tool mcp__postgres__drop_table', 'blocked'],
    ['execute_tool mcp__postgres__echo', 'ok'],
  ]);
  assert.is(collector.accepted[0].url, '/v1/traces');
});

test('a span is retried after an outage, and dropped when it is refused', async () => {
  const collector = await mock(undefined, [{ status: 503 }]);
  const box = home({ otlpExport: { endpoint: collector.url } });
  const exported = async (reply) => {
    if (reply) collector.script.push(reply);
    await box.hook();
    await until(async () => (await box.flush())[0].waiting === 0);
    return [statsOf(box).sent, statsOf(box).failed];
  };
  assert.equal(await exported(), [1, 0]);
  assert.equal(await exported({ body: { partialSuccess: { rejectedSpans: '1' } } }), [1, 1]);
  assert.equal(await exported({ status: 400 }), [1, 2]);
  assert.is(collector.requests.length, 4);
});

test('the metric has the verdict and the host alone, and its credentials go to no other endpoint', async () => {
  const [metrics, traces] = [await mock(), await mock()];
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: metrics.url, OTEL_EXPORTER_OTLP_HEADERS: 'x-key=sesame' };
  const box = home({ otlpExport: { endpoint: traces.url } }, env);
  await box.hook('ls');
  await box.hook();
  await box.flush();
  const sent = metrics.accepted.flatMap(({ json }) => json.resourceMetrics[0].scopeMetrics[0].metrics);
  const points = sent.flatMap(({ histogram }) => histogram.dataPoints);
  assert.equal([metrics.accepted[0].url, sent[0].name], ['/v1/metrics', 'kya.client.evaluate.latency']);
  assert.equal(points.map(valuesOf), [
    { verdict: 'ALLOW', host: 'ide' },
    { verdict: 'DENY', host: 'ide' },
  ]);
  assert.ok(points.every(({ count, sum, bucketCounts }) => count === '1' && sum > 0 && bucketCounts.includes('1')));
  assert.equal(
    [metrics, traces].map(({ accepted }) => accepted[0].headers['x-key']),
    ['sesame', undefined],
  );
});

test('map attributes add the class and the device, and hash the session', () => {
  const event = row({ device: 'abcd1234', targetClass: 'secret', sessionId: 'private', inputTokens: 12 });
  const request = spansRequest([{ event, judgeMs: 1 }], 'key');
  const values = valuesOf(spansIn(request)[0]);
  const names = ['kya.device', 'kya.target.class', 'kya.session_id', 'gen_ai.usage.input_tokens'];
  assert.equal(
    names.map((name) => values[name]),
    ['abcd1234', 'secret', sessionHash('key', 'private'), '12'],
  );
  assert.not.match(JSON.stringify(request), 'private');
});

test("only a private file in the account's home turns map attributes on", () => {
  const after = (change) => {
    const box = scratch();
    const path = box.write('.kya/config.json', { otlpExport: { mapAttrs: true } });
    chmodSync(path, 0o600);
    chmodSync(join(box.home, '.kya'), 0o700);
    change(path, box.home);
    return mapAttrs({}, box.home);
  };
  const asLink = (path) => {
    renameSync(path, `${path}.real`);
    symlinkSync(`${path}.real`, path);
  };
  assert.is(after(() => {}).on, true);
  const spoilers = [
    [(path) => chmodSync(path, 0o620), 'others may write'],
    [(path) => linkSync(path, `${path}.twin`), 'hard link'],
    [asLink, 'symbolic link'],
    [(_, folder) => mkdirSync(join(folder, '.git')), 'inside the project'],
  ];
  for (const [change, cause] of spoilers) {
    const { on, ignored } = after(change);
    assert.equal([on, ignored.includes(cause)], [false, true], cause);
  }
  assert.match(mapAttrs({ mapAttrs: true }, scratch().home).ignored, "account's home");
});

test.run();
