// Arize Phoenix: span dataframes, REST pages, downloads and the `px` command's traces.
import { asList, isObject, type Json } from '../src/event/json.ts';
import type { Importer } from './importer.ts';
import { isFromPhoenix, openSpans } from './traces/span-reader.ts';

const SPAN_ID = 'context.span_id';

/** Turns the layouts of pandas' `to_json` that are not a list of rows into one. */
function asRows(frame: Json): Json {
  const { columns, data, [SPAN_ID]: ids } = frame;
  const toRow = (names: string[], cell: (name: string, column: number) => unknown) =>
    Object.fromEntries(names.map((name, column) => [name, cell(name, column)]));
  if (isObject(ids)) {
    const names = Object.keys(frame);
    return { data: Object.keys(ids).map((row) => toRow(names, (name) => (frame[name] as Json | null)?.[row])) };
  }
  if (Array.isArray(columns) && columns.includes(SPAN_ID))
    return { data: asList(data).map((cells) => toRow(columns, (_, column) => asList(cells)[column])) };
  for (const label in frame) {
    const first = frame[label];
    return isObject(first) && SPAN_ID in first ? { data: Object.values(frame) } : frame;
  }
  return frame;
}

export default {
  id: 'phoenix',
  isExport: true,
  title: 'a Phoenix export',
  advice: "Export spans, not a dataset: download them from the project's page, or save `get_spans_dataframe()`.",
  envelopes: ['data', 'spans', 'resource_spans'],
  recognises: (record) => isFromPhoenix(asRows(record)),
  standsAlone: () => true,
  open(input) {
    const spans = openSpans(input);
    return { ...spans, read: (record) => spans.read(asRows(record)) };
  },
} satisfies Importer;
