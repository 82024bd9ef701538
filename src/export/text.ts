import { toCsv } from '../text/csv.ts';
import type { ShownEvent } from '../trail/table.ts';
import { COLUMNS, cellsOf } from './rows.ts';

export function* jsonLines(batches: Iterable<object[]>): Generator<string> {
  for (const batch of batches) yield batch.map((value) => `${JSON.stringify(value)}\n`).join('');
}

export function* csvLines(batches: Iterable<ShownEvent[]>): Generator<string> {
  yield toCsv([COLUMNS]);
  for (const events of batches) yield toCsv(events.map(cellsOf));
}
