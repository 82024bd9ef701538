// What a model call costs: the user's own price, or else the list price of its model, tier and region.
import { UserError } from '../errors.ts';
import { isObject, type Json } from '../event/json.ts';
import { type Name, plainName, readingsOf } from './names.ts';
import { findModel, type Model, periodAt, type Rate, type Rates } from './table.ts';

/** The cost in US dollars of one call. `input` includes `read` and `write`, and `write` includes `write1h`. */
export type Pricer = (
  time: number,
  input: number,
  output: number,
  read: number,
  write: number,
  write1h: number,
  searches: number,
) => number;

/** Gives `undefined` where the model, or its price in this tier or region, is not known. */
export type PriceList = (model: string, provider: string, tier?: string, region?: string) => Pricer | undefined;

const OVERRIDE_KEYS = new Set(['input', 'output', 'cacheRead', 'cacheWrite', 'cacheWrite1h']);

function faultIn(rates: Json): string | undefined {
  for (const [key, rate] of Object.entries(rates)) {
    if (!OVERRIDE_KEYS.has(key)) return `has an unknown rate, "${key}"`;
    if (typeof rate !== 'number' || rate < 0) return `needs a number of 0 or more for "${key}"`;
  }
  const missing = ['input', 'output'].find((key) => !(key in rates));
  return missing && `has no "${missing}"`;
}

function parseOverride(model: string, value: unknown): Rates {
  const given = isObject(value) ? value : {};
  const fault = faultIn(given);
  if (fault) {
    throw new UserError(
      `The price of ${model} in config.json ${fault}.`,
      'Give dollars per million tokens: {"input": 3, "output": 15}, and optionally cacheRead, cacheWrite, cacheWrite1h.',
    );
  }
  return given as Rates;
}

/** A long-context rate applies to the whole call once its input is past the rate's start. */
function rateAt(rate: Rate | undefined, input: number): number | undefined {
  if (typeof rate !== 'object') return rate;
  return rate.tiers.findLast((tier) => input > tier.start)?.price ?? rate.base;
}

/** Dollars a token, a request and a search, for calls whose input is above `from` and at most `to`. */
function bandOf(rates: Rates, input: number, premium: number) {
  const starts = Object.values(rates).flatMap((rate) =>
    typeof rate === 'object' ? rate.tiers.map((tier) => tier.start) : [],
  );
  const fresh = rateAt(rates.input, input) ?? 0;
  const write = rateAt(rates.cacheWrite, input) ?? fresh;
  const perToken = (rate: number) => (rate * premium) / 1e6;
  return {
    rates,
    from: Math.max(-1, ...starts.filter((start) => start < input)),
    to: Math.min(...starts.filter((start) => start >= input)),
    fresh: perToken(fresh),
    read: perToken(rateAt(rates.cacheRead, input) ?? fresh),
    write: perToken(write),
    write1h: perToken(rateAt(rates.cacheWrite1h, input) ?? write),
    output: perToken(rateAt(rates.output, input) ?? 0),
    request: (rateAt(rates.requests, input) ?? 0) / 1000,
    search: (rateAt(rates.webSearches, input) ?? 0) / 1000,
  };
}

function pricer(ratesAt: (time: number) => Rates, premium = 1): Pricer {
  const known = new Map<Rates, ReturnType<typeof bandOf>[]>();
  let band = bandOf({}, 0, premium);
  return (time, reported, output, read, write, write1h, searches) => {
    const rates = ratesAt(time);
    const written = Math.max(write, write1h);
    const input = Math.max(reported, read + written);
    if (rates !== band.rates || input <= band.from || input > band.to) {
      const bands = known.get(rates) ?? [];
      band = bands.find(({ from, to }) => input > from && input <= to) ?? bandOf(rates, input, premium);
      if (!bands.includes(band)) known.set(rates, [...bands, band]);
    }
    const cached = read * band.read + (written - write1h) * band.write + write1h * band.write1h;
    const fees = band.request + searches * band.search;
    return (input - read - written) * band.fresh + cached + output * band.output + fees;
  };
}

function listPricer({ periods, regions }: Model, tier: string | undefined, region: string | undefined) {
  const premium = region ? (new Map(regions).get(region) ?? new Map(regions).get('*')) : 1;
  const rates = periods.map((period) => (tier ? new Map(period.tiers).get(tier) : period.rates));
  if (premium === undefined || rates.includes(undefined)) return undefined;
  return pricer((time) => rates[periodAt(periods, time)]!, premium);
}

/** The user's rates are for tokens, so searches keep their list price. */
function ownPricer(own: Rates, listed: Model | undefined): Pricer {
  const rates = { ...own, webSearches: listed?.periods.at(-1)?.rates.webSearches };
  return pricer(() => rates);
}

/** `overrides` is the `prices` key of the user's config: `model` or `model:tier` to dollars per million tokens. */
export function priceList(overrides: unknown = {}): PriceList {
  if (!isObject(overrides)) throw new UserError('"prices" in config.json must be an object, keyed by model name.');
  const own = new Map(
    Object.entries(overrides).map(([model, given]) => [model.toLowerCase(), parseOverride(model, given)]),
  );
  const ownRates = ({ name, tier }: Name) => (tier && own.get(`${name}:${tier}`)) || own.get(name);

  return (model, provider, tier, region) => {
    if (!model) return undefined;
    const exact = ownRates({ name: model.toLowerCase(), tier });
    for (const reading of readingsOf(plainName(model), tier)) {
      const found = findModel(reading.name, provider);
      // The table matches by prefix, so it would take `claude-opus-4-6-fast` for the standard model.
      const listed =
        found && (!reading.mustMatch || JSON.stringify(found.match).includes(reading.mustMatch)) ? found : undefined;
      const rates = exact ?? ownRates(reading);
      if (rates) return ownPricer(rates, listed);
      if (listed) return listPricer(listed, reading.mustMatch ? undefined : reading.tier, region);
    }
    return undefined;
  };
}
