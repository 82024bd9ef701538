// Events as Parquet, with one fixed schema, so that files of any day and machine can be read together.
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import { type BasicType, ByteWriter, ParquetWriter, schemaFromColumnData } from 'hyparquet-writer';
import { isNumberField } from '../trail/fields.ts';
import type { ShownEvent } from '../trail/table.ts';
import { COLUMNS, cellOf, isMark } from './rows.ts';

const GROUP_ROWS = 50_000;

function typeOf(column: keyof ShownEvent): BasicType {
  if (column === 'ts') return 'TIMESTAMP';
  if (column === 'chainVerified' || isMark(column)) return 'BOOLEAN';
  if (column === 'v' || column.endsWith('Tokens')) return 'INT64';
  return isNumberField(column) ? 'DOUBLE' : 'STRING';
}

const emptyColumns = () => COLUMNS.map((name) => ({ name, type: typeOf(name), data: [] as unknown[] }));

function typed(cell: ReturnType<typeof cellOf>, type: BasicType): unknown {
  if (cell === undefined || cell === null) return null;
  return type === 'TIMESTAMP' ? new Date(String(cell)) : type === 'INT64' ? BigInt(Math.round(Number(cell))) : cell;
}

export function toParquet(batches: Iterable<ShownEvent[]>): Uint8Array {
  const writer = new ByteWriter();
  let columnData = emptyColumns();
  const file = new ParquetWriter({ writer, schema: schemaFromColumnData({ columnData }) });
  function flush(): void {
    if (columnData[0]!.data.length) file.write({ columnData, rowGroupSize: GROUP_ROWS });
    columnData = emptyColumns();
  }
  for (const events of batches) {
    for (const event of events) {
      for (const { name, type, data } of columnData) data.push(typed(cellOf(event, name), type));
      if (columnData[0]!.data.length === GROUP_ROWS) flush();
    }
  }
  flush();
  file.finish();
  return writer.getBytes();
}

/** Reads back a file that `toParquet` wrote. */
export async function fromParquet(path: string): Promise<ShownEvent[]> {
  const rows = await parquetReadObjects({ file: await asyncBufferFromFile(path) });
  return rows.map((row) => {
    const cells = Object.entries(row).filter(([, cell]) => cell !== null);
    const event = Object.fromEntries(
      cells.map(([name, cell]) => [name, typeof cell === 'bigint' ? Number(cell) : cell]),
    );
    return { ...event, ts: row.ts.toISOString(), flags: row.flags?.split(' ') } as ShownEvent;
  });
}
