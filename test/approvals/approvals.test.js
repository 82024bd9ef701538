import { userInfo } from 'node:os';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { decide, settleTickets } from '../../src/approvals/decide.ts';
import { hold } from '../../src/approvals/hold.ts';
import { findTicket, TICKET_LIFE_MS } from '../../src/approvals/tickets.ts';
import { awaitApproval } from '../../src/approvals/wait.ts';
import { Recorder } from '../../src/record/recorder.ts';
import { decisionsOf, statusOf } from '../../src/trail/status.ts';
import { totalsOf } from '../../src/trail/totals.ts';
import { claudeCall, sendHook } from '../support/hooks.js';
import { finished, scratch } from '../support/kya.js';
import { eventsOf, tableOf } from '../support/rows.js';
import { onTerminal } from '../support/terminal.js';
import { until } from '../support/until.js';

let box;
test.before.each(() => {
  box = scratch();
  process.env.KYA_HOME = box.home;
});

const REFUND = { server: 'shop', tool: 'refund', args: { order: 1, amount: 5 } };
const rulingOn = (call, source) => new Recorder({ source, hold: true }).before({ call, irreversible: true });
const held = (call = REFUND, source = 'sdk', cwd = '/a') => hold(rulingOn(call, source), call, cwd);
const approve = ({ id }) => decide(id, 'approved', 'terminal');

function later(ms, work) {
  const { now } = Date;
  Date.now = () => now() + ms;
  try {
    work();
  } finally {
    Date.now = now;
  }
}

test('an approval is for that exact call, once', () => {
  const ticket = held();
  assert.is(held().id, ticket.id);
  approve(ticket);
  for (const change of [{ server: 'bank' }, { tool: 'charge' }, { args: { order: 1, amount: 50 } }]) {
    assert.is(held({ ...REFUND, ...change }).status, 'pending');
  }
  assert.is(held({ ...REFUND, args: { amount: 5, order: 1 } }).status, 'used');
  const again = held();
  assert.ok(again.status === 'pending' && again.id !== ticket.id);
});

test('a command is approved for its folder, and an edit for the text that it replaces', () => {
  const bash = (description) => ({ tool: 'Bash', args: { command: 'make deploy', description } });
  const edit = (old_string) => ({ tool: 'Edit', args: { file_path: 'a.txt', old_string, new_string: '' } });
  approve(held(bash('one')));
  approve(held(edit('one')));
  const tries = [held(bash('one'), 'sdk', '/b'), held(bash('two')), held(edit('two')), held(edit('one'))];
  assert.equal(
    tries.map(({ status }) => status),
    ['pending', 'used', 'pending', 'used'],
  );
});

test("a command's variables and sandbox are shown, and are part of what is approved", () => {
  const bash = (rest) => ({ tool: 'Bash', args: { command: 'make deploy', ...rest } });
  approve(held(bash()));
  for (const rest of [{ env: { STAGE: 'prod' } }, { dangerouslyDisableSandbox: true }]) {
    const { status, detail } = held(bash(rest));
    assert.equal([status, detail], ['pending', `make deploy\nwith ${JSON.stringify(rest, null, 1)}`]);
  }
  assert.is(held(bash({ timeout: 9000 })).status, 'used');
});

test('one approval takes a call through the hook and then the gate', () => {
  approve(held(REFUND, 'hook'));
  const statuses = ['hook', 'gate', 'gate', 'hook'].map((source) => held(REFUND, source).status);
  assert.equal(statuses, ['used', 'used', 'pending', 'pending']);
});

test('tickets and approvals expire, and old ones are removed', () => {
  const missed = held();
  later(TICKET_LIFE_MS + 1, () => assert.throws(() => approve(missed), /already expired/));
  const ticket = approve(held());
  later(TICKET_LIFE_MS + 1000, () => assert.is.not(held().id, ticket.id));
  later(24 * 3_600_000, () => held());
  assert.is(findTicket(ticket.id), undefined);
});

const notes = () => box.rows().filter(({ kind }) => kind === 'note');

test('a ticket that lapses with no caller waiting gets one note, dated when it lapsed', () => {
  const { id, expiresAt } = held();
  later(2 * TICKET_LIFE_MS, () => [settleTickets(), settleTickets(), held()]);
  assert.equal(
    notes().map(({ ts, flags, summary }) => [ts, flags, summary.startsWith(`Ticket ${id} expired`)]),
    [[expiresAt, ['approval:expired'], true]],
  );
});

test('a ticket expires when its caller gives up, and lives on if the caller leaves first', async () => {
  const leaving = new AbortController();
  let ticket;
  const options = { timeoutMs: 120_000, signal: leaving.signal, onPending: (pending) => (ticket = pending) };
  const waiting = awaitApproval(rulingOn(REFUND, 'sdk'), REFUND, '/a', options).catch(() => {});
  const stateOf = ({ caller, openedAt, expiresAt }) => [
    caller,
    Math.round((Date.parse(expiresAt) - Date.parse(openedAt)) / 60_000),
  ];
  assert.equal(stateOf(ticket), ['waiting', 2]);
  leaving.abort();
  await waiting;
  assert.equal(stateOf(findTicket(ticket.id)), ['gone', 15]);
});

