// Decides whose tokens count, and what they cost.
import { ROLLUP_FLAG } from '../event/event.ts';
import type { PriceList, Pricer } from '../prices/prices.ts';
import type { Table } from './table.ts';
import type { Words } from './words.ts';

/** Turns each model call that only wraps another, with no tool call between them, into a span. */
export function demoteWrappers({ codes, words }: Words, parents: () => Int32Array): Words {
  const llm = words.indexOf('llm');
  if (llm < 0) return { codes, words };
  const tool = words.indexOf('tool');
  const span = words.includes('span') ? words.indexOf('span') : words.push('span') - 1;
  const parent = parents();
  const kinds = codes.slice();
  // Each ancestor is climbed past once, which also ends a cycle.
  const climbed = new Uint8Array(codes.length);
  for (let event = 0; event < codes.length; event++) {
    if (codes[event] !== llm) continue;
    for (let up = parent[event]!; up >= 0 && up !== event && !climbed[up] && codes[up] !== tool; up = parent[up]!) {
      climbed[up] = 1;
      if (codes[up] === llm) kinds[up] = span;
    }
  }
  return { codes: kinds, words };
}

/** 1 for the events whose usage counts: model calls, live calls whose host reported usage, and childless roll-ups. */
export function countedUsage(table: Table): Uint8Array {
  const counted = table.where('kind', (kind) => kind === 'llm');
  const live = table.where('host', (host) => host !== 'import');
  const rollup = table.where('flags', (flags) => flags.includes(ROLLUP_FLAG));
  if (rollup.includes(1)) for (const parent of table.parents()) if (parent >= 0) rollup[parent] = 0;
  for (let event = 0; event < counted.length; event++) counted[event]! |= live[event]! | rollup[event]!;
  return counted;
}

/** Fills in a list price wherever the source gave no cost. With no tokens or no known price, the cost stays unknown. */
export function addListPrices(costs: Float64Array, table: Table, prices: PriceList): Float64Array {
  const input = table.numbers('inputTokens');
  const output = table.numbers('outputTokens');
  const read = table.numbers('cacheReadTokens');
  const write = table.numbers('cacheWriteTokens');
  const write1h = table.numbers('cacheWrite1hTokens');
  const searches = table.numbers('webSearches');
  const times = table.numbers('ts');
  const pricerOf = pricersOf(table, prices);
  for (let i = 0; i < costs.length; i++) {
    if (!(input[i]! > 0 || output[i]! > 0) || costs[i]! >= 0) continue;
    const price = pricerOf(i);
    if (!price) continue;
    costs[i] = price(
      times[i]!,
      input[i] || 0,
      output[i] || 0,
      read[i] || 0,
      write[i] || 0,
      write1h[i] || 0,
      searches[i] || 0,
    );
  }
  return costs;
}

/** Gives an event's pricer. The list is asked once for each model, provider, tier and region that occur together. */
function pricersOf(table: Table, prices: PriceList): (event: number) => Pricer | null {
  const [models, providers] = [table.words('model'), table.words('provider')];
  const [tiers, regions] = [table.words('tier'), table.words('region')];
  const known = models.words.map(() => new Map<number, Pricer | null>());
  return (event) => {
    const model = models.codes[event]!;
    const provider = providers.codes[event]!;
    const tier = tiers.codes[event]!;
    const region = regions.codes[event]!;
    const terms = (provider * tiers.words.length + tier) * regions.words.length + region;
    let pricer = known[model]!.get(terms);
    if (pricer === undefined) {
      pricer =
        prices(models.words[model]!, providers.words[provider]!, tiers.words[tier], regions.words[region]) ?? null;
      known[model]!.set(terms, pricer);
    }
    return pricer;
  };
}
