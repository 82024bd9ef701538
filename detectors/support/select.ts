// Picks events by their columns, without loading any event whole.
import type { Table, WordField } from '../../src/trail/table.ts';

/** The events that have 1 in every mask. */
export function eventsIn(first: Uint8Array, ...others: Uint8Array[]): number[] {
  // Growing an array of most of a million events costs more than counting them first.
  let count = 0;
  for (let event = 0; event < first.length; event++) count += first[event]!;
  const events = new Array<number>(count);
  for (let event = 0, i = 0; i < count; event++) if (first[event]) events[i++] = event;
  return others.reduce((kept, mask) => kept.filter((event) => mask[event]), events);
}

/** Reads one field of any event; '' where it has no value. The column is loaded on the first read. */
export function reader(table: Table, field: WordField): (event: number) => string {
  let column: ReturnType<Table['lazyWords']> | undefined;
  return (event) => {
    column ??= table.lazyWords(field);
    return column.words.at(column.codes[event]!)!;
  };
}

export const is = (table: Table, field: WordField, word: string): Uint8Array =>
  table.where(field, (candidate) => candidate === word);

export const flagged = (table: Table, ...wanted: string[]): Uint8Array =>
  table.where('flags', (flags) => flags.split(' ').some((flag) => wanted.includes(flag)));

/** Those of the `known` flags that any of the events has. */
export function flagsAmong(table: Table, events: number[], known: readonly string[]): string[] {
  const seen = flagsOf(table, events);
  return [...new Set(known)].filter((flag) => seen.includes(flag));
}

/** Every flag that any of the events has, sorted. */
const flagsOf = (table: Table, events: number[]): string[] =>
  [...new Set([...new Set(events.map(reader(table, 'flags')))].flatMap((flags) => flags.split(' ')))].sort();

/** Denied and stopped. A call that failed, or that waits for approval, is no denial. */
export function denials(table: Table): number[] {
  const verdict = reader(table, 'verdict');
  return eventsIn(is(table, 'outcome', 'blocked')).filter((event) => verdict(event) !== 'REQUIRE_APPROVE');
}

/** Tells whether a call had to wait for a person. In observe mode kya only notes that it would have. */
export function heldTest(table: Table): (event: number) => boolean {
  const [verdict, mode, host] = [reader(table, 'verdict'), reader(table, 'mode'), reader(table, 'host')];
  return (event) => verdict(event) === 'REQUIRE_APPROVE' && (mode(event) !== 'observe' || host(event) === 'import');
}
