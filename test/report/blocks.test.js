import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { EVENTS_PER_ID_BLOCK, packVarints, unpackVarints } from '../../src/report/blocks/format.ts';
import { readText } from '../../src/report/blocks/read.ts';
import { Store } from '../../src/report/blocks/store.ts';
import { blockElements, manifestOf } from '../../src/report/blocks/write.ts';
import { totalsOf } from '../../src/trail/totals.ts';
import { sampleRows } from '../support/report.js';
import { eventsOf, row, tableOf } from '../support/rows.js';

async function blocksOf(table) {
  const blocks = new Map();
  for await (const element of blockElements(table, []))
    blocks.set(...element.match(/data-block="(.+?)">(.*)</).slice(1));
  return (name) => blocks.get(name);
}

async function throughPage(table) {
  const store = await Store.open(await blocksOf(table), manifestOf(table));
  await store.loadText(Array(table.size).keys());
  return store;
}

/** Each event by id, with its parent's id and without what a page does not carry. */
function comparable(table) {
  const events = eventsOf(table).map(
    ({ v: _v, wouldBlock: _wouldBlock, costEstimated: _estimated, parentId: _parentId, ...event }, i) => {
      const parent = table.parents()[i];
      return [
        event.id,
        { ...event, costUsd: event.costUsd?.toFixed(9), parent: parent < 0 || parent === i ? null : table.id(parent) },
      ];
    },
  );
  return JSON.parse(JSON.stringify(Object.fromEntries(events)));
}

test('varints keep every whole number up to 2^53', () => {
  const property = fc.property(fc.array(fc.oneof(fc.nat(300), fc.maxSafeNat())), (values) => {
    const bytes = packVarints(values.length, (i) => values[i]);
    assert.equal([...unpackVarints(bytes, new Float64Array(values.length))], values);
  });
  fc.assert(property, { seed: 1 });
});

test('any events come back from a page as they went in, oldest first', async () => {
  const text = fc.string({ unit: 'binary', maxLength: 12 });
  const id = fc.nat(12).map((n) => `e${n}`);
  const fields = fc.record(
    {
      id,
      parentId: id,
      at: fc.integer({ min: -2e9, max: 2e9 }),
      kind: fc.constantFrom('tool', 'llm', 'span'),
      ...Object.fromEntries(
        ['project', 'toolId', 'summary', 'error', 'preview', 'traceId'].map((name) => [name, text]),
      ),
      latencyMs: fc.nat(),
      inputTokens: fc.nat(),
      costUsd: fc.nat().map((micro) => micro / 1e6),
      chainVerified: fc.boolean(),
      flags: fc.subarray(['net:egress', 'pii:email']),
    },
    { requiredKeys: ['id'], noNullPrototype: true },
  );
  const property = fc.asyncProperty(fc.array(fields, { maxLength: 12 }), async (rows) => {
    const table = await tableOf(rows.map(row));
    const { table: opened } = await throughPage(table);
    assert.equal(comparable(opened), comparable(table));
    assert.equal(opened.numbers('ts'), table.numbers('ts').toSorted());
  });
  await fc.assert(property, { seed: 1, numRuns: 12 });
});

test('events keep their text across the edges of blocks', async () => {
  const size = EVENTS_PER_ID_BLOCK + 3;
  const rows = Array.from({ length: size }, (_, i) => row({ id: `e${i}`, at: -i, summary: `call ${i}` }));
  const whole = await tableOf(rows);
  const { table } = await throughPage(whole);
  assert.is(table.size, size);
  assert.ok(rows.every((_, i) => table.id(size - 1 - i) === `e${i}`));
  const [[, { codes, words }]] = await readText(await blocksOf(whole), size, ['summary']);
  assert.ok(rows.every((_, i) => words[codes[size - 1 - i]] === `call ${i}`));
});

test("a narrowed page has none of the other events' words", async () => {
  const whole = await tableOf(sampleRows());
  const { table } = await throughPage(whole.filter((i) => whole.event(i).project === 'storefront'));
  assert.equal(table.words('project').words, ['', 'storefront']);
  assert.equal(table.words('ruleId').words, ['']);
});

test('live events add to a page, or replace what it had, to give the totals of the whole', async () => {
  const rows = [...sampleRows(), row({ id: 'read', verdict: undefined, outcome: 'error' })];
  const [whole, store] = [await tableOf(rows), await throughPage(await tableOf(rows.slice(0, 4)))];
  store.upsert(eventsOf(whole).slice(2));
  assert.equal(totalsOf(store.table), totalsOf(whole));
  assert.equal(comparable(store.table), comparable(whole));
});

test.run();
