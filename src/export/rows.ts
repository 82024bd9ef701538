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

const BATCH_EVENTS = 250;
const STRETCH_EVENTS = 50_000;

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

/** The table's events, oldest first, a few at a time. Each stretch is read in the trail's order, which is far quicker. */
export function* batchesOf(table: Table, shape = (event: ShownEvent) => event): Generator<ShownEvent[]> {
  const order = table.byTime();
  for (let start = 0; start < order.length; start += STRETCH_EVENTS) {
    const stretch = order.subarray(start, start + STRETCH_EVENTS);
    const events = new Array<ShownEvent>(stretch.length);
    for (const place of [...stretch.keys()].sort((a, b) => stretch[a]! - stretch[b]!)) {
      events[place] = shape(Object.assign(table.event(stretch[place]!), { masking: MASKING_VERSION }));
    }
    for (let at = 0; at < events.length; at += BATCH_EVENTS) yield events.slice(at, at + BATCH_EVENTS);
  }
}

/** One cell of a CSV or Parquet row. */
export const cellOf = (event: ShownEvent, column: keyof ShownEvent) =>
  isList(column)
    ? event[column]?.join(LIST_SEPARATORS[column])
    : isMark(column)
      ? event[column] === true
      : event[column];
