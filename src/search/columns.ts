// What search reads. The trail's table has this shape, and so do the columns embedded in a page.
import type { Table } from '../trail/table.ts';
import type { LazyWords } from '../trail/words.ts';

/** The fields that words are looked for in, and how much a match in each weighs. */
export const FIELD_WEIGHTS = {
  summary: 1,
  files: 0.8,
  hosts: 1,
  error: 0.8,
  toolId: 1.5,
  ruleId: 1.2,
  reasonCode: 0.5,
  targetClass: 0.5,
  flags: 0.8,
  project: 1,
  product: 1,
  agentId: 0.8,
  model: 1,
  sessionId: 0.5,
} as const;

export type TextField = keyof typeof FIELD_WEIGHTS;
export const TEXT_FIELDS = Object.keys(FIELD_WEIGHTS) as TextField[];

export const SEARCH_FIELDS = [...TEXT_FIELDS, 'kind', 'outcome', 'verdict', 'server', 'source'] as const;
export type SearchField = (typeof SEARCH_FIELDS)[number];

export interface SearchColumns {
  size: number;
  words(field: SearchField): LazyWords;
  numbers(field: 'ts'): ArrayLike<number>;
}

/** A table's columns, without making a string of every summary. */
export const columnsOf = (table: Table): SearchColumns => ({
  size: table.size,
  words: (field) => table.lazyWords(field),
  numbers: (field) => table.numbers(field),
});

export function wordAt(columns: SearchColumns, field: SearchField, event: number): string {
  const { codes, words } = columns.words(field);
  return words.at(codes[event]!)!;
}

/** A test of one field's value. An absent value is ''. */
export type Facet = readonly [field: SearchField, test: RegExp];