test("one MCP call from two folders has two tickets, and neither spends the other's approval", () => {
  const [staging, production] = ['/staging/app', '/production/app'].map((cwd) => held(REFUND, 'gate', cwd));
  assert.equal([staging.folder, production.folder], ['/staging/app', '/production/app']);
  approve(staging);
  assert.is(held(REFUND, 'gate', '/production/app').status, 'pending');
  assert.is(held(REFUND, 'gate', '/staging/app').status, 'used');
});

test("a rejection is a person's and not a block, on the call, its repeat and the note", async () => {
  const wrap = () => box.run(['wrap', '--hold', '--irreversible', '--', 'true']);
  wrap();
  box.run(['reject', box.json('approvals').approvals[0].id]);
  wrap();
  const table = await tableOf(box.rows());
  assert.equal(
    eventsOf(table).map((event) => [event.kind, statusOf(event), event.verdict, event.decidedBy, event.decidedVia]),
    ['tool', 'note', 'tool'].map((kind) => [
      ...[kind, 'rejected', kind === 'tool' ? 'REQUIRE_APPROVE' : undefined],
      ...[userInfo().username, 'script'],
    ]),
  );
  const { codes, words } = decisionsOf(table);
  const { blocked, rejected } = totalsOf(table);
  assert.equal([Array.from(codes, (code) => words[code]), blocked, rejected], [['rejected', '', 'rejected'], 0, 2]);
  assert.not.match(box.run(['export', '--minimal']).stdout, 'decidedBy');
});

test('a note is filed under the project of its call, though another has the same name', async () => {
  for (const cwd of ['/staging/app', '/production/app']) {
    const ruling = new Recorder({ source: 'sdk', hold: true }).before({ call: REFUND, irreversible: true, cwd });
    approve(hold(ruling, REFUND, cwd));
  }
  const projects = eventsOf(await tableOf(box.rows())).map(({ project }) => project);
  assert.equal(projects, ['staging/app', 'staging/app', 'production/app', 'production/app']);
});

test('an approved call with no id is still one event with its result', async () => {
  const send = (fields) => {
    const payload = claudeCall('Bash', { command: 'npm publish' }, { tool_use_id: undefined, ...fields });
    return sendHook(box, payload, ['--host', 'codex', '--hold']);
  };
  onTerminal(box, ['approve', send().stderr.match(/(?<=--id )\w+/)[0]]);
  assert.is(send().status, 0);
  send({ hook_event_name: 'PostToolUse', tool_response: { exit_code: 0 } });
  const calls = eventsOf(await tableOf(box.rows())).filter(({ kind }) => kind === 'tool');
  assert.equal(
    calls.map((event) => [statusOf(event), event.outcome, event.decidedVia]),
    [
      ['blocked', 'blocked', 'terminal'],
      ['approved', 'ok', 'terminal'],
    ],
  );
});

test('a damaged ticket is named', () => {
  box.write('.kya/approvals/ab.ticket.json', '{');
  assert.throws(held, /ab\.ticket\.json is not valid JSON/);
});

test('a denied call gets no ticket', () => {
  assert.throws(() => held({ ...REFUND, tool: 'drop_table' }), /cannot be held/);
});

test('of two calls that wait on one ticket, one runs', async () => {
  const tickets = [];
  const wait = () =>
    awaitApproval(rulingOn(REFUND, 'sdk'), REFUND, '/a', { onPending: (ticket) => tickets.push(ticket) });
  const both = Promise.all([wait(), wait()]);
  approve(tickets[0]);
  decide((await until(() => tickets[2])).id, 'rejected', 'report');
  assert.equal((await both).map(({ status }) => status).sort(), ['rejected', 'used']);
});

test('approving needs a terminal, and of many decisions at once one stands', async () => {
  const { id } = held();
  assert.match(box.run(['approvals']).stdout, new RegExp(`${id}  pending.*mcp__shop__refund.*"amount": 5`, 's'));
  assert.match(box.run(['approve', '--id', id]).stderr, 'Only a person');
  const racers = await Promise.all([1, 2, 3, 4].map(() => finished(box.start(['reject', '--id', id]))));
  assert.equal(racers.map(({ status }) => status).sort(), [0, 2, 2, 2]);
  assert.match(onTerminal(box, ['approve', id]).stdout, 'already rejected');
  assert.match(box.run(['reject', '--id', '../../config']).stderr, 'There is no ticket');
  assert.is(held().status, 'rejected');
  assert.equal(
    notes().map(({ flags }) => flags),
    [['approval:rejected']],
  );
});

test.run();
