// Finds a model in the price table that scripts/price-table.js makes at build time.
import type { MatchLogic } from '@pydantic/genai-prices';
import table from '../../catalog/prices.json?prices';
import { DAY_MS } from '../event/time.ts';

/** One price, or a base price and those for prompts of more than `start` tokens. */
export type Rate = number | { base: number; tiers: { start: number; price: number }[] };

/** Dollars per million tokens, and per thousand `requests` and `webSearches`. */
export type Rates = Partial<
  Record<'input' | 'output' | 'cacheRead' | 'cacheWrite' | 'cacheWrite1h' | 'requests' | 'webSearches', Rate>
>;

export interface Period {
  /** Epoch milliseconds from which these prices hold. */
  since?: number;
  /** The part of each day in which they hold, in milliseconds from midnight UTC. It may run past midnight. */
  hours?: [number, number];
  rates: Rates;
  tiers?: [string, Rates][];
}

export interface Model {
  match: MatchLogic;
  periods: Period[];
  /** What confining a call to a region multiplies its token rates by. */
  regions?: [string, number][];
}

export interface Provider {
  id: string;
  providerMatch?: MatchLogic;
  modelMatch?: MatchLogic;
  /** Providers whose models this one sells at their prices. */
  fallbacks?: string[];
  /** JSON text, so that a command parses only the providers that it meets. */
  models: string;
}

/** `text` and the table's patterns are in lower case. */
function matches(logic: MatchLogic | undefined, text: string): boolean {
  if (!logic) return false;
  if ('or' in logic) return logic.or.some((part) => matches(part, text));
  if ('and' in logic) return logic.and.every((part) => matches(part, text));
  if ('equals' in logic) return text === logic.equals;
  if ('starts_with' in logic) return text.startsWith(logic.starts_with);
  if ('ends_with' in logic) return text.endsWith(logic.ends_with);
  return 'contains' in logic ? text.includes(logic.contains) : new RegExp(logic.regex).test(text);
}

const providerNamed = (name: string) =>
  table.providers.find(({ id }) => id === name) ??
  table.providers.find(({ providerMatch }) => matches(providerMatch, name));

const makerOf = (model: string) => table.providers.find(({ modelMatch }) => matches(modelMatch, model));

const parsed = new Map<Provider, Model[]>();

function ownModel(provider: Provider, name: string): Model | undefined {
  if (!parsed.has(provider)) parsed.set(provider, JSON.parse(provider.models));
  return parsed.get(provider)!.find(({ match }) => matches(match, name));
}

function soldBy(provider: Provider, name: string): Model | undefined {
  for (const spelling of new Set([name, name.replace(/-(20\d\d)(\d\d)(\d\d)(?=[-:]|$)/, '-$1-$2-$3')])) {
    for (const id of [provider.id, ...(provider.fallbacks ?? [])]) {
      const model = ownModel(providerNamed(id)!, spelling);
      if (model) return model;
    }
  }
  return undefined;
}

const BEDROCK_ID = /^(?:[a-z-]+\.)?(?:anthropic|amazon|meta|mistral)\./;

/** Asks the most specific seller first. Gateways put the provider in the name: `openai/gpt-4o`. */
export function findModel(name: string, provider: string): Model | undefined {
  const slash = name.indexOf('/');
  const last = name.slice(name.lastIndexOf('/') + 1);
  const asked: [Provider | undefined | false, string][] = [
    [providerNamed(provider.toLowerCase().split('.')[0]!.trim()), name],
    [makerOf(name), name],
    [slash > 0 && providerNamed(name.slice(0, slash)), name.slice(slash + 1)],
    [makerOf(last), last],
    [BEDROCK_ID.test(last) && providerNamed('aws'), last],
    [slash > 0 && providerNamed('openrouter'), name],
  ];
  for (const [seller, spelling] of asked) {
    const model = seller && soldBy(seller, spelling);
    if (model) return model;
  }
  return undefined;
}

function holds({ since, hours }: Period, time: number): boolean {
  if (!hours) return since === undefined || time >= since;
  const clock = time % DAY_MS;
  return hours[1] < hours[0] ? clock >= hours[0] || clock < hours[1] : clock >= hours[0] && clock < hours[1];
}

/** The index of the last period that holds at this time, or else of the first. */
export function periodAt(periods: Period[], time: number): number {
  let index = periods.length - 1;
  while (index > 0 && !holds(periods[index]!, time)) index--;
  return index;
}
