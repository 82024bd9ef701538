import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { resultOf } from '../../importers/codex/items.ts';
import { scriptCalls } from '../../importers/codex/script.ts';
import { countsOf, eventsIn, importing } from '../support/history.js';
import { jsonl } from '../support/kya.js';

const uuid = (time) => `0199aaaa-${String(time).padStart(4, '0')}-7000-8000-000000000000`;
const line = (type, payload) => ({ timestamp: '2026-12-01T09:00:00.000Z', type, payload });
const meta = (id, parent) =>
  line('session_meta', { id: uuid(id), forked_from_id: parent && uuid(parent), cwd: '/srv/a' });
const turn = (id) => line('turn_context', { turn_id: id && uuid(id), model: 'gpt-5' });
const tokens = (input_tokens) => ({ input_tokens, output_tokens: input_tokens / 100 });
const count = (total, last) =>
  line('event_msg', {
    type: 'token_count',
    info: { total_token_usage: tokens(total), last_token_usage: tokens(last) },
  });

test('forks that copy their history count it once, for the session that made it', async () => {
  const parent = [meta(1), turn(2), count(100, 100), turn(3), count(100, 100), count(300, 200)];
  const fork = (id) => [meta(id, 1), ...parent, turn(id + 1), count(300, 200), count(700, 400)];
  const kya = importing(fork(10));
  assert.equal(countsOf(kya), [0, 3, 700, 7]);
  for (const records of [fork(20), parent]) kya.json('import', kya.write('next.jsonl', jsonl(records)));
  const sessions = (await eventsIn(kya)).map(({ sessionId, inputTokens }) => [sessionId, inputTokens]);
  assert.equal(sessions.sort(), [
    [uuid(1), 100],
    [uuid(1), 200],
    [uuid(10), 400],
    [uuid(20), 400],
  ]);
});

test('with no turn ids, a fork still counts once and a stranger with equal usage counts apart', () => {
  const parent = [meta(1), turn(), count(100, 100), count(200, 100)];
  const kya = importing([meta(10, 1), ...parent, count(600, 400)]);
  for (const records of [parent, [meta(30), ...parent.slice(1)]])
    kya.json('import', kya.write('next.jsonl', jsonl(records)));
  assert.equal(countsOf(kya), [0, 5, 800, 8]);
});

test('a response with both kinds of usage line counts once, whichever comes first', () => {
  const record = (response_id, input) => line('token_usage_record', { response_id, usage: tokens(input) });
  const records = [
    meta(1),
    turn(2),
    count(100, 100),
    record('a', 100),
    record('b', 200),
    record('b', 200),
    count(300, 200),
  ];
  assert.equal(countsOf(importing(records)), [0, 2, 300, 3]);
});

test('each step of a script goes through the guard', () => {
  const input = 'await tools.exec_command({cmd: "ls"}); await tools.mcp__postgres__drop_table({table_name: "orders"})';
  const call = line('response_item', { type: 'custom_tool_call', name: 'exec', call_id: 'c1', input });
  const { totals } = importing([meta(1), turn(2), call]).result.summary;
  assert.equal([totals.toolCalls, totals.wouldBlock], [1, 1]);
});

test('a script gives up the commands that it spells out', () => {
  const doubling = Array.from({ length: 60 }, (_, i) => `const a${i + 1} = a${i} + a${i};`).join('');
  for (const [script, commands] of [
    ["await tools.exec_command({'cmd': 'a\\tb'})", ['a\tb']],
    ['const dir = "x"; const cmd = `ls ${dir}/${other}`; return tools.exec_command({cmd})', ['ls x/$UNKNOWN']],
    ['tools.exec_command({cmd: ["a", "b" + "c"].join(" && ")})', ['a && bc']],
    ['tools.exec_command({cmd: String.raw`grep \\d`})', ['grep \\d']],
    ['const all = ["a", "b"]; await Promise.all(all.map((cmd) => tools.exec_command({cmd})))', ['a', 'b']],
    ['for (const c of ["a", "b"]) await tools.exec_command({cmd: "cat " + c})', ['cat a', 'cat b']],
    ['// tools.exec_command({cmd: "a"})', []],
    ['tools.exec_command({cmd: ', []],
    ['const cmd = cmd; tools.exec_command({cmd})', []],
    [`const a0 = "x"; ${doubling} tools.exec_command({cmd: a60})`, []],
  ])
    assert.equal(
      scriptCalls(script).map(({ args }) => args.cmd),
      commands,
      script,
    );
});

test("a result's outcome comes from its header, never from what the command printed", () => {
  for (const [output, outcome] of [
    ['{"output":"no","metadata":{"exit_code":1}}', 'error'],
    ['{"output":"exec command rejected by user","metadata":{"exit_code":0}}', 'ok'],
    ['Exit code: 127\nWall time: 0 seconds\nOutput:\nnot found', 'error'],
    ['Wall time: 1 seconds\nProcess running with session ID 4\nOutput:\nExit code: 1', 'ok'],
    ['exec command rejected by user', 'blocked'],
    ['failed in sandbox MacosSeatbelt with execution error: command timed out', 'error'],
    ['error: invalid hunk at line 2', 'error'],
    ['Exit code: 0\nWall time: 0 seconds\nOutput:\nerror: from a log', 'ok'],
    ['Wall time: 4.0 seconds\naborted by user', 'error'],
    ['aborted', 'error'],
    ['apply_patch verification failed: no such file', 'error'],
    [[{ text: 'Script failed\nOutput:\n' }, { text: 'Script error:\nTypeError' }], 'error'],
  ])
    assert.is(
      resultOf(output, { tool: 'shell', args: { command: ['make'] } }).outcome,
      outcome,
      JSON.stringify(output),
    );
  const lookup = (text) => resultOf(`Wall time: 1 seconds\nOutput:\n${JSON.stringify([{ text }])}`, { tool: 'lookup' });
  assert.equal([lookup('Error: no such order').outcome, lookup('No errors').outcome], ['error', 'ok']);
});

test.run();
