import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { totalsOf } from '../../src/trail/totals.ts';
import { narrow } from '../../src/trail/window.ts';
import { eventsOf, imported, modelCall, row, START, tableOf } from '../support/rows.js';

const byId = (table) => eventsOf(table).sort((a, b) => (a.id < b.id ? -1 : 1));
const after = (fields) => row({ verdict: undefined, outcome: 'ok', ...fields });

test('a live verdict and block beat an imported failure', async () => {
  const [event, ...others] = eventsOf(
    await tableOf([
      imported({ id: 'a', verdict: 'DENY', reasonCode: 'IMPORTED_ERROR', outcome: 'error', flags: ['pii:email'] }),
      row({ id: 'a', verdict: 'DENY', reasonCode: 'GUARD', outcome: 'blocked', ruleId: 'r', flags: ['net:egress'] }),
    ]),
  );
  assert.equal(others, []);
  assert.equal([event.host, event.reasonCode, event.outcome, event.wouldBlock], ['ide', 'GUARD', 'blocked', undefined]);
  assert.equal(event.flags, ['net:egress', 'pii:email']);
});

test('the largest usage wins and a broken chain sticks', async () => {
  const [event] = eventsOf(
    await tableOf([
      modelCall({ id: 'a', inputTokens: 10, outputTokens: 900, chainVerified: false }),
      modelCall({ id: 'a', inputTokens: 10, outputTokens: 3, chainVerified: true }),
    ]),
  );
  assert.equal([event.outputTokens, event.chainVerified], [900, false]);
});

