import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { call, closeClients, namesOf, newClient, overHttp, overStdio } from '../gate/support/gate.js';
import { BIN, scratch } from '../support/kya.js';
import { onTerminal } from '../support/terminal.js';

const SERVE = { command: process.execPath, args: [BIN, 'serve-mcp', '--stdio'] };
const ask = async (client, name, args) => (await call(client, name, args)).structuredContent;

test('evaluates, ingests and opens tickets over stdio', async () => {
  const box = scratch();
  const client = await overStdio(box, SERVE);
  const names = namesOf((await client.listTools()).tools);
  assert.equal(names, ['kya_policy_evaluate', 'kya_session_ingest', 'kya_request_approval']);

  const verdict = async (args) => (await ask(client, 'kya.policy_evaluate', args)).verdict;
  const read = { toolId: 'org.sample.safe.read' };
  const drop = { toolId: 'drop_table', server: 'postgres' };
  const verdicts = [await verdict(read), await verdict({ ...read, irreversible: true }), await verdict(drop)];
  assert.equal(verdicts, ['ALLOW', 'REQUIRE_APPROVE', 'DENY']);
  assert.ok((await call(client, 'kya_policy_evaluate', { toolId: 'Bash', arguments: {} })).isError);

  const risks = [];
  for (const risk of ['medium', 'high', 'low']) risks.push((await ask(client, 'kya_session_ingest', { risk })).risk);
  assert.equal(risks, ['medium', 'high', 'high']);
  assert.is((await ask(client, 'kya_session_ingest', { sessionId: 'other' })).risk, 'low');

  const write = { toolId: 'org.sample.data.write', args: { row: 1 } };
  const { approvalId, status } = await ask(client, 'kya_request_approval', write);
  assert.is(status, 'pending');
  onTerminal(box, ['approve', '--id', approvalId]);
  assert.is((await ask(client, 'kya_request_approval', write)).status, 'approved');
  assert.is((await ask(client, 'kya_request_approval', drop)).status, 'denied');
  await client.close();
  assert.is(box.json('approvals', '--all').approvals.length, 1);
  assert.equal(
    box
      .rows()
      .slice(0, 3)
      .map((row) => [row.source, row.verdict]),
    verdicts.map((given) => ['mcp', given]),
  );
});

test('serves both revisions over HTTP, with a token', async () => {
  const box = scratch({ KYA_MCP_PORT: '0' });
  const server = box.start(['serve-mcp', '--http']);
  try {
    const [url] = /http:\S+\/mcp/.exec((await once(server.stderr, 'data'))[0]);
    assert.is((await fetch(url, { method: 'POST' })).status, 401);
    const token = readFileSync(join(box.home, '.kya/keys/mcp.token'), 'utf8');
    for (const revision of ['2025-11-25', '2026-07-28']) {
      const client = await overHttp(url, token, newClient(revision));
      assert.is((await ask(client, 'kya_policy_evaluate', { toolId: 'org.sample.never.event' })).verdict, 'DENY');
      await client.close();
    }
    assert.match(box.run(['serve-mcp', '--port', new URL(url).port]).stderr, 'is taken');
  } finally {
    server.kill();
  }
});

test.after.each(closeClients);
test.run();
