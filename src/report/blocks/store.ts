// A page's events as a Table. It has no columns of free text, which is unpacked only for the events that are shown.
import { isList, LIST_SEPARATORS } from '../../event/event.ts';
import { type ShownEvent, Table } from '../../trail/table.ts';
import { allEvents } from '../view/filter.ts';
import {
  CODED_FIELDS,
  EVENTS_PER_TEXT_BLOCK,
  type Manifest,
  SCALED_FIELDS,
  TEXT_FIELDS,
  type TextBlock,
  type TextField,
} from './format.ts';
import { type BlockSource, type PageColumns, readColumns, readJsonBlock } from './read.ts';

/** How many events a live page can add, and how many of its newest it can replace, before it must load afresh. */
const LIVE_ROOM = 50_000;

const blockOf = (event: number) => Math.floor(event / EVENTS_PER_TEXT_BLOCK);

const wordOf = (event: ShownEvent, field: TextField | (typeof CODED_FIELDS)[number]): string =>
  (isList(field) ? event[field]?.join(LIST_SEPARATORS[field]) : event[field]) ?? '';

export class Store {
  /** Replaced by each `upsert`. */
  table: Table;
  readonly #columns: PageColumns;
  readonly #text = new Map<number, TextBlock>();
  readonly #live = new Map<number, ShownEvent>();
  #recent?: Map<string, number>;

  static async open(source: BlockSource, manifest: Manifest): Promise<Store> {
    return new Store(source, manifest, await readColumns(source, manifest, manifest.size + LIVE_ROOM));
  }

  private constructor(
    readonly source: BlockSource,
    readonly manifest: Manifest,
    columns: PageColumns,
  ) {
    this.#columns = columns;
    this.table = this.#view();
  }

  /** Makes the text of these events readable through `table`. */
  async loadText(events: Iterable<number>): Promise<void> {
    const blocks = new Set<number>();
    for (const event of events) if (event < this.manifest.size) blocks.add(blockOf(event));
    const missing = [...blocks].filter((block) => !this.#text.has(block));
    await Promise.all(
      missing.map(async (block) => this.#text.set(block, await readJsonBlock(this.source, `text:${block}`))),
    );
  }

  /** A page's own events come in order, but one that is added later may be of any age. */
  newestFirst(): Uint32Array {
    const [events, times] = [allEvents(this.table), this.table.numbers('ts')];
    const oldestAdded = times.subarray(this.manifest.size).reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
    let inOrder = this.manifest.size;
    while (inOrder > 0 && times[inOrder - 1]! > oldestAdded) inOrder--;
    const rest = [...events.subarray(inOrder)].sort((a, b) => times[a]! - times[b]!);
    events.set(rest, inOrder);
    return events.reverse();
  }

  /** Adds events, or replaces those that it has. */
  upsert(events: ShownEvent[]): void {
    const { ids, parents, numbers, words } = this.#columns;
    const first = Math.max(ids.length - LIVE_ROOM, 0);
    this.#recent ??= new Map(ids.slice(first).map((id, i) => [id, first + i]));
    for (const event of events) {
      if (ids.length === parents.length) break;
      const index = this.#recent.get(event.id) ?? ids.push(event.id) - 1;
      this.#recent.set(event.id, index);
      this.#live.set(index, event);
      parents[index] = this.#recent.get(event.parentId ?? '') ?? parents[index]!;
      numbers.get('ts')![index] = Date.parse(event.ts);
      for (const field of SCALED_FIELDS) numbers.get(field)![index] = Number(event[field]);
      for (const field of CODED_FIELDS) {
        const column = words.get(field)!;
        const word = wordOf(event, field);
        const code = word ? column.words.lastIndexOf(word) : 0;
        column.codes[index] = code < 0 ? column.words.push(word) - 1 : code;
      }
    }
    this.table = this.#view();
  }

  #textAt(field: TextField, event: number): string | undefined {
    const live = this.#live.get(event);
    return live ? wordOf(live, field) : this.#text.get(blockOf(event))?.[field]?.[event % EVENTS_PER_TEXT_BLOCK];
  }

  #event(index: number): ShownEvent {
    const { ids, numbers, words } = this.#columns;
    const known = [
      ...CODED_FIELDS.map((field) => [field, words.get(field)!.words[words.get(field)!.codes[index]!]] as const),
      ...TEXT_FIELDS.map((field) => [field, this.#textAt(field, index)] as const),
      ...SCALED_FIELDS.map((field) => [field, numbers.get(field)![index]] as const),
    ].filter(([, value]) => value || value === 0);
    const { chainVerified, ...fields } = Object.fromEntries(
      known.map(([field, value]) => [field, isList(field) ? String(value).split(LIST_SEPARATORS[field]) : value]),
    );
    return {
      ...fields,
      id: ids[index],
      ts: new Date(numbers.get('ts')![index]!).toISOString(),
      chainVerified: chainVerified === undefined ? undefined : chainVerified === 1,
    } as ShownEvent;
  }

  #view(): Table {
    const { ids, parents, numbers, words } = this.#columns;
    const size = ids.length;
    return new Table({
      size,
      badLines: 0,
      numbers: (field) => numbers.get(field)!.subarray(0, size),
      words: (field) => {
        const column = words.get(field)!;
        return { codes: column.codes.subarray(0, size), words: column.words };
      },
      parents: () => parents.subarray(0, size),
      find: (id) => ids.lastIndexOf(id),
      id: (event) => ids[event]!,
      event: (event) => this.#event(event),
    });
  }
}
