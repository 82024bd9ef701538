import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { UTC, zoneOf } from '../../src/event/zone.ts';
import { wordOf } from '../../src/report/view/dimensions.ts';
import { allEvents, filterByTime, filterEvents } from '../../src/report/view/filter.ts';
import { graphOf } from '../../src/report/view/graph.ts';
import { paginate, parseLink, rowsLink } from '../../src/report/view/link.ts';
import { map } from '../../src/report/view/map.ts';
import { overview } from '../../src/report/view/overview.ts';
import { binsOf, timeline } from '../../src/report/view/timeline.ts';
import { stepsOf, waterfall } from '../../src/report/view/waterfall.ts';
import { sampleRows } from '../support/report.js';
import { row, tableOf } from '../support/rows.js';

const ADELAIDE = zoneOf('Australia/Adelaide');

function behind(table, href) {
  const { params } = parseLink(href);
  return filterByTime(table, params, filterEvents(table, params), ADELAIDE).length;
}

const total = (items, key) => items.reduce((sum, item) => sum + item[key], 0);

test('a failure is not a block, and a denial that stopped nothing is not one either', async () => {
  const table = await tableOf([...sampleRows(), row({ id: 'advice', verdict: 'DENY', outcome: 'ok' })]);
  const decisions = ['transfer', 'env', 'push', 'deploy', 'advice'].map((id) =>
    wordOf(table, 'decision', table.find(id)),
  );
  assert.equal(decisions, ['allowed', 'blocked', 'wouldBlock', 'held', 'denied']);
});

test('every figure opens exactly the rows that it counts', async () => {
  const table = await tableOf([...sampleRows(), row({ project: 'a&b=c?#d', toolId: 'constructor' }), row()]);
  const view = overview(table, ADELAIDE);
  const rankings = ['projects', 'agents', 'tools', 'rules', 'reasons', 'costByAgent', 'costByModel'];
  const ranked = rankings.flatMap((name) => view[name].rows);
  for (const { href, events } of [...ranked, ...view.mix, ...view.timeline.bars])
    assert.is(behind(table, href), events, href);
  for (const { failedHref, failed, flaggedHref, flagged } of ranked) {
    assert.equal([behind(table, failedHref), behind(table, flaggedHref)], [failed, flagged]);
  }
  const { graph, when, where } = map(table, ADELAIDE);
  const cells = [when, where].flatMap((heat) => heat.rows.flatMap((line) => line.cells));
  for (const { href, calls } of [...graph.nodes, ...cells]) assert.is(behind(table, href), calls, href);
  assert.is(total(cells, 'calls'), 2 * view.totals.toolCalls);
});

test('an unpriced model has tokens and no cost', async () => {
  const { costByModel, unpriced } = overview(await tableOf(sampleRows()), UTC);
  const { label, tokens, costUsd } = costByModel.rows.at(-1);
  assert.equal([unpriced, label, tokens, costUsd], [1, 'in-house-7b', 550, null]);
});

test("hours of the week are the zone's", async () => {
  const table = await tableOf([row({ ts: '2026-12-06T23:59:00Z' }), row({ ts: '1969-12-29T00:10:00Z' })]);
  const at = (hour, zone) => [...filterByTime(table, { hour }, allEvents(table), zone)];
  assert.equal([at('Sun 23:00', UTC), at('Mon 00:00', UTC)], [[0], [1]]);
  assert.equal([at('Mon 10:00', ADELAIDE), at('Mon 09:00', ADELAIDE)], [[0], [1]]);
});

test('daily bars run from midnight to midnight, also on days of 23 and 25 hours', async () => {
  const newYork = zoneOf('America/New_York');
  for (const [start, odd, hours] of [
    ['2026-02-15T05:00Z', 'Mar 8, 2026', 23],
    ['2026-10-15T04:00Z', 'Nov 1, 2026', 25],
  ]) {
    const hourly = Array.from({ length: 24 * 50 }, (_, i) => new Date(Date.parse(start) + i * 3_600_000));
    const table = await tableOf(hourly.map((time) => row({ ts: time.toISOString() })));
    const { bars, ticks } = timeline(binsOf(table, allEvents(table), newYork), newYork);
    const uneven = bars.slice(0, -2).filter(({ events }) => events !== 24);
    assert.equal(
      uneven.map(({ when, events }) => [when, events]),
      [[odd, hours]],
    );
    for (const { label } of ticks) assert.match(label, /^[A-Z][a-z]{2} \d+$/);
  }
});

test('the timeline has a bounded number of bars over any span', async () => {
  for (const seconds of [0, 1, 59, 3600, 86_400 * 400, 86_400 * 365 * 900]) {
    const table = await tableOf([row({ at: 0 }), row({ at: seconds })]);
    const bins = binsOf(table, allEvents(table), ADELAIDE);
    assert.ok(bins.length <= 74 && total(bins, 'events') === 2, `${seconds} s`);
  }
});

test('the map of thousands of sessions stays small, loses no call and keeps the flagged session', async () => {
  const rows = Array.from({ length: 6000 }, (_, i) => row({ sessionId: `s${i % 3000}`, toolId: `tool${i % 40}` }));
  const table = await tableOf([...rows, row({ sessionId: 'quiet', outcome: 'blocked' })]);
  const { nodes, edges } = graphOf(table, allEvents(table));
  const sessions = nodes.filter((node) => node.layer === 'session');
  assert.equal([sessions.length, sessions[0].label, sessions.at(-1).label], [15, 'quiet', '2,987 other sessions']);
  assert.is(total(edges, 'calls'), 3 * table.size);
  assert.is(edges.filter((edge) => edge.decision === 'blocked').length, 3);
});

test('steps nest under parents and subagents, and a cycle loses none', async () => {
  const table = await tableOf([
    row({ id: 'task', at: 0 }),
    row({ id: 'later', at: 1 }),
    row({ id: 'child', at: 2, parentId: 'task', agentId: 'explorer' }),
    row({ id: 'grandchild', at: 3, parentId: 'child', agentId: 'explorer' }),
    row({ id: 'orphan', at: 4, agentId: 'tester' }),
    row({ id: 'a', at: 5, parentId: 'b' }),
    row({ id: 'b', at: 6, parentId: 'a' }),
  ]);
  const steps = stepsOf(table, allEvents(table)).map(({ event, depth, subagent }) =>
    `${'-'.repeat(depth)}${table.id(event)} ${subagent ?? ''}`.trim(),
  );
  assert.equal(steps, ['task', '-child explorer', '--grandchild', 'later', '-orphan tester', 'a', '-b']);
});

test('an hour of silence does not squeeze the waterfall', async () => {
  const table = await tableOf([row({ at: 0, latencyMs: 2000 }), row({ at: 3600, latencyMs: 1000 })]);
  const bars = waterfall(table, stepsOf(table, allEvents(table)), {});
  assert.equal(
    bars.map(({ width }) => Math.round(Number.parseFloat(width))),
    [57, 28],
  );
});

test('a page number out of range lands on a real page', () => {
  const starts = ['0', '-3', 'x', '2.5', '99'].map((page) => paginate(120, 50, 'activity', { page }).start);
  assert.equal(starts, [0, 0, 0, 50, 100]);
  assert.is(paginate(120, 50, 'activity', { page: '2' }).previous, rowsLink());
});

test.run();
