// Events as they leave kya: merged, priced, and without the keyed hashes.
import { sessionHash } from '../event/ids.ts';
import { FIELDS } from '../trail/fields.ts';
import type { ShownEvent, Table } from '../trail/table.ts';

/** What an event shows besides the trail's fields. Each is true or absent. */
const MARKS = ['wouldBlock', 'costEstimated'];

export const isMark = (column: string): boolean => MARKS.includes(column);

export const COLUMNS = [
  'v',
  ...FIELDS.filter((field) => !field.endsWith('Hash') && field !== 'outputScanned'),
  ...MARKS,
] as (keyof ShownEvent)[];

/** Few enough to be collected young. */
const BATCH_EVENTS = 250;

/** Keeps counts, times and the names of tools, models, rules, agents and projects. A step's name may be any text. */
export const minimal =
  (hashKey: string) =>
  (event: ShownEvent): ShownEvent => ({
    ...event,
    sessionId: event.sessionId && sessionHash(hashKey, event.sessionId),
    toolId: event.kind === 'tool' ? event.toolId : undefined,
    traceId: undefined,
    decidedBy: undefined,
    summary: undefined,
    preview: undefined,
    error: undefined,
  });

/** The table's events, oldest first, a few at a time. */
export function* batchesOf(table: Table, shape = (event: ShownEvent) => event): Generator<ShownEvent[]> {
  const order = table.byTime();
  for (let at = 0; at < order.length; at += BATCH_EVENTS) {
    yield Array.from(order.subarray(at, at + BATCH_EVENTS), (event) => shape(table.event(event)));
  }
}

/** One cell of a CSV or Parquet row. */
export const cellOf = (event: ShownEvent, column: keyof ShownEvent) =>
  column === 'flags' ? event.flags?.join(' ') : isMark(column) ? event[column] === true : event[column];
