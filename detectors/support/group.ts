// Groups events and puts them in order of time.
import { MINUTE_MS } from '../../src/event/time.ts';
import type { Codes, Table, WordField } from '../../src/trail/table.ts';
import { reader } from './select.ts';

/** A field, a function, or `session`: the session, or else the trace, or else the project. */
type Key = WordField | 'session' | ((event: number) => string | number);

function splitByValue(events: number[], keyOf: (event: number) => string | number): number[][] {
  const groups = new Map<string | number, number[]>();
  for (const event of events) {
    const key = keyOf(event);
    if (!groups.get(key)?.push(event)) groups.set(key, [event]);
  }
  return [...groups.values()];
}

/** For most of a million events. Neighbours often share a code, so each run of them takes one look-up and one copy. */
function splitByCode(events: number[], codes: Codes): number[][] {
  const groups = new Map<number, number[]>();
  for (let start = 0, end = 1; start < events.length; start = end++) {
    const code = codes[events[start]!]!;
    while (end < events.length && codes[events[end]!] === code) end++;
    if (end - start === events.length) return [events];
    const group = groups.get(code);
    if (group) for (let i = start; i < end; i++) group.push(events[i]!);
    else groups.set(code, events.slice(start, end));
  }
  return [...groups.values()];
}

function split(table: Table, events: number[], key: Key): number[][] {
  if (typeof key === 'function') return splitByValue(events, key);
  if (key !== 'session') return splitByCode(events, table.words(key).codes);
  const { codes } = table.words('sessionId');
  const [trace, project] = [reader(table, 'traceId'), reader(table, 'project')];
  return splitByCode(events, codes).flatMap((group) =>
    codes[group[0]!] ? [group] : splitByValue(group, (event) => trace(event) || project(event)),
  );
}

/** Splits events into groups that agree on every key. */
export const groupBy = (table: Table, events: number[], ...keys: Key[]): number[][] =>
  keys.reduce((groups, key) => groups.flatMap((group) => split(table, group, key)), events.length ? [events] : []);

function oldestFirst(events: number[], times: Float64Array): number[] {
  for (let i = 1; i < events.length; i++) {
    if (times[events[i - 1]!]! > times[events[i]!]!) return events.toSorted((a, b) => times[a]! - times[b]!);
  }
  return events;
}

/** As `groupBy`, with each group oldest first. */
export function sequences(table: Table, events: number[], ...keys: Key[]): number[][] {
  const times = table.numbers('ts');
  return groupBy(table, events, ...keys).map((group) => oldestFirst(group, times));
}

/** The stretches of a sequence in which at least `count` events fall within `minutes`. Overlapping ones are joined. */
export function bursts(table: Table, sequence: number[], { count, minutes }: Record<'count' | 'minutes', number>) {
  const times = table.numbers('ts');
  const found: [first: number, last: number][] = [];
  for (let first = 0, last = Math.ceil(count) - 1; last < sequence.length; first++, last++) {
    if (times[sequence[last]!]! - times[sequence[first]!]! > minutes * MINUTE_MS) continue;
    const open = found.at(-1);
    if (open && first <= open[1]) open[1] = last;
    else found.push([first, last]);
  }
  return found.map(([first, last]) => sequence.slice(first, last + 1));
}

/** The time from the first event of a sequence to its last, in milliseconds. */
export const spanOf = (table: Table, sequence: number[]): number =>
  table.numbers('ts')[sequence.at(-1)!]! - table.numbers('ts')[sequence[0]!]!;
