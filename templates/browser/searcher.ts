// The search worker. It unpacks the page's text and searches it, so that neither holds up the page.
import { readText } from '../../src/report/blocks/read.ts';
import type { SearchColumns } from '../../src/search/columns.ts';
import { parseQuery } from '../../src/search/query.ts';
import { type Matches, search } from '../../src/search/search.ts';
import type { Words } from '../../src/trail/table.ts';

/** The columns that the page has unpacked already. */
export type Coded = { times: Float64Array; words: [field: string, column: Words][] };
/** The text comes first, and the coded columns before the first query. */
export type Request = { blocks: Map<string, string>; size: number } | Coded | { query: string };
export type Reply = { query: string; matches: Matches };

let text: Promise<Coded['words']>;
let columns: Promise<SearchColumns>;
let latest = '';

async function join({ times, words }: Coded): Promise<SearchColumns> {
  const all = new Map([...words, ...(await text)]);
  return { size: times.length, words: (field) => all.get(field)!, numbers: () => times };
}

async function answer(query: string): Promise<void> {
  latest = query;
  const events = await columns;
  // Lets queries that are already waiting arrive, so that only the last one typed is run.
  await new Promise((resume) => setTimeout(resume));
  if (query === latest) postMessage({ query, matches: search(events, parseQuery(query)) } satisfies Reply);
}

addEventListener('message', ({ data }: MessageEvent<Request>) => {
  if ('query' in data) answer(data.query);
  else if ('times' in data) columns = join(data);
  else text = readText((name) => data.blocks.get(name)!, data.size, ['summary', 'error']);
});
