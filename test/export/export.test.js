import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { exportFleet } from '../support/fleet.js';
import { filesUnder, scratch } from '../support/kya.js';
import { imported, modelCall, row } from '../support/rows.js';

const lines = (text) => text.trim().split('\n').map(JSON.parse);

function seeded() {
  const kya = scratch();
  kya.seed([
    row({
      at: 0,
      sessionId: 'chat-7',
      summary: '=cmd|"calc"',
      preview: '  indented\n',
      argsHash: 'abc0000000000',
      latencyMs: 1500,
      outcome: 'ok',
      flags: ['a:b', 'c:d'],
    }),
    imported({
      at: 3,
      sessionId: 'chat-7',
      agentId: 'explorer',
      summary: 'cat .env',
      ruleId: 'secret-read-env',
      chainVerified: false,
    }),
    modelCall({ at: 86_400, inputTokens: 1000, outputTokens: 10 }),
  ]);
  return kya;
}

for (const format of ['jsonl', 'csv', 'parquet']) {
  test(`${format} is private, and imports back as the same events`, () => {
    const [kya, other] = [seeded(), scratch()];
    const out = join(kya.home, `events.${format}`);
    assert.is(kya.json('export', '--out', out).format, format);
    assert.is(statSync(out).mode & 0o777, 0o600);
    assert.not.match(readFileSync(out, 'latin1'), /argsHash|abc0000/);
    other.json('import', out);
    assert.equal(lines(other.run(['export']).stdout), lines(kya.run(['export']).stdout));
    assert.is(kya.json('import', out).added, 0);
    for (const home of [kya, other]) {
      home.write('.kya/config.json', { prices: { 'claude-sonnet-4-5': { input: 1000, output: 0 } } });
      assert.is(home.json('cost').totals.costUsd, 1);
    }
  });
}

test("a minimal export's hashes name its sessions only where the trail knows no better", () => {
  const [kya, other] = [seeded(), scratch()];
  kya.seed([imported({ at: 90_000, sessionId: undefined, traceId: 'trace-1' })]);
  const sessions = (home) => lines(home.run(['export']).stdout).map(({ sessionId }) => sessionId);
  const [real, out] = [sessions(kya), join(kya.home, 'minimal.jsonl')];
  kya.run(['export', '--minimal', '--out', out]);
  other.json('import', out);
  assert.equal(
    sessions(other),
    lines(readFileSync(out, 'utf8')).map(({ sessionId }) => sessionId),
  );
  other.json('import', kya.trail);
  kya.json('import', out);
  assert.equal([sessions(kya), sessions(other)], [real, real]);
});

test('a formula stays text in CSV', () => {
  assert.match(seeded().run(['export', '--format', 'csv']).stdout, `"'=cmd|""calc"""`);
});

test('a file is replaced only with --force, and never the trail', () => {
  const kya = seeded();
  const out = kya.write('old.jsonl', 'mine');
  assert.equal([kya.run(['export', '--out', out]).status, readFileSync(out, 'utf8')], [2, 'mine']);
  assert.is(kya.run(['export', '--out', out, '--force']).status, 0);
  assert.match(kya.run(['export', '--out', kya.trail, '--force']).stderr, 'is the trail itself');
});

test('agent-flow spawns each agent, pairs starts and ends, and holds no text', () => {
  const { stdout } = seeded().run(['export', '--format', 'agent-flow']);
  assert.equal(
    lines(stdout).map(({ time, type }) => `${time} ${type}`),
    [
      '0 agent_spawn',
      '0 tool_call_start',
      '1.5 tool_call_end',
      '3 agent_spawn',
      '3 tool_call_start',
      '3 tool_call_end',
    ],
  );
  assert.not.match(stdout, /chat-7|calc|\.env|explorer/);
});

test("three machines' minimal exports import back to the totals of all their rows", async () => {
  const { folder, all } = await exportFleet('--minimal');
  const reader = scratch();
  reader.json('import', '--from', 'kya', folder);
  assert.equal(reader.json('receipt').totals, all.json('receipt').totals);
  assert.not.match(readFileSync(reader.trail, 'utf8'), /git push|"s1"/);
});

test('a partitioned export writes only what changed, keeps what the trail lost, and drops what was erased', () => {
  const kya = seeded();
  const folder = join(kya.home, 'fleet');
  const run = (...flags) => Object.values(kya.json('export', '--partition', '--out', folder, ...flags).files);
  const exported = () => scratch().json('import', folder).added;
  assert.equal(
    [run(), run(), run('--session', 's1')],
    [
      [2, 0, 0],
      [0, 2, 0],
      [0, 2, 0],
    ],
  );
  const last = kya.rows().at(-1);
  rmSync(kya.trail);
  kya.seed([row({ at: 9 })]);
  assert.equal([run(), exported()], [[1, 1, 0], 4]);
  kya.seed([{ erased: last.id, leaf: '' }]);
  assert.equal([run(), exported()], [[0, 1, 1], 3]);
  assert.match(filesUnder(folder).join(), /^.*fleet\/day=2026-12-01\/device=unknown\/[\da-f]{8}\.parquet$/);
});

test.run();
