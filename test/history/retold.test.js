import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { eventsIn, fixture } from '../support/history.js';
import { scratch } from '../support/kya.js';
import { eventsOf, imported, modelCall, tableOf } from '../support/rows.js';

const factsOf = async (kya) =>
  (await eventsIn(kya))
    .map((event) => [
      event.id,
      event.ts,
      event.sessionId,
      event.toolId,
      event.outcome,
      event.inputTokens ?? event.summary,
    ])
    .sort();

for (const [copy, ...better] of [
  ['adr-sensor/agent_event_logs.json', 'claude/session.jsonl', 'codex/session.jsonl'],
  ['openshell/shorthand.log', 'openshell/ocsf.log'],
]) {
  test(`${copy} adds no event to the better record, before it or after`, async () => {
    const [after, before] = [scratch(), scratch()];
    const { added } = after.json('import', ...better.map(fixture));
    const alone = await factsOf(after);
    assert.is(after.json('import', fixture(copy)).added, 0);
    assert.equal(await factsOf(after), alone);

    const first = before.json('import', fixture(copy)).added;
    assert.is(first + before.json('import', ...better.map(fixture)).added, added);
    assert.equal(await factsOf(before), alone);
  });
}

const TELEMETRY = { source: 'otel', retold: true };
const usage = (inputTokens, at, fields) => modelCall({ inputTokens, outputTokens: 7, at, ...fields });
const sizeOf = async (...rows) => (await tableOf(rows)).size;

test('a model call joins only its equal in the same session and hour, one to one', async () => {
  assert.is(await sizeOf(usage(100, 0), usage(100, 5, TELEMETRY)), 1);
  assert.is(await sizeOf(usage(100, 0), usage(100, 5, TELEMETRY), usage(100, 9, TELEMETRY)), 2);
  assert.is(await sizeOf(usage(100, 0), usage(101, 5, TELEMETRY)), 2);
  assert.is(await sizeOf(usage(100, 0), usage(100, 4000, TELEMETRY)), 2);
  assert.is(await sizeOf(usage(100, 0), usage(100, 5, { ...TELEMETRY, sessionId: 'other' })), 2);
  assert.is(await sizeOf(usage(100, 0, { agentId: 'child' }), usage(100, 5, { ...TELEMETRY, sessionId: 'child' })), 1);
});

test('a call with other arguments stays apart, and one with none joins by its tool', async () => {
  const call = (summary, fields) => imported({ summary, at: 0, ...fields });
  assert.is(await sizeOf(call('ls'), call('pwd', TELEMETRY)), 2);
  assert.is(await sizeOf(call('ls'), call(undefined, { ...TELEMETRY, toolId: 'Read' })), 2);
  const rows = [call('ls'), call(undefined, TELEMETRY), call('ls', { source: 'adr-sensor', retold: true, at: -9000 })];
  for (const order of [rows, rows.toReversed()]) {
    const events = eventsOf(await tableOf(order));
    assert.equal(
      events.map(({ id, ts, source }) => [id, ts, source]),
      [[rows[0].id, rows[0].ts, 'claude']],
    );
  }
});

test.run();
