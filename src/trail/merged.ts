// Columns with one value per event, merged from the event's rows.
import { isList, LIST_SEPARATORS } from '../event/event.ts';
import { settle, settledNumbers, settledWords } from './chains.ts';
import {
  FIELDS,
  FREE_TEXT,
  isNumberField,
  JUDGED,
  type NumberField,
  Role,
  type WordField,
  wordRule,
} from './fields.ts';
import type { Groups } from './groups.ts';
import { type Codes, type LazyWords, unpacked, wordIn } from './words.ts';

/** Moves each event's value from its head to its number, in place. */
function atHeads<T extends Float64Array | Codes>(values: T, heads: Uint32Array): T {
  if (heads.length < values.length) for (let i = 0; i < heads.length; i++) values[i] = values[heads[i]!]!;
  return values.subarray(0, heads.length) as T;
}

export function mergedNumbers(groups: Groups, field: NumberField): Float64Array {
  return atHeads(settledNumbers(groups, field), groups.heads);
}

export function mergedWords(groups: Groups, field: WordField): LazyWords {
  const { codes, words } = field === 'id' ? groups.rows.words(field) : settledWords(groups, field);
  return { codes: atHeads(codes, groups.heads), words };
}

/** Each event's parent, or -1. */
export function mergedParents(groups: Groups): Int32Array {
  const parents = new Int32Array(groups.heads.length).fill(-1);
  if (!groups.rows.has('parentKey')) return parents;
  const keys = groups.rows.ints('parentKey');
  const rule = { rank: () => 0, pick: (a: number, b: number) => (keys[a * 2]! > keys[b * 2]! ? a : b) };
  const read = (row: number) => (keys[row * 2] || keys[row * 2 + 1] ? row : undefined);
  for (let event = 0; event < parents.length; event++) {
    const head = groups.heads[event]!;
    const row = groups.next[head]! < 0 ? read(head) : settle(groups, head, rule, read);
    if (row !== undefined) parents[event] = groups.eventOf(keys[row * 2]!, keys[row * 2 + 1]!);
  }
  return parents;
}

/** Where no row timed a call, the time from its row without a result to its row with one stands in. */
export function mergedLatencies(groups: Groups): Float64Array {
  const { heads, next, rows } = groups;
  const latencies = mergedNumbers(groups, 'latencyMs');
  if (groups.shared.length === 0) return latencies;
  const times = rows.numbers('ts');
  const outcomes = rows.words('outcome');
  const isOpen = unpacked(outcomes).words.map((outcome) => outcome === '' || outcome === 'unknown');
  for (let event = 0; event < heads.length; event++) {
    if (next[heads[event]!]! < 0 || !Number.isNaN(latencies[event])) continue;
    let start = Number.POSITIVE_INFINITY;
    let end = Number.NEGATIVE_INFINITY;
    for (let row = heads[event]!; row >= 0; row = next[row]!) {
      if (isOpen[outcomes.codes[row]!]) start = Math.min(start, times[row]!);
      else end = Math.max(end, times[row]!);
    }
    if (end > start) latencies[event] = end - start;
  }
  return latencies;
}

const WORD_RULES = FIELDS.flatMap((field) =>
  isNumberField(field) || field === 'log' ? [] : [[field, wordRule(field)] as const],
);

/** One field of one row. It loads that column of the row's segment only. */
function wordAt(groups: Groups, field: WordField, row: number): string | undefined {
  if (groups.rows.role[row]! & Role.misjudged && JUDGED.has(field)) return undefined;
  const [segment, place] = groups.rows.locate(row);
  const column = segment.column(field);
  return (column && wordIn(column, column.codes[place]!)) || undefined;
}

/** Whether any row of the event has a value for the field. */
export function hasNumber(groups: Groups, event: number, field: NumberField): boolean {
  for (let row = groups.heads[event]!; row >= 0; row = groups.next[row]!) {
    const [segment, place] = groups.rows.locate(row);
    if ((segment.column(field)?.[place] ?? -1) >= 0) return true;
  }
  return false;
}

/** Adds all the text of one event to `text`. */
export function addText(text: Partial<Record<WordField, unknown>>, groups: Groups, event: number): void {
  const head = groups.heads[event]!;
  const [segment, place] = groups.rows.locate(head);
  for (const [field, rule] of WORD_RULES) {
    const column = segment.column(field);
    const alone = groups.next[head]! < 0 || field === 'id';
    const word = alone
      ? column && wordIn(column, column.codes[place]!)
      : settle(groups, head, rule, (row) => wordAt(groups, field, row));
    if (!word) continue;
    // A slice would keep all the text of its column alive.
    const own = FREE_TEXT.has(field) ? ` ${word}`.slice(1) : word;
    text[field] = isList(field) ? own.split(LIST_SEPARATORS[field]) : own;
  }
}
