// The one search behind `kya search`, `receipt --q` and the page. It touches no Node API.
import { bm25 } from './bm25.ts';
import type { SearchColumns } from './columns.ts';
import type { Query } from './query.ts';
import { EXACT_SHIFT, scanConcepts, scanFilters } from './scan.ts';

/** How many candidates BM25 orders. The rest follow by the words that they have, newest first. */
const RANKED = 600;
/** Against a similarity from 0 to 1, what the best match by words is worth. */
const LEXICAL_SHARE = 0.4;

export interface SearchOptions {
  /** Only events with a 1 here. */
  within?: Uint8Array;
  /** Events that are close in meaning, with their similarity. */
  similar?: Map<number, number>;
}

export interface Matches {
  /** Best first. */
  events: Uint32Array;
  /** No event has every word of the query, so these have some. */
  partial: boolean;
}

/** An event's id finds that event. */
export function foundById(events: { find(id: string): number }, query: string): Matches | undefined {
  const event = events.find(query.trim());
  return event < 0 ? undefined : { events: Uint32Array.of(event), partial: false };
}

/** The passing events by their mask, and each concept's inverse document frequency. */
function gatherMatches(masks: Uint32Array, passes: Uint8Array, concepts: number) {
  const byMask = new Map<number, number[]>();
  for (let event = masks.length - 1; event >= 0; event--) {
    const mask = masks[event]!;
    if (!passes[event] || (concepts && !mask)) continue;
    if (byMask.has(mask)) byMask.get(mask)!.push(event);
    else byMask.set(mask, [event]);
  }
  const rarity = Array.from({ length: concepts }, (_, i) => {
    const having = [...byMask].reduce((sum, [mask, events]) => sum + ((mask >> i) & 1) * events.length, 0);
    return Math.log(1 + (masks.length - having + 0.5) / (having + 0.5));
  });
  return { groups: [...byMask], rarity };
}

export function search(columns: SearchColumns, query: Query, { within, similar }: SearchOptions = {}): Matches {
  const { concepts, filters } = query;
  if (concepts.length + filters.length === 0) return { events: new Uint32Array(), partial: false };
  const passes = scanFilters(columns, filters, within);
  const { groups, rarity } = gatherMatches(scanConcepts(columns, concepts), passes, concepts.length);
  const all = (1 << concepts.length) - 1;
  const whole = groups.filter(([mask]) => (mask & all) === all);

  const times = columns.numbers('ts');
  const newestFirst = (a: number, b: number) => times[b]! - times[a]! || b - a;
  const promise = (mask: number) =>
    rarity.reduce((sum, idf, i) => sum + idf * (((mask >> i) & 1) + ((mask >> (i + EXACT_SHIFT)) & 1)), 0);
  const ordered = (whole.length ? whole : groups).sort((a, b) => promise(b[0]) - promise(a[0]));
  const lexical = ([] as number[]).concat(...ordered.map(([, events]) => events.sort(newestFirst)));
  if (concepts.length === 0) return { events: Uint32Array.from(lexical), partial: false };

  const near = [...(similar?.keys() ?? [])].filter((event) => passes[event]);
  const candidates = [...new Set([...lexical.slice(0, RANKED), ...near])];
  const byWords = bm25(columns, candidates, concepts, rarity);
  const top = byWords.reduce((a, b) => Math.max(a, b), 0) || 1;
  const scores = new Map(
    candidates.map((event, i) => [event, (LEXICAL_SHARE * byWords[i]!) / top + (similar?.get(event) ?? 0)]),
  );
  const ranked = candidates.sort((a, b) => scores.get(b)! - scores.get(a)! || newestFirst(a, b));
  const rest = lexical.slice(RANKED).filter((event) => !similar?.has(event));
  return { events: new Uint32Array(ranked.concat(rest)), partial: whole.length === 0 && lexical.length > 0 };
}
