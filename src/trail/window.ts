// Narrows a table the same way for every command. Days are the reader's.

import { UserError } from '../errors.ts';
import { DAY_MS } from '../event/time.ts';
import { type Zone, zoneOf } from '../event/zone.ts';
import type { Table } from './table.ts';

/** The window flags, as typed. */
export interface Window {
  days?: string;
  since?: string;
  until?: string;
  project?: string;
  session?: string;
  tz?: string;
}

/** An ISO date or time given for `flag`, in epoch milliseconds. With no offset of its own it is in `zone`. */
export function parseInstant(text: string, flag: string, zone: Zone): number {
  const instant = zone.parse(text);
  if (Number.isNaN(instant)) {
    throw new UserError(
      `${flag} ${text} is not a date.`,
      'Write it as 2026-12-31, 2026-12-31T09:30 or 2026-12-31T09:30Z.',
    );
  }
  return instant;
}

/** Whole days go back to the same time of day, though the clocks have changed since. */
function daysBefore(now: number, days: number, zone: Zone): number {
  const span = days * DAY_MS;
  return Number.isInteger(days) && span < now ? zone.instant(zone.wall(now) - span) : now - span;
}

/** The first and last instant of the window. An open end is infinite. */
export function bounds({ days, since, until, tz }: Window, now = Date.now()): [from: number, to: number] {
  const zone = zoneOf(tz);
  if (days !== undefined && !(Number(days) > 0)) throw new UserError(`--days ${days} is not a positive number.`);
  const from = Math.max(
    since === undefined ? Number.NEGATIVE_INFINITY : parseInstant(since, '--since', zone),
    days === undefined ? Number.NEGATIVE_INFINITY : daysBefore(now, Number(days), zone),
  );
  if (until === undefined) return [from, Number.POSITIVE_INFINITY];
  const given = parseInstant(until, '--until', zone);
  // A bare date includes the whole of that day, however long it is.
  const to = until.length === 10 ? zone.instant(Date.parse(until) + DAY_MS) - 1 : given;
  if (to < from) throw new UserError(`--until ${until} is before the start of the window.`);
  return [from, to];
}

export function narrow(table: Table, window: Window, now = Date.now()): Table {
  const { project, session } = window;
  const [from, to] = bounds(window, now);
  if (project === undefined && session === undefined && !Number.isFinite(from) && !Number.isFinite(to)) return table;
  const times = table.numbers('ts');
  const inProject =
    project === undefined ? undefined : table.where('project', (name) => `/${name}`.endsWith(`/${project}`));
  const inSession = session === undefined ? undefined : table.where('sessionId', (id) => id === session);
  return table.filter((i) => times[i]! >= from && times[i]! <= to && inProject?.[i] !== 0 && inSession?.[i] !== 0);
}

/** The times of the first and last event, in ISO form. Both are null for an empty table. */
export interface Period {
  from: string | null;
  to: string | null;
}

export function periodOf(table: Table): Period {
  if (table.size === 0) return { from: null, to: null };
  const times = table.numbers('ts');
  let from = times[0]!;
  let to = from;
  for (let i = 1; i < times.length; i++) {
    from = Math.min(from, times[i]!);
    to = Math.max(to, times[i]!);
  }
  return { from: new Date(from).toISOString(), to: new Date(to).toISOString() };
}
