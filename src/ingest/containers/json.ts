// JSON in any arrangement: lines, one array, values back to back, or an object too large to hold.
import { isObject, type Json } from '../../event/json.ts';
import { LIMITS, tooLarge } from '../limits.ts';
import type { Cursor } from './cursor.ts';
import {
  BROKEN,
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  countLines,
  NEWLINE,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  tooDeep,
  UNFINISHED,
  valueEnd,
} from './json-extent.ts';
import type { Sink } from './sink.ts';

/** Puts a streamed element back inside the objects that it was taken from. */
type Wrap = (element: Json) => Json;

const END = -1;
const OVERSIZED = -3;
/** Tells `[{` from a log line such as `[INFO]`. */
const LIST_START = /^\[\s*(?:[[\]{]|null|$)/;
const isBomByte = (byte: number) => byte === 0xef || byte === 0xbb || byte === 0xbf;

/** Python's json module writes NaN and Infinity bare. Strings are matched so as to be left alone, also unclosed ones. */
const NOT_A_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|(-?Infinity|NaN)/gs;

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    if (text.length > LIMITS.wholeObjectBytes || !/[:,[] ?-?(?:NaN|Infinity)\s*[,\]}]/.test(text)) return undefined;
    const mended = text.replace(NOT_A_NUMBER, (match, bare) => (bare ? 'null' : match));
    return mended === text ? undefined : parse(mended);
  }
}

class JsonReader {
  #line = 1;
  /** How far the cursor is into its line, while only white space has passed; otherwise -1. */
  #indent = 0;

  constructor(
    readonly cursor: Cursor,
    readonly sink: Sink,
  ) {}

  /** Skips white space and separators. Gives the next byte, or END if no more is held. */
  #peekHeld(): number {
    const { cursor } = this;
    for (; cursor.at < cursor.bytes.length; cursor.at++) {
      const byte = cursor.bytes[cursor.at]!;
      if (byte === NEWLINE) {
        this.#line++;
        this.#indent = 0;
      } else if (byte > 32 && byte !== COMMA && byte !== COLON && !isBomByte(byte)) return byte;
      else if (this.#indent >= 0 && byte <= 32) this.#indent++;
    }
    return END;
  }

  async #peek(): Promise<number> {
    while (this.#peekHeld() === END && (await this.cursor.more()));
    return this.#peekHeld();
  }

