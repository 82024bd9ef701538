// List prices from @pydantic/genai-prices, under the user's own.
// Its calcPrice takes 40 µs a call, so it is asked once for each model and stretch of time, for the rates alone.
import { calcPrice, type ModelPrice, type PriceOptions } from '@pydantic/genai-prices';
import { UserError } from '../errors.ts';
import { isObject, type Json } from '../event/json.ts';
import { DAY_MS, HOUR_MS } from '../event/time.ts';

/** The cost in US dollars of one call. `input` includes `read` and `write`, and `write` includes `write1h`. */
export type Pricer = (
  time: number,
  input: number,
  output: number,
  read: number,
  write: number,
  write1h: number,
) => number;

/** Gives `undefined` for a model with no known price. */
export type PriceList = (model: string, provider: string) => Pricer | undefined;

const OVERRIDE_KEYS = {
  input: 'input_mtok',
  output: 'output_mtok',
  cacheRead: 'cache_read_mtok',
  cacheWrite: 'cache_write_mtok',
  cacheWrite1h: 'cache_write_1h_mtok',
};

function faultIn(rates: Json): string | undefined {
  for (const [key, rate] of Object.entries(rates)) {
    if (!Object.hasOwn(OVERRIDE_KEYS, key)) return `has an unknown rate, "${key}"`;
    if (typeof rate !== 'number' || rate < 0) return `needs a number of 0 or more for "${key}"`;
  }
  const missing = ['input', 'output'].find((key) => !(key in rates));
  return missing && `has no "${missing}"`;
}

function parseOverride(model: string, value: unknown): ModelPrice {
  const given = isObject(value) ? value : {};
  const fault = faultIn(given);
  if (fault) {
    throw new UserError(
      `The price of ${model} in config.json ${fault}.`,
      'Give dollars per million tokens: {"input": 3, "output": 15}, and optionally cacheRead, cacheWrite, cacheWrite1h.',
    );
  }
  return Object.fromEntries(Object.entries(OVERRIDE_KEYS).map(([key, name]) => [name, given[key] as number]));
}

/** A tiered rate applies to the whole call once its input is past the tier's start. */
function rateAt(price: ModelPrice[string], input: number): number | undefined {
  if (typeof price !== 'object') return price;
  return price.tiers.findLast((tier) => input > tier.start)?.price ?? price.base;
}

/** Dollars a token, for calls whose input is above `from` and at most `to`. */
function ratesOf(price: ModelPrice, input: number) {
  const starts = Object.values(price).flatMap((rate) =>
    typeof rate === 'object' ? rate.tiers.map((tier) => tier.start) : [],
  );
  const fresh = rateAt(price.input_mtok, input) ?? 0;
  const write = rateAt(price.cache_write_mtok, input) ?? fresh;
  return {
    price,
    from: Math.max(-1, ...starts.filter((start) => start < input)),
    to: Math.min(...starts.filter((start) => start >= input)),
    fresh: fresh / 1e6,
    read: (rateAt(price.cache_read_mtok, input) ?? fresh) / 1e6,
    write: write / 1e6,
    write1h: (rateAt(price.cache_write_1h_mtok, input) ?? write) / 1e6,
    output: (rateAt(price.output_mtok, input) ?? 0) / 1e6,
    request: (rateAt(price.requests_kcount, input) ?? 0) / 1000,
  };
}

function pricer(priceAt: (time: number) => ModelPrice): Pricer {
  const known = new Map<ModelPrice, ReturnType<typeof ratesOf>[]>();
  let rates = ratesOf({}, 0);
  return (time, reported, output, read, write, write1h) => {
    const price = priceAt(time);
    const written = Math.max(write, write1h);
    const input = Math.max(reported, read + written);
    if (price !== rates.price || input <= rates.from || input > rates.to) {
      const tiers = known.get(price) ?? [];
      rates = tiers.find(({ from, to }) => input > from && input <= to) ?? ratesOf(price, input);
      if (!tiers.includes(rates)) known.set(price, [...tiers, rates]);
    }
    const cached = read * rates.read + (written - write1h) * rates.write + write1h * rates.write1h;
    return (input - read - written) * rates.fresh + cached + output * rates.output + rates.request;
  };
}

/** The ways to ask for a model, most specific first. Gateways put the provider in the name: `openai/gpt-4o`. */
function spellings(model: string, provider: string): [string, PriceOptions][] {
  const slash = model.indexOf('/');
  const asked: [string, string | undefined][] = [
    [model, provider.split('.')[0]],
    [model, undefined],
    [model.slice(slash + 1), model.slice(0, Math.max(slash, 0))],
    [model.slice(model.lastIndexOf('/') + 1), undefined],
    [model, /^(?:[a-z]+\.)?(?:anthropic|amazon|meta|mistral)\./.test(model) ? 'aws' : slash > 0 ? 'openrouter' : ''],
  ];
  return asked.filter(([, providerId]) => providerId !== '').map(([name, providerId]) => [name, { providerId }]);
}

function listed(model: string, provider: string): Pricer | undefined {
  for (const [name, options] of spellings(model, provider)) {
    const found = calcPrice({}, name, options);
    if (!found) continue;
    const { prices } = found.model;
    if (!Array.isArray(prices)) return pricer(() => found.model_price);
    const step = prices.some(({ constraint }) => constraint?.type === 'time_of_date') ? HOUR_MS / 2 : DAY_MS;
    const byStep = new Map<number, ModelPrice>();
    return pricer((time) => {
      const key = Math.floor(time / step);
      if (!byStep.has(key))
        byStep.set(key, calcPrice({}, name, { ...options, timestamp: new Date(time) })!.model_price);
      return byStep.get(key)!;
    });
  }
  return undefined;
}

/** `overrides` is the `prices` key of the user's config: model name to dollars per million tokens. */
export function priceList(overrides: unknown = {}): PriceList {
  if (!isObject(overrides)) throw new UserError('"prices" in config.json must be an object, keyed by model name.');
  const own = new Map(
    Object.entries(overrides).map(([model, given]) => [model.toLowerCase(), parseOverride(model, given)]),
  );
  return (model, provider) => {
    const price = own.get(model.toLowerCase());
    if (price) return pricer(() => price);
    return model ? listed(model, provider) : undefined;
  };
}
