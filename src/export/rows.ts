// Events as they leave kya: merged, priced, and without the keyed hashes.
import { isList, LIST_SEPARATORS, MASKING_VERSION } from '../event/event.ts';
import { sessionHash } from '../event/ids.ts';
import { FIELDS } from '../trail/fields.ts';
import type { ShownEvent, Table } from '../trail/table.ts';

/** What an event shows besides the trail's fields. Each is true or absent. */
const MARKS = ['wouldBlock', 'costEstimated'];

export const isMark = (column: string): boolean => MARKS.includes(column);

const KEPT_BACK = /Hash$|^(?:outputScanned|readAt|log|asOf|modified)$/;

export const COLUMNS = [
  'v',
  ...FIELDS.filter((field) => !KEPT_BACK.test(field)),
  'masking',
  ...MARKS,
] as (keyof ShownEvent)[];

/** Few enough to be collected young. */
const BATCH_EVENTS = 250;
const STRETCH_EVENTS = 200_000;

/** Keeps counts, times and the names of tools, models, rules, agents and projects. A step's name may be any text. */
export const minimal =
  (hashKey: string) =>
  (event: ShownEvent): ShownEvent => ({
    ...event,
    sessionId: event.sessionId && sessionHash(hashKey, event.sessionId),
    toolId: event.kind === 'tool' ? event.toolId : undefined,
    traceId: undefined,
    decidedBy: undefined,
    repository: undefined,
    folder: undefined,
    remote: undefined,
    branch: undefined,
    summary: undefined,
    files: undefined,
    hosts: undefined,
    preview: undefined,
    error: undefined,
  });

/** Where events wait for their turn: as JSON, outside the heap. */
function waitingRoom() {
  let [bytes, used] = [Buffer.allocUnsafe(1 << 27), 0];
  const [starts, ends] = [new Uint32Array(STRETCH_EVENTS), new Uint32Array(STRETCH_EVENTS)];
  return {
    put(place: number, event: ShownEvent): void {
      const json = JSON.stringify(event);
      if (used + json.length * 3 > bytes.length) bytes = Buffer.concat([bytes], 2 * bytes.length + json.length * 3);
      starts[place] = used;
      used += bytes.write(json, used);
      ends[place] = used;
    },
    get: (place: number): ShownEvent => JSON.parse(bytes.toString('utf8', starts[place], ends[place])),
    clear(): void {
      used = 0;
    },
  };
}

/**
 * The table's events, oldest first, a few at a time. Reading a trail out of its own order would load its text again and
 * again, so each stretch is read in that order first.
 */
export function* batchesOf(table: Table, shape = (event: ShownEvent) => event): Generator<ShownEvent[]> {
  const order = table.byTime();
  const room = waitingRoom();
  for (let start = 0; start < order.length; start += STRETCH_EVENTS) {
    const events = order.subarray(start, start + STRETCH_EVENTS);
    const places = events.map((_, place) => place);
    room.clear();
    for (const place of places.toSorted((a, b) => events[a]! - events[b]!)) {
      room.put(place, shape(Object.assign(table.event(events[place]!), { masking: MASKING_VERSION })));
    }
    for (let at = 0; at < places.length; at += BATCH_EVENTS)
      yield Array.from(places.subarray(at, at + BATCH_EVENTS), room.get);
  }
}

const PLACES = new Map(COLUMNS.map((column, place) => [column as string, place]));
const BLANK_CELLS = COLUMNS.map((column) => (isMark(column) ? false : null));

/** An event as a CSV or Parquet row. */
export function cellsOf(event: ShownEvent): unknown[] {
  const cells: unknown[] = BLANK_CELLS.slice();
  for (const field in event) {
    const [place, value] = [PLACES.get(field), event[field as keyof ShownEvent]];
    if (place === undefined || value === undefined) continue;
    cells[place] = Array.isArray(value) && isList(field) ? value.join(LIST_SEPARATORS[field]) : value;
  }
  return cells;
}
