// Time zones: the arithmetic, and the commands that read and print dates.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Zone, zoneOf } from '../../src/event/zone.ts';
import { bounds } from '../../src/trail/window.ts';
import { scratch } from '../support/kya.js';
import { modelCall, row } from '../support/rows.js';

const ZONES = ['America/St_Johns', 'Australia/Lord_Howe', 'Asia/Kathmandu', 'America/Sao_Paulo', 'Pacific/Apia'];
const LOS_ANGELES = { env: { TZ: 'America/Los_Angeles' } };

const spelled = (window, now) =>
  bounds(window, now).map((time) => Number.isFinite(time) && new Date(time).toISOString());

test("a zone's clock agrees with Intl's, and reads back to the same clock", () => {
  const time = fc.integer({ min: Date.parse('2005-01-01'), max: Date.parse('2030-01-01') });
  const property = fc.property(fc.constantFrom(...ZONES), time, (timeZone, at) => {
    const zone = zoneOf(timeZone);
    assert.is(zone.spell(at), new Date(at).toLocaleString('sv-SE', { timeZone }).replace(' ', 'T'));
    assert.is(zone.wall(zone.instant(zone.wall(at))), zone.wall(at));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('the offset changes at the very millisecond, and is looked up by day, not by event', () => {
  const change = Date.parse('2026-03-08T10:00Z');
  let lookUps = 0;
  const zone = new Zone('Test', (time) => (++lookUps && time < change ? 1 : 2));
  for (let i = 1; i < 100_000; i++) assert.is(zone.offsetAt(change - i) + zone.offsetAt(change + i - 1), 3);
  assert.ok(lookUps < 40);
});

test('a day runs from its first instant to its last, whatever the clocks do', () => {
  for (const [tz, day, from, to] of [
    ['America/New_York', '2026-03-08', '2026-03-08T05:00', '2026-03-09T03:59'],
    ['America/New_York', '2026-11-01', '2026-11-01T04:00', '2026-11-02T04:59'],
    ['Asia/Kolkata', '2026-12-01', '2026-11-30T18:30', '2026-12-01T18:29'],
    // Midnight was skipped in Sao Paulo, and comes twice in Havana.
    ['America/Sao_Paulo', '2018-11-04', '2018-11-04T03:00', '2018-11-05T01:59'],
    ['America/Havana', '2026-11-01', '2026-11-01T04:00', '2026-11-02T04:59'],
  ]) {
    assert.equal(spelled({ since: day, until: day, tz }), [`${from}:00.000Z`, `${to}:59.999Z`], `${tz} ${day}`);
  }
});

test('a time with an offset keeps it, and --days goes back to the same time of day', () => {
  const tz = 'Europe/Berlin';
  assert.is(spelled({ since: '2026-07-01T09:00-03:00', tz })[0], '2026-07-01T12:00:00.000Z');
  assert.is(spelled({ days: '2', tz }, Date.parse('2026-03-30T10:00Z'))[0], '2026-03-28T11:00:00.000Z');
  assert.is(spelled({ days: '0.5', tz }, Date.parse('2026-03-29T10:00Z'))[0], '2026-03-28T22:00:00.000Z');
  assert.ok(bounds({ days: '1e15', tz })[0] < 0);
});

/** On Sunday evening and just after midnight in Los Angeles. In UTC both are on Monday, June 1. */
function seeded() {
  const kya = scratch();
  const times = ['2026-06-01T03:30:00.000Z', '2026-06-01T07:10:00.000Z'];
  kya.seed(times.flatMap((ts) => [modelCall({ ts, inputTokens: 1000 }), row({ ts, summary: 'make deploy' })]));
  return kya;
}

test("cost's days, weeks and months are the reader's, or those of --tz", () => {
  const kya = seeded();
  const cost = (...args) => JSON.parse(kya.run(['cost', '--json', ...args], LOS_ANGELES).stdout);
  const keys = (...args) => cost(...args).rows.map(({ key }) => key);
  assert.equal(keys(), ['2026-05-31', '2026-06-01']);
  assert.equal(keys('--by', 'week'), ['2026-05-25', '2026-06-01']);
  assert.equal(keys('--by', 'month'), ['2026-05', '2026-06']);
  assert.equal(keys('--until', '2026-05-31'), ['2026-05-31']);
  assert.equal(keys('--tz', 'utc'), ['2026-06-01']);
  assert.equal(keys('--tz', 'Pacific/Honolulu', '--by', 'month'), ['2026-05']);
  assert.equal([cost().timeZone, cost('--tz', 'Asia/Tokyo').timeZone], ['America/Los_Angeles', 'Asia/Tokyo']);
});

test("the terminal shows the reader's times, and prune cuts at the reader's midnight", () => {
  const kya = seeded();
  const printed = (...args) => kya.run(args, LOS_ANGELES).stdout;
  assert.match(printed('search', 'deploy'), /2026-05-31 20:30.*2026-05-31 to 2026-06-01 \(local time\)/s);
  assert.match(printed('dash', '--tz', 'Asia/Kolkata'), /newest first, Asia\/Kolkata\n +Jun 1, 12:40/);
  const prune = ['prune', '--dry-run', '--before', '2026-06-01'];
  assert.match(printed(...prune), '2 events (2 rows) from before 2026-06-01T00:00:00-07:00');
  assert.match(printed(...prune, '--tz', 'UTC'), 'No event matches');
});

test('exports and certify results stay in UTC', () => {
  const kya = seeded();
  const folder = join(kya.home, 'fleet');
  kya.run(['export', '--partition', '--out', folder], LOS_ANGELES);
  assert.equal(readdirSync(folder), ['day=2026-06-01']);
  assert.match(kya.run(['export', '--tz', 'Asia/Tokyo']).stdout, '"ts":"2026-06-01T03:30:00.000Z"');
  assert.match(kya.run(['certify'], LOS_ANGELES).stdout, '4 events, 2026-06-01 (UTC)');
});

test('a name that is no zone, or only an abbreviation, is refused', () => {
  const kya = seeded();
  for (const args of [
    ['cost', '--tz', 'Mars/Olympus'],
    ['receipt', '--live', '--tz', 'BST'],
    ['prune', '--session', 's1', '--tz', ''],
    ['export', '--tz', 'Berlin'],
  ]) {
    const { status, stderr } = kya.run(args);
    assert.is(status, 2, args.join(' '));
    assert.match(stderr, /is not a time zone.*Europe\/Berlin/s);
  }
  assert.is(kya.json('receipt').totals.events, 4);
});

test.run();
