// The first screen and the roll-ups under it.
import type { Zone } from '../../event/zone.ts';
import { DECISIONS } from '../../trail/status.ts';
import type { Table } from '../../trail/table.ts';
import { totalsOf } from '../../trail/totals.ts';
import { periodOf } from '../../trail/window.ts';
import { DIMENSIONS, type Dimension } from './dimensions.ts';
import { allEvents, filterEvents } from './filter.ts';
import { type Params, rowsLink } from './link.ts';
import { countOver, dearestFirst, share, type Tally, tallier } from './tally.ts';
import { binsOf, sparkline, timeline } from './timeline.ts';

const TOP = 8;
/** Listed only if some call has them. */
const RARE_DECISIONS = ['approved', 'denied', 'rejected'];

/** The first rows of a roll-up, each with a bar in proportion to `measure`. */
function ranking(dimension: Dimension, tallies: Tally[], measure: 'events' | 'costUsd', within: Params = {}) {
  const most = Math.max(...tallies.slice(0, TOP).map((row) => row[measure] ?? 0));
  const rows = tallies.slice(0, TOP).map((row) => {
    const filter = { ...within, [dimension]: row.word };
    const [href, failedHref] = [rowsLink(filter), rowsLink({ ...filter, outcome: 'error' })];
    return {
      ...row,
      href,
      failedHref,
      flaggedHref: rowsLink({ ...filter, flagged: 'yes' }),
      width: share(row[measure] ?? 0, most, 1),
    };
  });
  return { title: DIMENSIONS[dimension].title, rows, more: tallies.length - rows.length };
}

function decisionMix(table: Table, toolCalls: Uint32Array) {
  const counts = countOver(table, 'decision', toolCalls);
  const parts = Object.entries(DECISIONS)
    .map(([word, label]) => ({ word, label, events: counts.find((count) => count.word === word)?.events ?? 0 }))
    .filter((part) => part.events || !RARE_DECISIONS.includes(part.word));
  // One blocked call in a million still gets a visible sliver.
  const widths = parts.map((part) => part.events && Math.max(part.events, toolCalls.length / 60));
  const before = (i: number) => widths.slice(0, i).reduce((sum, width) => sum + width, 0);
  return parts.map((part, i) => ({
    ...part,
    href: rowsLink({ kind: 'tool', decision: part.word }),
    fraction: part.events / (toolCalls.length || 1),
    x: share(before(i), before(parts.length)),
    width: share(widths[i]!, before(parts.length)),
  }));
}

const named = (row: { word: string }) => row.word;
const showback = (tallies: Tally[]) => tallies.filter((row) => row.tokens || row.costUsd).sort(dearestFirst);

export function overview(table: Table, zone: Zone) {
  if (table.size === 0) return undefined;
  const events = allEvents(table);
  const toolCalls = filterEvents(table, { kind: 'tool' }, events);
  const flagged = filterEvents(table, { flagged: 'yes' }, events);
  const tally = tallier(table, events);
  const agents = tally('agent');
  const models = showback(tally('model'));
  const bins = binsOf(table, events, zone);
  return {
    totals: totalsOf(table),
    period: periodOf(table),
    sessionCount: countOver(table, 'session', events).filter(named).length,
    unpriced: models.filter((model) => model.costUsd === null).length,
    sparkline: sparkline(bins),
    timeline: timeline(bins, zone),
    mix: decisionMix(table, toolCalls),
    projects: ranking('project', tally('project'), 'events'),
    agents: ranking('agent', agents, 'events'),
    tools: ranking('tool', tally('tool').filter(named), 'events'),
    rules: ranking('rule', tallier(table, flagged)('rule').filter(named), 'events', { flagged: 'yes' }),
    reasons: ranking('reason', tally('reason').filter(named), 'events'),
    costByAgent: ranking('agent', showback(agents), 'costUsd'),
    costByModel: ranking('model', models, 'costUsd'),
  };
}
