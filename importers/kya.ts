// Another machine's trail, or what `kya export` wrote. Rows keep their ids, device and verdicts.
import { FORMAT_VERSION, isList, isTombstone, LIST_SEPARATORS, TOKEN_FIELDS } from '../src/event/event.ts';
import { type Json, unwrapJson } from '../src/event/json.ts';
import schema from '../src/event/schema.ts';
import { isEvent } from '../src/event/validate.ts';
import type { Importer } from './importer.ts';
import { Ambiguous, required, toNumber, toTime } from './values.ts';

const NEEDED = schema.required.filter((field) => field !== 'v');

/** CSV and Parquet cells, by the type that the schema gives their field. */
const FROM_CELL: Record<string, (cell: unknown, field?: string) => unknown> = {
  // An export puts an apostrophe before text that a spreadsheet would run as a formula.
  string: (cell) => String(cell).replace(/^'(?=\s*[=+\-@\t\r])/, ''),
  number: toNumber,
  boolean: (cell) => /^(?:true|1)$/i.test(String(cell).trim()),
  array(cell, field = '') {
    const list = Array.isArray(cell) ? cell : unwrapJson(FROM_CELL.string!(cell));
    const separator = isList(field) && LIST_SEPARATORS[field] === '\n' ? /[\r\n]+/ : /\s+/;
    return typeof list === 'string' ? list.split(separator).filter(Boolean) : list;
  },
};

/** A spreadsheet or a database may have respelled `inputTokens` as `Input Tokens` or `input_tokens`. */
const plain = (name: string) => name.toLowerCase().replace(/[\s_-]/g, '');
const PROPERTIES = new Map(Object.entries(schema.properties).map((entry) => [plain(entry[0]), entry]));

function fromTable(record: Json): Json {
  const row: Json = { v: toNumber(record.v) ?? FORMAT_VERSION };
  if (row.v !== FORMAT_VERSION) throw new Error(`format version ${row.v} needs a newer kya`);
  for (const [name, cell] of Object.entries(record)) {
    const [field = '', property = {}] = PROPERTIES.get(plain(name)) ?? [];
    if (!('type' in property) || !String(cell ?? '').trim()) continue;
    // Only a preview may start or end with white space.
    const trimmed = typeof cell === 'string' && field !== 'preview' ? cell.trim() : cell;
    row[field] = FROM_CELL[property.type as string]!(trimmed, field);
    if ('enum' in property && !(property.enum as unknown[]).includes(row[field]))
      throw new Error(`unknown ${field} "${row[field]}"`);
  }
  for (const field of NEEDED) required(row[field], field);
  for (const field of TOKEN_FIELDS) {
    if (Number(row[field]) % 1)
      throw new Ambiguous(`${field} is ${row[field]}; save counts with no thousands separator`);
  }
  row.ts = new Date(required(toTime(record.ts), 'ts')).toISOString();
  return row;
}

/** An export's estimate must not come back as the source's own figure, which no price could change. */
const isEstimated = (record: Json) =>
  Object.keys(record).some((name) => plain(name) === 'costestimated' && FROM_CELL.boolean!(record[name]));

export default {
  id: 'kya',
  title: 'a kya trail',
  advice: "Name another machine's ~/.kya/trail.jsonl, or a file that kya export wrote.",
  recognises: (record) => isTombstone(record) || NEEDED.every((field) => field in record),
  standsAlone: () => true,
  open: (input) => ({
    read(record) {
      if (isTombstone(record)) return;
      const row = isEvent(record) ? record : fromTable(record);
      if (!isEvent(row)) throw new Error('a field holds a value that no trail row can have');
      const costUsd = row.costUsd !== undefined && isEstimated(record) ? undefined : row.costUsd;
      // An export does not say when its events were read, but a later export replaces an earlier one.
      const readAt = row.readAt ?? (row.host === 'import' && row.masking ? input.modified : undefined);
      input.emitEvent({ ...row, ...(row.costUsd !== undefined && { costUsd }), readAt });
    },
  }),
} satisfies Importer;
