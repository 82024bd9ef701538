// A stretch of the trail as columns. A cached one reads each column from its file on first use.
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { writeDisposable } from '../config/write.ts';
import { type Columns, toColumns } from './columns.ts';
import { readRange } from './read.ts';
import { type PackedWords, wordIn } from './words.ts';

/** The bytes of the trail that a segment stands for. */
export interface Span {
  start: number;
  end: number;
  crc: number;
  rows: number;
  /** Where each column lies in the segment's file. Absent for a segment held only in memory. */
  layout?: Record<string, [start: number, end: number, crc: number]>;
}

export const segmentName = ({ start, end, crc }: Span): string => `${start}-${end}-${crc.toString(16)}.seg`;

let spare = Buffer.alloc(0);

/** Fresh memory for each column read costs more, in page faults and collections, than the reading. */
function lent(size: number): Buffer {
  if (spare.length < size) spare = Buffer.allocUnsafe(size * 2);
  return spare;
}

/** A column's arrays are views on the bytes that were read. */
const owned = (column: Float64Array | PackedWords) =>
  'codes' in column ? { ...column, codes: column.codes.slice(), starts: column.starts.slice() } : column.slice();

/** The saved segments that hold columns for row-by-row use, oldest first. */
const keeping = new Set<Segment>();
const MAX_KEEPING = 6;

export class Segment {
  #columns: Partial<Columns> = {};
  #ids?: PackedWords;
  /** `null` for a column that no row has. */
  readonly #kept = new Map<string, unknown>();

  constructor(
    readonly span: Span,
    readonly trail: string,
    readonly folder: string,
  ) {}

  static parse(lines: Buffer): Segment {
    return Segment.of(toColumns(lines));
  }

  /** With no bounds, the columns stand for no stretch of the trail. */
  static of(columns: Columns, bounds = { start: 0, end: 0, crc: 0 }, trail = '', folder = ''): Segment {
    const segment = new Segment({ ...bounds, rows: columns.role.length }, trail, folder);
    segment.#columns = columns;
    return segment;
  }

  /** Moves the columns from memory to the segment's file. */
  save(): void {
    const layout: Span['layout'] = {};
    let offset = 0;
    const parts = Object.entries(this.#columns).map(([name, column]) => {
      const bytes = serialize(column);
      layout[name] = [offset, offset + bytes.length, crc32(bytes)];
      offset += bytes.length;
      return bytes;
    });
    writeDisposable(join(this.folder, segmentName(this.span)), Buffer.concat(parts));
    this.span.layout = layout;
    this.#columns = {};
  }

  has(name: keyof Columns): boolean {
    return name in (this.span.layout ?? this.#columns);
  }

  /** Reads a column without keeping it. With `borrow`, its arrays are good only until the next borrowed read. */
  read<Name extends keyof Columns>(name: Name, borrow = false): Columns[Name] {
    const place = this.span.layout?.[name];
    if (this.#columns[name] || !place) return this.#columns[name] as Columns[Name];
    try {
      const [start, end, crc] = place;
      const bytes = readRange(join(this.folder, segmentName(this.span)), start, end, lent(end - start));
      if (crc32(bytes) === crc) return borrow ? deserialize(bytes) : (owned(deserialize(bytes)) as Columns[Name]);
    } catch {
      // The file is gone or unreadable. The trail still has everything.
    }
    this.#columns = toColumns(readRange(this.trail, this.span.start, this.span.end));
    const column = this.#columns[name] as Columns[Name];
    this.trySave();
    return column;
  }

  /** Reads a column and keeps it, for row-by-row use. */
  column<Name extends keyof Columns>(name: Name): Columns[Name] {
    let column = this.#kept.get(name);
    if (column === undefined) {
      column = this.read(name) ?? null;
      this.#kept.set(name, column);
      if (this.span.layout && keeping.add(this).size > MAX_KEEPING) keeping.values().next().value!.#release();
    }
    return (column ?? undefined) as Columns[Name];
  }

  /** Findings cite ids from all over the trail, so these are kept for good. */
  id(row: number): string {
    this.#ids ??= this.read('id')!;
    return wordIn(this.#ids, this.#ids.codes[row]!);
  }

  #release(): void {
    keeping.delete(this);
    this.#kept.clear();
  }

  /** A read-only home or a full disk costs speed, never the answer. */
  trySave(): boolean {
    try {
      this.save();
      return true;
    } catch {
      return false;
    }
  }
}
