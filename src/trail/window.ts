// Narrows a table the same way for every command. Days are UTC.
import { UserError } from '../errors.ts';
import { DAY_MS, dayOf } from '../event/time.ts';
import type { Table } from './table.ts';

/** The window flags, as typed. */
export interface Window {
  days?: string;
  since?: string;
  until?: string;
  project?: string;
  session?: string;
}

const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/i;

/** An ISO date or time given for `flag`, in epoch milliseconds. With no zone it is UTC. */
export function parseInstant(text: string, flag: string): number {
  const [, day, time = '00:00', zone = 'Z'] = ISO.exec(text) ?? [];
  const instant = Date.parse(`${day}T${time}${zone}`);
  if (Number.isNaN(instant) || dayOf(Date.parse(day!)) !== day) {
    throw new UserError(`${flag} ${text} is not a date.`, 'Write it as 2026-12-31 or 2026-12-31T09:30Z.');
  }
  return instant;
}

/** The first and last instant of the window. An open end is infinite. */
export function bounds({ days, since, until }: Window, now = Date.now()): [from: number, to: number] {
  if (days !== undefined && !(Number(days) > 0)) throw new UserError(`--days ${days} is not a positive number.`);
  const from = Math.max(
    since === undefined ? Number.NEGATIVE_INFINITY : parseInstant(since, '--since'),
    days === undefined ? Number.NEGATIVE_INFINITY : now - Number(days) * DAY_MS,
  );
  if (until === undefined) return [from, Number.POSITIVE_INFINITY];
  // A bare date includes the whole of that day.
  const to = parseInstant(until, '--until') + (until.length === 10 ? DAY_MS - 1 : 0);
  if (to < from) throw new UserError(`--until ${until} is before the start of the window.`);
  return [from, to];
}

export function narrow(table: Table, window: Window, now = Date.now()): Table {
  const { project, session } = window;
  const [from, to] = bounds(window, now);
  if (project === undefined && session === undefined && !Number.isFinite(from) && !Number.isFinite(to)) return table;
  const times = table.numbers('ts');
  const inProject = project === undefined ? undefined : table.where('project', (name) => name === project);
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
