// Events as Parquet, with one fixed schema, so that files of any day and machine can be read together.
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import { type BasicType, ByteWriter, ParquetWriter, schemaFromColumnData } from 'hyparquet-writer';
import { isList, LIST_SEPARATORS } from '../event/event.ts';
import { timeOf } from '../event/time.ts';
import { FREE_TEXT, isNumberField, type WordField } from '../trail/fields.ts';
import type { ShownEvent } from '../trail/table.ts';
import { COLUMNS, cellsOf, isMark } from './rows.ts';

const GROUP_ROWS = 20_000;

function typeOf(column: keyof ShownEvent): BasicType {
  if (column === 'ts') return 'TIMESTAMP';
  if (column === 'chainVerified' || isMark(column)) return 'BOOLEAN';
  if (column === 'v' || column === 'masking' || column.endsWith('Tokens')) return 'INT64';
  return isNumberField(column) ? 'DOUBLE' : 'STRING';
}

function typed(cell: unknown, type: BasicType): unknown {
  if (cell === null) return null;
  return type === 'TIMESTAMP'
    ? new Date(timeOf(String(cell)))
    : type === 'INT64'
      ? BigInt(Math.round(Number(cell)))
      : cell;
}

const columnsOf = (rows: unknown[][]) =>
  COLUMNS.map((name, place) => {
    const type = typeOf(name);
    // Nobody looks for a range of free text.
    const statistics = !FREE_TEXT.has(name as WordField);
    return { name, type, statistics, data: rows.map((cells) => typed(cells[place], type)) };
  });

/** The file, a row group at a time. */
export function* toParquet(batches: Iterable<ShownEvent[]>): Generator<Uint8Array> {
  const writer = new ByteWriter();
  const file = new ParquetWriter({ writer, schema: schemaFromColumnData({ columnData: columnsOf([]) }) });
  function written(): Uint8Array {
    const bytes = writer.getBytes().slice();
    writer.index = 0;
    return bytes;
  }
  const group: unknown[][] = [];
  const flush = () => file.write({ columnData: columnsOf(group.splice(0)), rowGroupSize: GROUP_ROWS });
  for (const events of batches) {
    for (const event of events) {
      if (group.push(cellsOf(event)) < GROUP_ROWS) continue;
      flush();
      yield written();
    }
  }
  if (group.length) flush();
  file.finish();
  yield written();
}

/** Reads back a file that `toParquet` wrote. */
export async function fromParquet(path: string): Promise<ShownEvent[]> {
  const rows = await parquetReadObjects({ file: await asyncBufferFromFile(path) });
  return rows.map((row) => {
    const cells = Object.entries(row).filter(([, cell]) => cell !== null);
    const event = Object.fromEntries(
      cells.map(([name, cell]) => [
        name,
        typeof cell === 'bigint' ? Number(cell) : isList(name) ? cell.split(LIST_SEPARATORS[name]) : cell,
      ]),
    );
    return { ...event, ts: row.ts.toISOString() } as ShownEvent;
  });
}
