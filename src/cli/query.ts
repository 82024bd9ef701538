// Runs a query for `kya search` and `receipt --q`, by meaning too where that is installed.
import { messageOf } from '../errors.ts';
import { columnsOf } from '../search/columns.ts';
import { parseQuery } from '../search/query.ts';
import { foundById, type Matches, search } from '../search/search.ts';
import { openSimilarity } from '../search/semantic/similar.ts';
import type { Table } from '../trail/table.ts';
import { warn } from './output.ts';
import { progressLine } from './progress.ts';

async function similarTo(table: Table, text: string): Promise<Map<number, number> | undefined> {
  const progress = progressLine('Indexing new events');
  try {
    return await (await openSimilarity())?.(columnsOf(table), text, progress.update).finally(progress.clear);
  } catch (error) {
    warn(
      `Searching by words only, as the model failed: ${messageOf(error).split('\n')[0]}\nkya semantic install repairs it.`,
    );
    return undefined;
  }
}

export async function runQuery(table: Table, text: string): Promise<Matches & { semantic: boolean }> {
  const byId = foundById(table, text);
  if (byId) return { ...byId, semantic: false };
  const query = parseQuery(text);
  const similar = query.concepts.length ? await similarTo(table, query.text) : undefined;
  return { ...search(columnsOf(table), query, { similar }), semantic: Boolean(similar) };
}
