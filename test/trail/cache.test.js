import { appendFileSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { appendEvent } from '../../src/trail/append.ts';
import { followTable, openTable } from '../../src/trail/open.ts';
import { totalsOf } from '../../src/trail/totals.ts';
import { filesUnder, scratch } from '../support/kya.js';
import { modelCall, row } from '../support/rows.js';

const calls = (count) => Array.from({ length: count }, () => modelCall({ inputTokens: 1 }));
const tokens = async () => totalsOf(await openTable()).inputTokens;

test.before.each(async (context) => {
  context.kya = scratch();
  context.cache = join(context.kya.home, '.kya/cache');
  context.segments = () => filesUnder(context.cache).filter((path) => path.endsWith('.seg'));
  process.env.KYA_HOME = context.kya.home;
  context.kya.seed(calls(1000));
  await openTable();
});

test('the cache is extended from the tail, and small segments are folded together', async ({ kya, segments }) => {
  const [first] = segments();
  kya.seed(calls(1000));
  assert.is(await tokens(), 2000);
  assert.ok(segments().includes(first));
  for (let i = 0; i < 20; i++) {
    kya.seed(calls(1000));
    assert.is(await tokens(), 3000 + i * 1000);
  }
  assert.ok(segments().length < 17);
});

test('an edit of the same length, or a cut, is seen', async ({ kya }) => {
  writeFileSync(kya.trail, readFileSync(kya.trail, 'utf8').replace('"inputTokens":1', '"inputTokens":9'));
  assert.is(await tokens(), 1008);
  truncateSync(kya.trail, readFileSync(kya.trail).indexOf('\n') + 1);
  assert.is(await tokens(), 9);
});

test('a damaged or missing cache changes no result', async ({ cache, segments }) => {
  writeFileSync(segments()[0], readFileSync(segments()[0]).fill(7, 100));
  assert.is(await tokens(), 1000);
  const table = await openTable();
  rmSync(cache, { recursive: true });
  assert.is(totalsOf(table).inputTokens, 1000);
  writeFileSync(join(cache, 'table/manifest'), '{"spans": 3');
  assert.is(await tokens(), 1000);
});

test('a torn line costs no other row', async ({ kya }) => {
  appendFileSync(kya.trail, '{"v":1,"id":"tor');
  assert.is((await openTable()).badLines, 1);
  appendEvent(row());
  const table = await openTable();
  assert.equal([table.size, table.badLines], [1001, 1]);
});

test('a follower sees appends, and does not hide an edit from the next reader', async ({ kya }) => {
  const follow = followTable();
  await follow();
  writeFileSync(kya.trail, readFileSync(kya.trail, 'utf8').replace('"inputTokens":1', '"inputTokens":9'));
  kya.seed(calls(1000));
  assert.is((await follow()).size, 2000);
  assert.is(await tokens(), 2008);
});

test('a trail large enough for worker threads is cached whole and in order', async ({ kya }) => {
  const rows = Array.from({ length: 6000 }, () => modelCall({ inputTokens: 1, padding: 'x'.repeat(12_000) }));
  kya.seed(rows);
  assert.is(kya.json('receipt').totals.inputTokens, 7000);
  const table = await openTable();
  assert.ok(rows.every(({ id }, i) => table.id(1000 + i) === id));
});

test('the trail and the cache are private', async () => {
  const { home, trail } = scratch();
  process.env.KYA_HOME = home;
  for (const call of calls(1000)) appendEvent(call);
  await openTable();
  const modes = [join(home, '.kya'), ...filesUnder(home)].map((path) => statSync(path).mode & 0o777);
  assert.equal(modes, [0o700, 0o600, 0o600, 0o600], trail);
});

test.run();
