// Settles a field among the rows of one event, which are linked from its first row, the head.

import { JUDGED, type MergeRule, type NumberField, numberRule, Role, type WordField, wordRule } from './fields.ts';
import type { Rows } from './rows.ts';
import { type Codes, Dictionary, type LazyWords } from './words.ts';

export interface Chains {
  rows: Rows;
  /** The next row of the same event, or -1. */
  next: Int32Array;
  /** The heads of the events that have more than one row. */
  shared: Uint32Array;
}

/** `read` gives `undefined` for a row with no value. */
export function settle<T>(
  { rows, next }: Chains,
  head: number,
  rule: MergeRule<T>,
  read: (row: number) => T | undefined,
) {
  let best: T | undefined;
  let bestRank = -1;
  for (let row = head; row >= 0; row = next[row]!) {
    const value = read(row);
    if (value === undefined) continue;
    const rank = rule.rank(rows.role[row]!);
    if (rank > bestRank) best = value;
    else if (rank === bestRank && value !== best) best = rule.pick(best as T, value);
    bestRank = Math.max(rank, bestRank);
  }
  return best;
}

/** The rows' column, with each event's value at its head. */
export function settledNumbers(chains: Chains, field: NumberField): Float64Array {
  const values = chains.rows.numbers(field);
  const rule = numberRule(field);
  const read = (row: number) => (Number.isNaN(values[row]) ? undefined : values[row]);
  const { shared } = chains;
  for (let i = 0; i < shared.length; i++) values[shared[i]!] = settle(chains, shared[i]!, rule, read) ?? Number.NaN;
  return values;
}

/** The code that all of an event's rows with a value agree on, or -1. */
function agreedCode(codes: Codes, next: Int32Array, head: number): number {
  let code = codes[head]!;
  for (let row = next[head]!; row >= 0; row = next[row]!) {
    if (code && codes[row] && codes[row] !== code) return -1;
    code ||= codes[row]!;
  }
  return code;
}

/** As `settledNumbers`, for text. */
export function settledWords(chains: Chains, field: WordField): LazyWords {
  const { next, shared } = chains;
  const dictionary = new Dictionary();
  const { codes, words } = chains.rows.words(field, dictionary);
  const { role } = chains.rows;
  if (JUDGED.has(field) && shared.length)
    for (let row = 0; row < role.length; row++) if (role[row]! & Role.misjudged) codes[row] = 0;
  const rule = wordRule(field);
  const read = (row: number) => words.at(codes[row]!) || undefined;

  function settledCode(head: number): number {
    const word = settle(chains, head, rule, read)!;
    for (let row = head; row >= 0; row = next[row]!) if (read(row) === word) return codes[row]!;
    // Only a union of flags makes a new word.
    return dictionary.code(word);
  }

  for (let i = 0; i < shared.length; i++) {
    const code = agreedCode(codes, next, shared[i]!);
    codes[shared[i]!] = code < 0 ? settledCode(shared[i]!) : code;
  }
  return { codes, words };
}
