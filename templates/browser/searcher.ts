// The search worker. It unpacks the page's text and searches it, so that neither holds up the page.
import { readText } from '../../src/report/blocks/read.ts';
import type { SearchColumns } from '../../src/search/columns.ts';
import { parseQuery } from '../../src/search/query.ts';
import { type Matches, search } from '../../src/search/search.ts';
import type { Words } from '../../src/trail/table.ts';

/** The text comes first, then the columns that the page has unpacked already, then the times, then queries. */
export type Request =
  | { blocks: Map<string, string>; size: number }
  | { field: string; column: Words }
  | { times: Float64Array }
  | { query: string };
export type Reply = { query: string; matches: Matches };

const words = new Map<string, Words>();
let text: ReturnType<typeof readText>;
let columns: Promise<SearchColumns>;
let latest = '';

async function join(times: Float64Array): Promise<SearchColumns> {
  for (const [field, column] of await text) words.set(field, column);
  return { size: times.length, words: (field) => words.get(field)!, numbers: () => times };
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
  else if ('field' in data) words.set(data.field, data.column);
  else if ('times' in data) columns = join(data.times);
  else text = readText((name) => data.blocks.get(name)!, data.size, ['summary', 'files', 'hosts', 'error']);
});
