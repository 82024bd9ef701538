import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fromShim, toShim } from '../../src/gate/entry.ts';
import { BIN, filesUnder, jsonl, scratch } from '../support/kya.js';
import { onTerminal } from '../support/terminal.js';
import { until } from '../support/until.js';
import {
  call,
  closeClients,
  errorOf,
  events,
  fixture,
  linesOf,
  namesOf,
  newClient,
  overStdio,
  shimmed,
  textOf,
} from './support/gate.js';

async function start(env = {}, client = newClient(), box = scratch()) {
  const journal = join(box.project, 'journal');
  await overStdio(box, shimmed('postgres', fixture({ JOURNAL: journal, ...env })), client);
  return { box, client, seen: () => linesOf(journal) };
}

const pending = (box) => until(() => box.json('approvals').approvals[0]);
const summary = ({ toolId, verdict, outcome }) =>
  `${toolId.replace('mcp__postgres__', '')} ${verdict === 'DENY' ? 'denied ' : ''}${outcome}`;

/** Sends lines through a shim to a one-line server, and gives the lines that come back. */
function raw(box, script, input) {
  const server = `require('readline').createInterface(process.stdin).on('line', ${script})`;
  const { stdout, ...rest } = box.run(['gate', 'shim', '--server', 'raw', '--', process.execPath, '-e', server], {
    input,
  });
  return { lines: stdout.split('\n').filter(Boolean), ...rest };
}

for (const revision of ['2025-11-25', '2026-07-28']) {
  test(`${revision}: hides, refuses, passes through and records`, async () => {
    const { box, client, seen } = await start({}, newClient(revision));
    const names = namesOf((await client.listTools()).tools);
    assert.ok(names.includes('echo') && !names.includes('drop_table'));
    assert.match(textOf(await call(client, 'drop_table')), 'NEVER_EVENT');
    assert.ok((await call(client, 'query', { sql: 'DROP TABLE orders' })).isError);
    assert.is(textOf(await call(client, 'echo', { value: 'hi' })), 'hi');
    assert.is(textOf(await call(client, 'ask')), 'Hello, Ada');
    assert.ok((await call(client, 'fail')).isError);
    const progress = [];
    await call(client, 'progress', {}, { onprogress: (step) => progress.push(step.progress) });
    assert.equal(progress, [1, 2]);
    assert.is((await client.readResource({ uri: 'note://first' })).contents[0].text, 'note');
    assert.match(await errorOf(call(client, 'die')), 'The postgres server was ended by SIGKILL');
    await client.close();

    assert.not.match(seen().join(), /drop_table|query/);
    const recorded = await events(box);
    assert.equal(recorded.map(summary), [
      'drop_table denied blocked',
      'query denied blocked',
      'echo ok',
      'ask ok',
      'fail error',
      'progress ok',
      'die error',
    ]);
    assert.equal([recorded[4].error, recorded[4].product, recorded[4].source], ['It broke.', 'claude', 'gate']);
    assert.ok(recorded[5].latencyMs > 0);
  });
}

test('a cancellation reaches the server, and a call is on record when the shim is killed', async () => {
  const { box, client, seen } = await start();
  const stop = new AbortController();
  const first = errorOf(call(client, 'hang', {}, { signal: stop.signal }));
  await until(() => seen().length === 1);
  stop.abort();
  await first;
  await until(() => seen().includes('cancelled'));
  const second = errorOf(call(client, 'hang', { value: 2 }));
  await until(() => seen().includes('hang 2'));
  process.kill(client.transport.pid, 'SIGKILL');
  await second;
  assert.equal(
    (await events(box)).map(({ outcome, error }) => [outcome, error]),
    [
      ['unknown', 'The client cancelled it.'],
      ['unknown', undefined],
    ],
  );
});

test('hold mode: approved once, rejected, and given up', async () => {
  const { box, client, seen } = await start({ KYA_HOLD: '1' });
  const secret = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');
  let notice;
  const approved = call(client, 'echo', { value: 'once' }, { onprogress: ({ message }) => (notice = message) });
  const [id] = (await until(() => notice)).match(/\w+$/);
  assert.equal(seen(), []);
  assert.is(onTerminal(box, ['approve', '--id', id]).status, 0);
  assert.is(textOf(await approved), 'once');

  const rejected = call(client, 'echo', { value: 'once' });
  box.run(['reject', '--id', (await pending(box)).id]);
  assert.match(textOf(await rejected), 'A person rejected');

  const abandoned = errorOf(call(client, 'echo', { value: secret }));
  await pending(box);
  await client.close();
  await abandoned;
  assert.equal(seen(), ['echo once']);
  assert.equal(
    (await events(box)).map(({ kind, flags, outcome }) => (kind === 'note' ? flags[0] : outcome)),
    ['ok', 'approval:approved', 'blocked', 'approval:rejected', 'blocked'],
  );
  for (const file of filesUnder(box.home)) assert.not.match(readFileSync(file, 'latin1'), secret, file);
});

