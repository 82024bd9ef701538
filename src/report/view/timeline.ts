// Events over time, as bars of one round width.

import { scaleLinear } from 'd3-scale';
import { area, curveMonotoneX, line } from 'd3-shape';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../event/time.ts';
import type { Zone } from '../../event/zone.ts';
import { compact, plural } from '../../text/format.ts';
import { ALLOWED } from '../../trail/status.ts';
import type { Table } from '../../trail/table.ts';
import { clock, date, day, iso, moment } from './dates.ts';
import { columnOf } from './dimensions.ts';
import { type Params, rowsLink } from './link.ts';
import { share } from './tally.ts';

const STEPS = [
  ...[1, 5, 15, 30].flatMap((n) => [n * 1000, n * MINUTE_MS]),
  ...[1, 3, 6, 12].map((n) => n * HOUR_MS),
  ...[1, 2, 7, 14, 28].map((n) => n * DAY_MS),
].sort((a, b) => a - b);
const MAX_BARS = 72;
const MIN_BARS = 24;
const MAX_TICKS = 6;
const SPARKLINE_POINTS = 16;

interface Bin {
  from: number;
  to: number;
  events: number;
  flagged: number;
}

const stepFor = (least: number) => STEPS.find((step) => step >= least) ?? Math.ceil(least / DAY_MS) * DAY_MS;

function extent(table: Table, events: Uint32Array): [first: number, last: number] {
  const times = table.numbers('ts');
  let first = Number.POSITIVE_INFINITY;
  let last = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < events.length; i++) {
    const time = times[events[i]!]!;
    if (time < first) first = time;
    if (time > last) last = time;
  }
  return [first, last];
}

/**
 * Gives the `i`th round time, counting from the last one at or before `time`. Steps above an hour follow the zone's
 * clocks, so a day runs from midnight to midnight also when it has 23 or 25 hours.
 */
function roundTimes(time: number, step: number, zone: Zone): (i: number) => number {
  const start = Math.floor(zone.wall(time) / step) * step;
  return (i) => (step > HOUR_MS ? zone.instant(start + i * step) : start + i * step - zone.offsetAt(time));
}

/** `events` must not be empty. */
export function binsOf(table: Table, events: Uint32Array, zone: Zone): Bin[] {
  const times = table.numbers('ts');
  const decisions = columnOf(table, 'decision').codes;
  const [first, last] = extent(table, events);
  const step = stepFor((last - first) / MAX_BARS);
  const edge = roundTimes(first, step, zone);
  const bins: Bin[] = [];
  for (let i = 0; i < MIN_BARS || edge(i) <= last; i++) {
    bins.push({ from: edge(i), to: edge(i + 1), events: 0, flagged: 0 });
  }
  const start = edge(0);
  for (let i = 0; i < events.length; i++) {
    const time = times[events[i]!]!;
    // Where the clocks have changed, the event may lie in the bin next to this guess.
    let at = Math.min(Math.max(Math.floor((time - start) / step), 0), bins.length - 1);
    while (at > 0 && time < bins[at]!.from) at--;
    while (time >= bins[at]!.to) at++;
    bins[at]!.events++;
    if (decisions[events[i]!]! > ALLOWED) bins[at]!.flagged++;
  }
  return bins;
}

function ticksOf(start: number, end: number, zone: Zone) {
  const span = end - start;
  const step = stepFor(span / MAX_TICKS);
  const name = (time: number) => {
    if (span > 360 * DAY_MS) return date(time, zone);
    const startsDay = step >= DAY_MS || zone.wall(time) % DAY_MS === 0;
    return startsDay ? day(time, zone) : clock(time, zone).slice(0, step < MINUTE_MS ? 8 : 5);
  };
  const tick = roundTimes(start + span / 25, step, zone);
  const times = Array.from({ length: MAX_TICKS }, (_, i) => tick(i + 1)).filter((time) => time < end - span / 25);
  return times.map((time) => ({ x: share(time - start, span), label: name(time) }));
}

/** A day may be an hour short, but no shorter step comes near it. */
const formatFor = (width: number) => (width < MINUTE_MS ? clock : width < 18 * HOUR_MS ? moment : date);

/** Each bar links to its own stretch of time, under the same filters. */
export function timeline(bins: Bin[], zone: Zone, params: Params = {}) {
  const scale = scaleLinear([0, Math.max(...bins.map((bin) => bin.events), 2)], [100, 0]).nice(2);
  const top = scale.domain()[1]!;
  const bars = bins.map((bin, i) => ({
    ...bin,
    href: rowsLink({ ...params, from: iso(bin.from), to: iso(bin.to) }),
    when: formatFor(bin.to - bin.from)(bin.from, zone),
    what: `${plural(bin.events, 'event')}${bin.flagged ? `, ${compact(bin.flagged)} flagged` : ''}`,
    slot: share(i, bins.length),
    x: share(i + 0.14, bins.length),
    height: share(bin.events, top, 1.5),
    flaggedHeight: share(bin.flagged, top, 1.5),
  }));
  const [start, end] = [bins[0]!.from, bins.at(-1)!.to];
  return {
    start,
    end,
    bars: bars.filter((bar) => bar.events),
    slotWidth: share(1, bins.length),
    barWidth: share(0.72, bins.length),
    levels: scale.ticks(2).map((value) => ({ y: `${scale(value)}%`, label: compact(value) })),
    ticks: ticksOf(start, end, zone),
  };
}

/** Paths for a box of 100 by 30. */
export function sparkline(bins: Bin[]) {
  const run = Math.ceil(bins.length / SPARKLINE_POINTS);
  const values = Array.from({ length: Math.ceil(bins.length / run) }, (_, i) => {
    const part = bins.slice(i * run, (i + 1) * run);
    return part.reduce((sum, bin) => sum + bin.events, 0) / part.length;
  });
  const x = scaleLinear([0, values.length - 1], [0, 100]);
  const y = scaleLinear([0, Math.max(...values) || 1], [29, 2]);
  const points = values.map((value, i): [number, number] => [x(i), y(value)]);
  return { line: line().curve(curveMonotoneX)(points), area: area().y0(30).curve(curveMonotoneX)(points) };
}
