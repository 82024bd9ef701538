// The trail's raw rows, across segments, before any merging.

import type { Columns } from './columns.ts';
import { COLUMN_FIELDS, FREE_TEXT, isNumberField, type NumberField, type WordField } from './fields.ts';
import type { Segment } from './segment.ts';
import { Dictionary, JoinedWords, type LazyWords, pack, unpacked, wordIn } from './words.ts';

function recode(codes: Uint32Array, to: Uint32Array): void {
  for (let i = 0; i < codes.length; i++) codes[i] = to[codes[i]!]!;
}

export class Rows {
  readonly size: number;
  readonly role: Uint16Array;
  readonly #firstRows: number[] = [];
  readonly #has = new Map<string, boolean>();
  #located = 0;

  constructor(readonly segments: readonly Segment[]) {
    this.size = segments.reduce((size, segment) => {
      this.#firstRows.push(size);
      return size + segment.span.rows;
    }, 0);
    this.role = new Uint16Array(this.size);
    this.#each((segment, firstRow) => this.role.set(segment.read('role', true), firstRow));
  }

  #each(visit: (segment: Segment, firstRow: number) => void): void {
    for (const [i, segment] of this.segments.entries()) visit(segment, this.#firstRows[i]!);
  }

  /** Whether any row has the field. */
  has(field: keyof Columns): boolean {
    if (!this.#has.has(field))
      this.#has.set(
        field,
        this.segments.some((segment) => segment.has(field)),
      );
    return this.#has.get(field)!;
  }

  ints(name: 'key' | 'parentKey' | 'digest' | 'facts'): Int32Array {
    const perRow = name === 'key' || name === 'parentKey' ? 2 : 1;
    const all = new Int32Array(this.size * perRow);
    this.#each((segment, firstRow) => all.set(segment.read(name, true) ?? [], firstRow * perRow));
    return all;
  }

  numbers(field: NumberField): Float64Array {
    const all = new Float64Array(this.size);
    this.#each((segment, firstRow) => {
      const values = segment.read(field, true);
      if (values) all.set(values, firstRow);
      else all.fill(Number.NaN, firstRow, firstRow + segment.span.rows);
    });
    return all;
  }

  words(field: WordField, dictionary = new Dictionary()): LazyWords {
    const joined = FREE_TEXT.has(field) ? new JoinedWords() : undefined;
    const codes = new Uint32Array(this.size);
    this.#each((segment, firstRow) => {
      const column = segment.read(field, !joined);
      if (!column) return;
      const shared = new Uint32Array(column.starts.length - 1);
      const offset = joined?.append(column);
      for (let code = 1; code < shared.length; code++) {
        shared[code] = offset === undefined ? dictionary.code(wordIn(column, code)) : offset + code;
      }
      codes.set(column.codes, firstRow);
      if (shared.some((code, local) => code !== local))
        recode(codes.subarray(firstRow, firstRow + column.codes.length), shared);
    });
    return { codes, words: joined ?? dictionary.words };
  }

  /** All the rows as one segment's columns. */
  columns(): Columns {
    const fields = COLUMN_FIELDS.filter((field) => this.has(field)).map((field) => [
      field,
      isNumberField(field) ? this.numbers(field) : pack(unpacked(this.words(field))),
    ]);
    const parents = this.has('parentKey') && { parentKey: this.ints('parentKey') };
    return {
      key: this.ints('key'),
      digest: this.ints('digest'),
      facts: this.ints('facts'),
      role: this.role,
      ...parents,
      ...Object.fromEntries(fields),
    };
  }

  /** The segment that holds a row, and the row's place in it. */
  locate(row: number): [Segment, number] {
    const firstRows = this.#firstRows;
    let index = this.#located;
    while (firstRows[index]! > row) index--;
    while (firstRows[index + 1]! <= row) index++;
    this.#located = index;
    return [this.segments[index]!, row - this.#firstRows[index]!];
  }
}
