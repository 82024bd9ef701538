// Parses a block of the trail into columns. This is the only place where a trail line meets JSON.parse.
import { crc32 } from 'node:zlib';
import { type Event, isList, isSessionHash, isTombstone, LIST_SEPARATORS, TOMBSTONE_START } from '../event/event.ts';
import { maskedAgain } from '../event/mask-again.ts';
import { timeOf } from '../event/time.ts';
import { isEvent } from '../event/validate.ts';
import {
  COLUMN_FIELDS,
  factsOf,
  hashNumber,
  isNumberField,
  type NumberField,
  Role,
  roleOf,
  type WordField,
} from './fields.ts';
import { keyOf } from './key-index.ts';
import { eachLine } from './read.ts';
import { Dictionary, type PackedWords, pack } from './words.ts';

/** `key` and `parentKey` hold two numbers a row. `digest` is the CRC-32 of the row's line, up to its stamp. */
type Bookkeeping = Record<'key' | 'digest' | 'facts', Int32Array> & { parentKey?: Int32Array; role: Uint16Array };

const STAMP_START = Buffer.from(',"readAt":');

/** A field that no row has is left out. */
export type Columns = Bookkeeping & Partial<Record<NumberField, Float64Array> & Record<WordField, PackedWords>>;

function writeKey(keys: Int32Array, row: number, id: string): void {
  const key = keyOf(id);
  keys[row * 2] = key[0];
  keys[row * 2 + 1] = key[1];
}

function parse(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

const cut = <T extends Float64Array | Int32Array | Uint16Array>(values: T, length: number) =>
  values.length === length ? values : (values.slice(0, length) as T);

class NumberColumn {
  #values?: Float64Array;

  constructor(
    readonly rows: number,
    readonly toNumber: (value: never) => number,
  ) {}

  set(row: number, value: unknown): void {
    this.#values ??= new Float64Array(this.rows).fill(Number.NaN);
    this.#values[row] = this.toNumber(value as never);
  }

  finish(rows: number): Float64Array | undefined {
    return this.#values && cut(this.#values, rows);
  }
}

class WordColumn {
  readonly #dictionary = new Dictionary();
  #codes?: Uint32Array;
  #word = '';
  #code = 0;

  constructor(
    readonly rows: number,
    /** Values seldom repeat, so looking them up would be wasted. */
    readonly distinct: boolean,
    readonly separator?: string,
  ) {}

  set(row: number, value: unknown): void {
    const word = typeof value === 'string' ? value : (value as string[]).join(this.separator);
    if (word !== this.#word) {
      this.#word = word;
      this.#code = this.distinct && word ? this.#dictionary.words.push(word) - 1 : this.#dictionary.code(word);
    }
    this.#codes ??= new Uint32Array(this.rows);
    this.#codes[row] = this.#code;
  }

  finish(rows: number): PackedWords | undefined {
    return this.#codes && pack({ codes: this.#codes.subarray(0, rows), words: this.#dictionary.words });
  }
}

function columnFor(field: NumberField | WordField, rows: number): NumberColumn | WordColumn {
  if (!isNumberField(field))
    return new WordColumn(rows, field === 'id', isList(field) ? LIST_SEPARATORS[field] : undefined);
  return new NumberColumn(rows, field === 'ts' ? timeOf : field.endsWith('Hash') ? hashNumber : Number);
}

/** Collects rows into columns. A row that is never set has role 0, which marks a bad line. */
export class ColumnBuilder {
  readonly #columns: Bookkeeping;
  readonly #fields: Map<string, NumberColumn | WordColumn>;

  constructor(readonly rows: number) {
    this.#columns = {
      key: new Int32Array(rows * 2),
      digest: new Int32Array(rows),
      facts: new Int32Array(rows),
      role: new Uint16Array(rows),
    };
    this.#fields = new Map(COLUMN_FIELDS.map((field) => [field, columnFor(field, rows)]));
  }

  setEvent(row: number, stored: Event, line: Buffer): void {
    const event = maskedAgain(stored);
    const columns = this.#columns;
    writeKey(columns.key, row, event.id);
    if (event.parentId) {
      columns.parentKey ??= new Int32Array(this.rows * 2);
      writeKey(columns.parentKey, row, event.parentId);
    }
    columns.digest[row] = crc32(event.readAt === undefined ? line : line.subarray(0, line.lastIndexOf(STAMP_START)));
    columns.role[row] = roleOf(event) | (event === stored ? 0 : Role.exposed);
    if (event.host === 'import') columns.facts[row] = factsOf(event);
    for (const field in event) {
      const value = event[field as keyof Event];
      // A row may hold unknown keys, and the schema has not checked one that is named like the alias.
      if (value === undefined || field === 'sessionAlias') continue;
      const isAlias = field === 'sessionId' && !event.traceId && isSessionHash(value as string);
      this.#fields.get(isAlias ? 'sessionAlias' : field)?.set(row, value);
    }
  }

  setErased(row: number, id: string): void {
    writeKey(this.#columns.key, row, id);
    this.#columns.role[row] = Role.erased;
  }

  /** The first `rows` rows. */
  finish(rows = this.rows): Columns {
    const { key, parentKey, digest, facts, role } = this.#columns;
    const filled = [...this.#fields]
      .map(([field, column]) => [field, column.finish(rows)])
      .filter(([, column]) => column);
    const parents = parentKey && { parentKey: cut(parentKey, rows * 2) };
    return {
      key: cut(key, rows * 2),
      digest: cut(digest, rows),
      facts: cut(facts, rows),
      role: cut(role, rows),
      ...parents,
      ...Object.fromEntries(filled),
    };
  }
}

/** The rows that `wanted` marks. The words of the others stay in the dictionaries. */
export function selectRows(columns: Columns, wanted: Uint8Array): Columns {
  const select = (values: Int32Array) => {
    const perRow = values.length / wanted.length;
    return values.filter((_, i) => wanted[Math.floor(i / perRow)]);
  };
  const selected = Object.entries(columns).map(([name, column]) => [
    name,
    'codes' in column ? { ...column, codes: select(column.codes as never) } : select(column as never),
  ]);
  return Object.fromEntries(selected);
}

/** Every line that is not empty gets a row. */
export function toColumns(bytes: Buffer): Columns {
  const bounds: number[] = [];
  eachLine(bytes, (start, end) => bounds.push(start, end));
  const builder = new ColumnBuilder(bounds.length / 2);
  for (let row = 0; row < builder.rows; row++) {
    const line = bytes.subarray(bounds[row * 2], bounds[row * 2 + 1]);
    const value = parse(line.toString());
    if (isEvent(value)) builder.setEvent(row, value, line);
    else if (isTombstone(value) && line.indexOf(TOMBSTONE_START) === 0) builder.setErased(row, value.erased);
  }
  return builder.finish();
}
