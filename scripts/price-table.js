// Makes the table that src/prices/table.ts reads, from genai-prices and the corrections in catalog/prices.json.
import { waitForUpdate } from '@pydantic/genai-prices';

/** The table's data is this package's, so its licence ships with kya. */
export const PRICE_LIBRARY = 'node_modules/@pydantic/genai-prices/package.json';

const TOKEN_RATES = {
  input_mtok: 'input',
  output_mtok: 'output',
  cache_read_mtok: 'cacheRead',
  cache_write_mtok: 'cacheWrite',
  cache_write_1h_mtok: 'cacheWrite1h',
};
const RATES = { ...TOKEN_RATES, requests_kcount: 'requests', web_searches_kcount: 'webSearches' };

const ratesOf = (prices) =>
  Object.fromEntries(Object.entries(RATES).flatMap(([key, name]) => (key in prices ? [[name, prices[key]]] : [])));

const baseOf = (rate) => rate?.base ?? rate;

/** The token rates, each times its factor. `flat` drops the higher rates for long prompts. */
function scaled(rates, factorOf, flat = false) {
  const scale = (rate, factor) =>
    flat || !rate.tiers
      ? baseOf(rate) * factor
      : { base: rate.base * factor, tiers: rate.tiers.map(({ start, price }) => ({ start, price: price * factor })) };
  const names = Object.values(TOKEN_RATES).filter((name) => name in rates);
  return { ...rates, ...Object.fromEntries(names.map((name) => [name, scale(rates[name], factorOf(name))])) };
}

function periodOf({ constraint, prices }) {
  const clock = (time) => Date.parse(`1970-01-01T${time}`);
  return {
    since: constraint?.start_date && Date.parse(constraint.start_date),
    hours: constraint?.start_time && [clock(constraint.start_time), clock(constraint.end_time)],
    rates: ratesOf(prices),
    tiers: new Map(),
  };
}

/**
 * The library dates a tier's prices from the day that it checked them, and has no history. So in a period with other
 * standard prices, the tier keeps its ratio to them.
 */
function addVariant(periods, { when, constraint, prices }) {
  const tier = when.service_tier ?? when.processing;
  const given = ratesOf(prices);
  if (!tier || !('input' in given)) return;
  const checked = constraint?.start_date ? Date.parse(constraint.start_date) : Number.POSITIVE_INFINITY;
  const current = periods.findLast(({ since = 0 }) => since <= checked) ?? periods[0];
  const ratio = (name) => baseOf(given[name]) / baseOf(current.rates[name]) || 1;
  for (const period of periods) {
    if (period === current) period.tiers.set(tier, { ...period.rates, ...given });
    else if (!period.tiers.has(tier)) period.tiers.set(tier, scaled(period.rates, ratio));
  }
}

function modelOf({ id, match, prices, price_variants = [] }) {
  const periods = (Array.isArray(prices) ? prices : [{ prices }]).map(periodOf);
  for (const variant of price_variants) addVariant(periods, variant);
  return { id, match, periods, regions: new Map() };
}

/** A correction that no longer fits the library's table stops the build. */
function correct(providers, { models: additions, tiers, regions }) {
  const modelsOf = (provider) => providers.find(({ id }) => id === provider).models;
  const covered = ({ provider, models }) =>
    models?.map((name) => {
      const model = modelsOf(provider).find(({ id }) => id === name);
      if (!model) throw new Error(`catalog/prices.json names ${name}, which ${provider} does not list.`);
      return model;
    }) ?? modelsOf(provider);

  for (const { provider, models, rates } of additions) {
    for (const name of models) {
      if (modelsOf(provider).some(({ id }) => id === name))
        throw new Error(`genai-prices now lists ${name}. Take it out of catalog/prices.json.`);
      const match = { regex: `^${name.replaceAll('.', '\\.')}(?:-\\d{8})?$` };
      modelsOf(provider).unshift({ id: name, match, periods: [{ rates, tiers: new Map() }], regions: new Map() });
    }
  }
  for (const { tier, factor, flat, sameAs, ...scope } of tiers) {
    for (const period of covered(scope).flatMap(({ periods }) => periods)) {
      const rates = sameAs ? period.tiers.get(sameAs) : scaled(period.rates, () => factor, flat);
      if (rates) period.tiers.set(tier, rates);
    }
  }
  for (const entry of regions) for (const model of covered(entry)) model.regions.set(entry.region, entry.factor);
}

/** Maps become lists of entries, and the text of a pattern lower case. */
function stored(key, value) {
  if (value instanceof Map) return value.size ? [...value] : undefined;
  return ['equals', 'starts_with', 'ends_with', 'contains'].includes(key) ? value.toLowerCase() : value;
}

export async function priceTable(corrections) {
  // With no update set up, this gives the data that the package ships.
  const providers = (await waitForUpdate()).map((provider) => ({
    id: provider.id,
    providerMatch: provider.provider_match,
    modelMatch: provider.model_match,
    fallbacks: provider.fallback_model_providers,
    models: provider.models.map(modelOf),
  }));
  correct(providers, corrections);
  const withText = providers.map(({ models, ...provider }) => ({
    ...provider,
    models: JSON.stringify(
      models.map(({ id, ...model }) => model),
      stored,
    ),
  }));
  return { providers: JSON.parse(JSON.stringify(withText, stored)) };
}