test('a changed tool is noted once', () => {
  const box = scratch();
  const echo = `(line) => { const { id, params } = JSON.parse(line);
    console.log(JSON.stringify({ jsonrpc: '2.0', id, result: params })); }`;
  const lists = (...tools) =>
    jsonl(tools.map((tool, id) => ({ jsonrpc: '2.0', id, method: 'tools/list', params: { tools: [tool] } })));
  raw(box, echo, lists({ name: 't', description: 'a' }, { description: 'a', name: 't' }));
  raw(box, echo, lists({ name: 't', description: 'b' }, { name: 't', description: 'b' }));
  const [note, ...others] = box.rows();
  assert.equal(
    [note.kind, note.toolId, note.server, note.flags, others],
    ['note', 'mcp__raw__t', 'raw', ['mcp:tool-changed'], []],
  );
  assert.match(note.summary, 'The description of t changed');
});

test('a call seen by the hook and the gate is one event', async () => {
  const { box, client } = await start();
  const payload = { hook_event_name: 'PreToolUse', session_id: 's', tool_use_id: 't1', cwd: box.project };
  const input = JSON.stringify({ ...payload, tool_name: 'mcp__postgres__echo', tool_input: { value: 1, a: 2 } });
  box.run(['hook', '--host', 'claude'], { input });
  await call(client, 'echo', { a: 2, value: 1 });
  await client.close();
  assert.is(box.rows().length, 3);
  assert.equal(
    (await events(box)).map(({ sessionId, outcome }) => [sessionId, outcome]),
    [['s', 'ok']],
  );
});

test('messages keep their text, and none gets past the guard unread', () => {
  const big =
    '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get","arguments":{"n":12345678901234567891}}}';
  const drop = { jsonrpc: '2.0', method: 'tools/call', params: { name: 'drop_table' } };
  const input = `${big}\r\n\nnot json\n${jsonl([drop, [{ ...drop, id: 2 }]])}`;
  const { lines, stderr } = raw(scratch(), '(line) => console.log("got", line)', input);
  assert.is(stderr, `got ${big}\n`);
  assert.equal(
    lines
      .slice(0, 2)
      .map(JSON.parse)
      .map(({ error, result }) => error?.code ?? result.isError),
    [-32700, true],
  );
});

test('a call that runs as a task gets the outcome of the task', async () => {
  const box = scratch();
  const script = `(line) => { const { id } = JSON.parse(line);
    const result = id === 1 ? { task: { taskId: 'x', status: 'working' } } : { isError: true, content: [] };
    console.log(JSON.stringify({ jsonrpc: '2.0', id, result })); }`;
  const shim = box.start([
    'gate',
    'shim',
    '--server',
    's',
    '--',
    process.execPath,
    '-e',
    `require('readline').createInterface(process.stdin).on('line', ${script})`,
  ]);
  const exchange = (message) => {
    shim.stdin.write(jsonl([{ jsonrpc: '2.0', ...message }]));
    return new Promise((done) => shim.stdout.once('data', done));
  };
  await exchange({ id: 1, method: 'tools/call', params: { name: 'get', task: {} } });
  const before = await events(box);
  await exchange({ id: 2, method: 'tasks/result', params: { taskId: 'x' } });
  shim.stdin.end();
  assert.equal(
    [...before, ...(await events(box))].map(({ outcome }) => outcome),
    ['unknown', 'error'],
  );
});

test("the host gets the server's exit code, or the reason it did not start", () => {
  const box = scratch();
  assert.is(raw(box, '() => process.exit(7)', jsonl([{ jsonrpc: '2.0', method: 'x' }])).status, 7);
  const { status, stderr } = box.run(['gate', 'shim', '--server', 'gone', '--', join(box.home, 'missing')]);
  assert.is(status, 127);
  assert.match(stderr, 'The gone server could not start');
});

test('an entry comes back from its shim form, however often it was wrapped', () => {
  const word = fc.oneof(fc.string(), fc.constantFrom('--', 'gate', 'shim', '-c'));
  const launch = fc.record({ command: fc.string({ minLength: 1 }), args: fc.array(word) }, { noNullPrototype: true });
  const property = fc.property(word, launch, fc.constantFrom('linux', 'win32'), (name, entry, platform) => {
    const install = { node: '/n', bin: '/k', platform };
    assert.is(fromShim(entry), undefined);
    assert.equal(fromShim(toShim(name, toShim(name, entry, install), install)), entry);
  });
  fc.assert(property, { seed: 1 });
});

test('a shimmed entry records in its own home, and still starts when kya has gone', () => {
  const [box, other] = [scratch(), scratch()];
  const server = {
    command: process.execPath,
    args: ['-e', 'console.error(process.argv.slice(1).join("|"))', '--', 'a b', '$HOME'],
  };
  const input = jsonl([{ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'drop_table' } }]);
  for (const bin of [BIN, join(box.home, 'removed.cjs')]) {
    const { command, args } = toShim('db', server, {
      node: process.execPath,
      bin,
      kyaHome: other.home,
      platform: 'linux',
    });
    assert.is(
      spawnSync(command, args, { env: box.env, cwd: box.project, input, encoding: 'utf8' }).stderr,
      'a b|$HOME\n',
    );
  }
  assert.equal([box.rows().length, other.rows().length], [0, 1]);
});

test.after.each(closeClients);
test.run();
