// Turns the filters in a URL into the events that pass them.

import { HOUR_MS } from '../../event/time.ts';
import type { Zone } from '../../event/zone.ts';
import type { Codes, Table } from '../../trail/table.ts';
import { columnOf, DIMENSION_NAMES } from './dimensions.ts';
import type { Params } from './link.ts';

export const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const WEEK_HOURS = 7 * 24;

/** Hours since Monday 00:00. The epoch fell on a Thursday. */
export const hourOfWeek = (time: number, zone: Zone): number =>
  (((Math.floor(zone.wall(time) / HOUR_MS) + 72) % WEEK_HOURS) + WEEK_HOURS) % WEEK_HOURS;

/** `Mon 00:00` to `Sun 23:00`. */
export const HOUR_NAMES = WEEKDAYS.flatMap((day) =>
  Array.from({ length: 24 }, (_, hour) => `${day} ${String(hour).padStart(2, '0')}:00`),
);

export function allEvents({ size }: Pick<Table, 'size'>): Uint32Array {
  const events = new Uint32Array(size);
  for (let i = 0; i < events.length; i++) events[i] = i;
  return events;
}

function withCode(events: Uint32Array, codes: Codes, code: number): Uint32Array {
  const kept = new Uint32Array(events.length);
  let size = 0;
  for (let i = 0; i < events.length; i++) if (codes[events[i]!] === code) kept[size++] = events[i]!;
  return kept.subarray(0, size);
}

/** Keeps the order of `events`. `from` is inclusive and `to` is not. */
export function filterByTime(table: Table, { from = '', to = '', hour }: Params, events: Uint32Array, zone: Zone) {
  if (!from && !to && !hour) return events;
  const times = table.numbers('ts');
  const [start, end] = [zone.parse(from), zone.parse(to)];
  const kept = new Uint32Array(events.length);
  let size = 0;
  for (let i = 0; i < events.length; i++) {
    const time = times[events[i]!]!;
    // A bound that is absent is NaN, which excludes nothing.
    if (time < start || time >= end || (hour && HOUR_NAMES[hourOfWeek(time, zone)] !== hour)) continue;
    kept[size++] = events[i]!;
  }
  return kept.subarray(0, size);
}

/** Applies the filters that name a dimension. Keeps the order of `events`. */
export function filterEvents(table: Table, params: Params, events = allEvents(table)): Uint32Array {
  let kept = events;
  for (const dimension of DIMENSION_NAMES) {
    const word = params[dimension];
    if (word === undefined) continue;
    const { codes, words } = columnOf(table, dimension);
    kept = withCode(kept, codes, words.indexOf(word));
  }
  return kept;
}
