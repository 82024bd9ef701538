// What every analysis reads: merged events as columns, each computed on first use.
import { type Event, type Stamp, TOKEN_FIELDS } from '../event/event.ts';
import type { NumberField, WordField } from './fields.ts';
import { both } from './masks.ts';
import { type Codes, type LazyWords, narrowed, unpacked, type Words } from './words.ts';

export type { Codes, NumberField, WordField, Words };

/** An event as results and pages show it: merged, priced, and without its keyed hashes. */
export type ShownEvent = Omit<
  Event,
  'argsHash' | 'targetHash' | 'unkeyed' | 'retold' | 'outputScanned' | keyof Stamp
> & {
  wouldBlock?: true;
  /** `costUsd` is from a price list, not from the source. */
  costEstimated?: true;
};

/** Where a table's values come from: the trail, or another table. */
export interface TableSource {
  size: number;
  /** Lines of the trail that are not rows. */
  badLines: number;
  /** Lines of the trail that hold text which today's masking hides. */
  exposedLines?(): number;
  numbers(field: NumberField): Float64Array;
  words(field: WordField): LazyWords;
  parents(): Int32Array;
  find(id: string): number;
  isErased?(id: string): boolean;
  id(event: number): string;
  event(event: number): ShownEvent;
}

export const USAGE_FIELDS = [...TOKEN_FIELDS, 'webSearches', 'costUsd'] as const;

export const isReplayed = (reasonCode: string | undefined): boolean => Boolean(reasonCode?.startsWith('IMPORTED'));

/** An imported call that a guard rule matches and that nothing stopped passes all of these. */
export const WOULD_BLOCK = [
  ['ruleId', Boolean],
  ['reasonCode', isReplayed],
  ['outcome', (outcome: string) => outcome !== 'blocked'],
] as const;

/** From this many events, the memory that narrow codes save is worth the time that making them takes. */
const LARGE = 1_500_000;

/** The values at these places. */
function gather<T extends Float64Array | Codes | Int32Array>(values: T, events: Uint32Array): T {
  const into = new (values.constructor as new (length: number) => T)(events.length);
  for (let i = 0; i < events.length; i++) into[i] = values[events[i]!]!;
  return into;
}

/** Events are numbered from 0 in the order of the trail, which is not always the order of time. Columns are read-only. */
export class Table {
  readonly size: number;
  readonly badLines: number;
  readonly #source: TableSource;
  readonly #computed = new Map<string, unknown>();

  constructor(source: TableSource) {
    this.#source = source;
    this.size = source.size;
    this.badLines = source.badLines;
  }

  #once<T>(name: string, compute: () => T): T {
    return (this.#computed.get(name) ?? this.#computed.set(name, compute()).get(name)) as T;
  }

  /** NaN is unknown. Tokens and cost are present only where they count, so a plain sum is right. */
  numbers(field: NumberField): Float64Array {
    return this.#once(field, () => this.#source.numbers(field));
  }

  /** `words` may hold words that no event of this table uses. */
  words(field: WordField): Words {
    return this.#once(field, () => unpacked(this.lazyWords(field)));
  }

  /** Much cheaper than `words` for free text such as `summary`. */
  lazyWords(field: WordField): LazyWords {
    return this.#once(`lazy ${field}`, () => {
      const { codes, words } = this.#source.words(field);
      return { codes: this.size > LARGE ? narrowed(codes, words.length) : codes, words };
    });
  }

  /** Each event's parent in this table, or -1. A faulty source can make a cycle. */
  parents(): Int32Array {
    return this.#once('parents', () => this.#source.parents());
  }

  /** The event that has, or had merged into it, a row with this id; or -1. */
  find(id: string): number {
    return this.#source.find(id);
  }

  exposedLines(): number {
    return this.#source.exposedLines?.() ?? 0;
  }

  isErased(id: string): boolean {
    return this.#source.isErased?.(id) ?? false;
  }

  id(event: number): string {
    return this.#source.id(event);
  }

  /** One event whole. It loads text for the event's own segment only, so a few cost little in a large table. */
  event(event: number): ShownEvent {
    return this.#source.event(event);
  }

  /** A new mask with 1 for each event whose word passes. `test` runs once a word; an absent value is ''. */
  where(field: WordField, test: (word: string) => boolean): Uint8Array {
    const { codes, words } = this.words(field);
    const passes = Uint8Array.from(words, (word) => +test(word));
    const mask = new Uint8Array(this.size);
    if (passes.includes(1)) for (let i = 0; i < mask.length; i++) mask[i] = passes[codes[i]!]!;
    return mask;
  }

  wouldBlock(): Uint8Array {
    return this.#once('wouldBlock', () => WOULD_BLOCK.map(([field, test]) => this.where(field, test)).reduce(both));
  }

  /** The events' numbers, oldest first. Ties keep the trail's order. */
  byTime(): Uint32Array {
    return this.#once('byTime', () => {
      const times = this.numbers('ts');
      // An array's sort makes use of the runs that are already in order; a typed array's does not.
      const events = new Array<number>(this.size);
      for (let i = 0; i < events.length; i++) events[i] = i;
      return new Uint32Array(events.sort((a, b) => times[a]! - times[b]!));
    });
  }

  /** The numbers of the events that pass. */
  indices(test: (event: number) => unknown): Uint32Array {
    const events = new Uint32Array(this.size);
    let count = 0;
    for (let event = 0; event < this.size; event++) if (test(event)) events[count++] = event;
    return events.slice(0, count);
  }

  /** The events that pass, as a table of their own. */
  filter(test: (event: number) => unknown): Table {
    const events = this.indices(test);
    return events.length === this.size ? this : this.select(events);
  }

  /** These events, in this order, as a table of their own. */
  select(events: Uint32Array): Table {
    const size = events.length;
    let places: Int32Array | undefined;
    const placeOf = (event: number) => {
      if (!places) {
        places = new Int32Array(this.size).fill(-1);
        for (let i = 0; i < size; i++) places[events[i]!] = i;
      }
      return event < 0 ? -1 : places[event]!;
    };
    return new Table({
      size,
      badLines: this.badLines,
      numbers: (field) => gather(this.numbers(field), events),
      words: (field) => ({
        codes: gather(this.lazyWords(field).codes, events),
        words: this.lazyWords(field).words,
      }),
      parents: () => gather(this.parents(), events).map(placeOf),
      find: (id) => placeOf(this.find(id)),
      isErased: (id) => this.isErased(id),
      id: (event) => this.id(events[event]!),
      event: (event) => this.event(events[event]!),
    });
  }
}