test('rows give the same events in any order, by column and one at a time', async () => {
  const maybe = (...values) => fc.constantFrom(undefined, ...values);
  const arbitraryRow = fc
    .record({
      id: maybe('a', 'b', 'c'),
      at: fc.nat(20),
      host: fc.constantFrom('ide', 'import'),
      source: fc.constantFrom('hook', 'gate'),
      kind: fc.constantFrom('tool', 'llm', 'span'),
      verdict: maybe('ALLOW', 'DENY'),
      outcome: maybe('ok', 'error', 'blocked'),
      summary: maybe('x', 'y', 'longer'),
      argsHash: maybe('1', '2'),
      inputTokens: maybe(0, 5, 9),
      flags: maybe(['a'], ['b']),
    })
    .map(({ id, ...fields }) => row(id ? { id, ...fields } : { unkeyed: true, ...fields }));
  const shuffled = fc
    .array(arbitraryRow, { maxLength: 12 })
    .chain((rows) => fc.tuple(fc.constant(rows), fc.shuffledSubarray(rows, { minLength: rows.length })));
  const property = fc.asyncProperty(shuffled, async ([rows, reordered]) => {
    const table = await tableOf(rows);
    assert.equal(byId(await tableOf(reordered)), byId(table));
    for (const field of ['id', 'summary', 'verdict', 'outcome', 'source']) {
      const { codes, words } = table.words(field);
      assert.equal(
        Array.from(codes, (code) => words[code]),
        eventsOf(table).map((event) => event[field] ?? ''),
      );
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test('only the innermost model call counts, unless a tool call lies between', async () => {
  const table = await tableOf([
    modelCall({ id: 'inner', parentId: 'step', inputTokens: 62 }),
    imported({ id: 'step', kind: 'span', parentId: 'outer', inputTokens: 62 }),
    modelCall({ id: 'outer', inputTokens: 14 }),
    modelCall({ id: 'caller', inputTokens: 100 }),
    imported({ id: 'tool', parentId: 'caller' }),
    modelCall({ id: 'called', parentId: 'tool', inputTokens: 1000 }),
    modelCall({ id: 'own-parent', parentId: 'own-parent', inputTokens: 10_000 }),
  ]);
  assert.equal([totalsOf(table).llmCalls, totalsOf(table).inputTokens], [4, 11_162]);
  assert.is(table.event(table.find('outer')).kind, 'span');
});

test("a root's roll-up counts only until its children arrive", async () => {
  const root = imported({ id: 'root', kind: 'span', inputTokens: 30, flags: ['usage:rollup'] });
  assert.is(totalsOf(await tableOf([root])).inputTokens, 30);
  assert.is(totalsOf(await tableOf([root, modelCall({ parentId: 'root', inputTokens: 30 })])).inputTokens, 30);
});

test('rows of calls with no id pair one to one, and repeats stay apart', async () => {
  const call = { unkeyed: true, argsHash: 'abc' };
  const table = await tableOf([
    row({ ...call, id: 'first', at: 0 }),
    after({ ...call, at: 5 }),
    row({ ...call, id: 'second', at: 5.1 }),
    after({ ...call, at: 7.1, outcome: 'error' }),
    imported({ id: 'twin', argsHash: 'abc', at: -0.5, outcome: 'ok' }),
    imported({ argsHash: 'abc', at: 5.05, outcome: 'error' }),
    imported({ id: 'elsewhere', argsHash: 'abc', at: 0, sessionId: 's2' }),
  ]);
  const seen = eventsOf(table).map((event) => [event.id, event.outcome, event.latencyMs]);
  assert.equal(seen, [
    ['first', 'ok', 5000],
    ['second', 'error', 2000],
    ['elsewhere', 'unknown', undefined],
  ]);
  assert.is(table.find('twin'), table.find('first'));
});

test("the gate's row joins the hook's and leaves it its session", async () => {
  const events = eventsOf(
    await tableOf([
      row({ id: 'hooked', argsHash: 'abc', at: 0 }),
      row({ unkeyed: true, source: 'gate', sessionId: 'gate-1', argsHash: 'abc', at: 1, verdict: 'DENY' }),
    ]),
  );
  assert.equal(
    events.map((event) => [event.id, event.sessionId, event.verdict]),
    [['hooked', 's1', 'DENY']],
  );
});

test("a trace's session and a parent's agent reach the spans that name none", async () => {
  const span = (fields) => imported({ sessionId: undefined, traceId: 't1', ...fields });
  const events = eventsOf(
    await tableOf([
      span({ parentId: 'step' }),
      span({ id: 'step', parentId: 'root' }),
      span({ id: 'root', sessionId: 'chat-7', agentId: 'planner' }),
      span({ id: 'loop', parentId: 'loop', traceId: 't2' }),
    ]),
  );
  assert.equal(
    events.map((event) => `${event.sessionId} ${event.agentId}`),
    [...Array(3).fill('chat-7 planner'), 't2 undefined'],
  );
});

test('a tombstone erases its event, and bad lines are counted', async () => {
  const table = await tableOf([row({ id: 'a' }), { erased: 'a', leaf: 'x' }, row({ ts: 'never' }), 'text', row()]);
  assert.equal([table.size, table.badLines, table.find('a')], [1, 2, -1]);
});

test('unknown cost is not zero', async () => {
  const table = await tableOf([modelCall({ model: 'no-such-model', inputTokens: 5 }), modelCall()]);
  assert.is(totalsOf(table).costUsd, null);
});

test('the window includes the whole of its last day and rejects impossible dates', async () => {
  const table = await tableOf([row({ at: 0, project: 'a' }), row({ at: 14 * 3600 }), row({ at: 16 * 3600 })]);
  assert.is(narrow(table, { until: '2026-12-01', tz: 'UTC' }).size, 2);
  assert.is(narrow(table, { since: '2026-12-01T10:00', tz: 'UTC' }).size, 2);
  assert.is(narrow(table, { days: '1' }, START + 39 * 3_600_000).size, 1);
  assert.is(narrow(table, { project: 'a' }).size, 1);
  assert.throws(() => narrow(table, { since: '2026-02-30' }), /is not a date/);
});

test("a row's unknown key is ignored, even one named like the table's own column", async () => {
  const table = await tableOf([5, 'x'].map((sessionAlias) => row({ sessionId: undefined, sessionAlias })));
  assert.equal(
    eventsOf(table).map(({ sessionId }) => sessionId),
    [undefined, undefined],
  );
});

test.run();
