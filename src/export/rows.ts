// Events as they leave kya: merged, priced, and without the keyed hashes.
import { isList, LIST_SEPARATORS } from '../event/event.ts';
import { sessionHash } from '../event/ids.ts';
import { MASKING_VERSION } from '../event/schema.ts';
import { FIELDS } from '../trail/fields.ts';
import type { ShownEvent, Table } from '../trail/table.ts';

/** What an event shows besides the trail's fields. Each is true or absent. */
const MARKS = ['wouldBlock', 'costEstimated'];

export const isMark = (column: string): boolean => MARKS.includes(column);

const KEPT_BACK = /Hash$|^(?:outputScanned|readAt|log|asOf)$/;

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

/**
 * Events in the order given. Reading a large trail out of its own order would load its text again and again, so each
 * stretch is read in that order and waits as JSON, outside the heap.
 */
function* inStretches(order: Uint32Array, read: (event: number) => ShownEvent): Generator<ShownEvent> {
  let waiting = Buffer.allocUnsafe(1 << 27);
  for (let start = 0; start < order.length; start += STRETCH_EVENTS) {
    const events = order.subarray(start, start + STRETCH_EVENTS);
    const [starts, ends] = [new Uint32Array(events.length), new Uint32Array(events.length)];
    let used = 0;
    for (const place of events.map((_, i) => i).sort((a, b) => events[a]! - events[b]!)) {
      const json = JSON.stringify(read(events[place]!));
      if (used + json.length * 3 > waiting.length)
        waiting = Buffer.concat([waiting], 2 * waiting.length + json.length * 3);
      starts[place] = used;
      used += waiting.write(json, used);
      ends[place] = used;
    }
    for (let place = 0; place < events.length; place++)
      yield JSON.parse(waiting.toString('utf8', starts[place], ends[place]));
  }
}

/** The table's events, oldest first, a few at a time. */
export function* batchesOf(table: Table, shape = (event: ShownEvent) => event): Generator<ShownEvent[]> {
  const read = (event: number) => shape(Object.assign(table.event(event), { masking: MASKING_VERSION }));
  const order = table.byTime();
  const batch: ShownEvent[] = [];
  if (order.length > STRETCH_EVENTS) {
    for (const event of inStretches(order, read)) if (batch.push(event) === BATCH_EVENTS) yield batch.splice(0);
  } else for (const event of order) if (batch.push(read(event)) === BATCH_EVENTS) yield batch.splice(0);
  if (batch.length) yield batch;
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