  #advance(length: number): void {
    const { cursor } = this;
    this.#line += countLines(cursor.bytes, cursor.at, cursor.at + length);
    cursor.at += length;
    this.#indent = -1;
  }

  /** The length of the value at the cursor, or UNFINISHED, BROKEN or OVERSIZED. */
  async #measure(limit: number): Promise<number> {
    const { cursor } = this;
    for (;;) {
      const end = valueEnd(cursor.bytes, cursor.at);
      if (end !== UNFINISHED) return end === BROKEN ? end : end - cursor.at > limit ? OVERSIZED : end - cursor.at;
      if (cursor.held > limit) return OVERSIZED;
      if (!(await cursor.more())) return UNFINISHED;
    }
  }

  #text(length: number): string {
    return this.cursor.bytes.toString('utf8', this.cursor.at, this.cursor.at + length);
  }

  /** The fast path: emits records for as long as each fills a line of its own. */
  #wholeLines(wrap?: Wrap): void {
    const { cursor } = this;
    while (this.#peekHeld() === OPEN_OBJECT && this.#indent >= 0) {
      let end = cursor.bytes.indexOf(NEWLINE, cursor.at);
      while (cursor.bytes[end - 1] === 13 || cursor.bytes[end - 1] === COMMA) end--;
      if (cursor.bytes[end - 1] !== CLOSE_OBJECT || end - cursor.at > LIMITS.wholeObjectBytes) return;
      const text = this.#text(end - cursor.at);
      const value = parse(text) as Json | undefined;
      if (!value) return;
      cursor.at = end;
      this.#indent = -1;
      this.sink.record(wrap ? wrap(value) : value, this.#line, text);
    }
  }

  /** Reports the record at the cursor, and moves on to the next line that opens an object at the same indentation. */
  async #skipBroken(reason: string, length: number): Promise<void> {
    const { cursor } = this;
    this.sink.broken(this.#line, reason);
    const next = new RegExp(`\\n[ \\t]{${Math.max(this.#indent, 0)}}\\{`);
    for (let span = length > 0 ? length : 1 << 12; ; span = Math.min(span * 2, 1 << 20)) {
      const whole = await cursor.hold(span);
      const found = cursor.bytes.toString('latin1', cursor.at, cursor.at + span).search(next);
      if (found >= 0) return this.#advance(found);
      if (length > 0 || !whole) return this.#advance(Math.min(span, cursor.held));
      this.#advance(span >> 1);
    }
  }

  /** Parses the value at the cursor and moves past it. A broken one is reported and gives `undefined`. */
  async #value(length: number): Promise<[value: unknown, text: string] | undefined> {
    if (length === OVERSIZED) throw tooLarge(this.#line);
    const text = length > 0 ? this.#text(length) : '';
    const value = parse(text);
    if (value === undefined) {
      await this.#skipBroken(length === UNFINISHED ? 'the file ends inside this record' : 'not valid JSON', length);
      return undefined;
    }
    this.#advance(length);
    return [value, text];
  }

  /** Goes through a large object member by member, streaming the lists that hold records. */
  async #members(depth: number, wrap: Wrap = (value) => value): Promise<void> {
    const line = this.#line;
    const members: Json = Object.create(null);
    let streamed: string | undefined;
    let trailing = false;
    let size = 0;
    this.#advance(1);
    while ((await this.#peek()) === QUOTE) {
      const key = String((await this.#value(await this.#measure(LIMITS.wholeObjectBytes)))?.[0]);
      const first = await this.#peek();
      if (first === OPEN_ARRAY && this.sink.envelopes.has(key) && (await this.#startsWith(/^\[\s*\{/))) {
        streamed = key;
        this.#advance(1);
        await this.list(depth + 1, (element) => wrap({ ...members, [key]: [element] }));
        continue;
      }
      const length = await this.#measure(LIMITS.recordBytes - size);
      const member = await this.#value(length);
      if (!member) return;
      members[key] = member[0];
      size += length;
      trailing ||= streamed !== undefined;
    }
    if ((await this.#peek()) !== CLOSE_OBJECT)
      return this.#skipBroken('a large object is cut short or not valid JSON', 0);
    this.#advance(1);
    // Members that follow a streamed list come last, with the list empty.
    if (streamed === undefined) this.sink.record(wrap({ ...members }), line);
    else if (trailing) this.sink.record(wrap({ ...members, [streamed]: [] }), line);
  }

  /** Emits the records up to the end of the array that the cursor is in, or at depth 0 the end of the file. */
  async list(depth: number, wrap?: Wrap): Promise<void> {
    if (depth > LIMITS.nesting) throw tooDeep();
    for (;;) {
      this.#wholeLines(wrap);
      const byte = await this.#peek();
      if (byte === END)
        return depth === 1 && !wrap ? this.sink.broken(this.#line, 'the file ends inside a list') : undefined;
      if (byte === CLOSE_ARRAY && depth > 0) return this.#advance(1);
      if (byte === OPEN_ARRAY && (await this.#startsWith(LIST_START))) {
        this.#advance(1);
        await this.list(depth + 1, wrap);
      } else if (byte === OPEN_OBJECT || depth > 0) await this.#element(depth, byte, wrap);
      else await this.#skipBroken('not a JSON object', 0);
    }
  }

  async #startsWith(start: RegExp): Promise<boolean> {
    await this.cursor.hold(256);
    return start.test(this.#text(256));
  }

  async #element(depth: number, first: number, wrap?: Wrap): Promise<void> {
    const line = this.#line;
    const length = await this.#measure(LIMITS.wholeObjectBytes);
    if (length === OVERSIZED && first === OPEN_OBJECT) return this.#members(depth, wrap);
    const [value, text] = (await this.#value(length)) ?? [];
    if (isObject(value)) this.sink.record(wrap ? wrap(value) : value, line, text);
    else if (text) this.sink.broken(line, 'not a JSON object');
  }
}

export const readJson = (cursor: Cursor, sink: Sink): Promise<void> => new JsonReader(cursor, sink).list(0);
