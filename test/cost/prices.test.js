import { readFileSync } from 'node:fs';
import { calcPrice, waitForUpdate } from '@pydantic/genai-prices';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { priceTable } from '../../scripts/price-table.js';
import { priceList } from '../../src/prices/prices.ts';
import { roundUsd } from '../../src/trail/totals.ts';
import { scratch } from '../support/kya.js';
import { modelCall } from '../support/rows.js';

const prices = priceList();
const listed = (await waitForUpdate()).flatMap(({ id, models }) => models.map((model) => [id, model]));

/** The cost of 100,000 tokens in and 10,000 out, unless the options say otherwise. */
function cost(
  model,
  { provider = '', tier, region, day = '2026-11-20', input = 1e5, searches = 0, list = prices } = {},
) {
  const dollars = list(model, provider, tier, region)?.(Date.parse(day), input, 1e4, 0, 0, 0, searches);
  return dollars && roundUsd(dollars);
}

function assertAsLibrary(providerId, model, at, [fresh, output, read, write5m, write1h], tier) {
  const [input, write] = [fresh + read + write5m + write1h, write5m + write1h];
  const usage = {
    input_tokens: input,
    output_tokens: output,
    cache_read_tokens: read,
    cache_write_tokens: write,
    cache_write_1h_tokens: write1h,
  };
  const priceContext = tier && { service_tier: tier, processing: tier };
  const expected = calcPrice(usage, model, { providerId, timestamp: new Date(at), priceContext })?.total_price;
  if (expected === undefined) return 0;
  const actual = prices(model, providerId, tier)?.(at, input, output, read, write, write1h, 0);
  assert.ok(Math.abs(actual - expected) < 1e-9, `${providerId} ${model} ${tier}: ${actual}, not ${expected}`);
  return 1;
}

test('every listed model costs what the library gives, in each of its tiers', () => {
  const [at, parts] = [Date.parse('2026-11-20'), [7e4, 1e4, 2e4, 3e3, 1e3]];
  let compared = 0;
  for (const [provider, { id, price_variants = [] }] of listed) {
    const priced = price_variants.filter((variant) => variant.prices.input_mtok);
    const tiers = priced.map(({ when }) => when.service_tier ?? when.processing);
    for (const tier of [undefined, ...tiers]) compared += assertAsLibrary(provider, id, at, parts, tier);
  }
  assert.ok(compared > 1500);
});

test('prices that change with the date, the hour or the length of the prompt follow the library', () => {
  const varying = listed.filter(([, model]) => /"(?:tiers|constraint)"/.test(JSON.stringify(model.prices)));
  const tokens = fc.nat(120_000);
  const property = fc.property(
    fc.constantFrom(...varying),
    fc.integer({ min: Date.parse('2025-01-01'), max: Date.parse('2027-03-01') }),
    fc.tuple(tokens, tokens, tokens, tokens, tokens),
    ([provider, { id }], at, parts) => void assertAsLibrary(provider, id, at, parts),
  );
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

test('a model is found under the names that hosts, gateways and clouds give it', () => {
  for (const [name, same, options] of [
    ['openai/gpt-4o', 'gpt-4o'],
    ['gpt-4o-20240806', 'gpt-4o'],
    ['claude-sonnet-5[1M]', 'claude-sonnet-5'],
    ['openrouter/anthropic/claude-fable-5.1', 'claude-fable-5-1'],
    ['claude-fable-5@20260601', 'claude-fable-5'],
    ['claude-opus-5-thinking-max', 'claude-opus-5'],
    ['gpt-5.2-codex-xhigh', 'gpt-5.2'],
    ['GPT-5.4 (high)', 'gpt-5.4'],
    ['models/gemini-3-flash-low', 'gemini-3-flash-preview'],
    ['arn:aws:bedrock:us-east-1:1:inference-profile/global.anthropic.claude-sonnet-4-6[1m]', 'claude-sonnet-4-6'],
    ['anthropic/claude-opus-4.7-fast', 'claude-opus-4-7', { tier: 'fast' }],
    ['gpt-5.5-high-fast', 'gpt-5.5', { tier: 'priority' }],
  ]) {
    assert.ok(cost(name) > 0, name);
    assert.is(cost(name), cost(same, options), name);
  }
  assert.is(cost('gpt-4o', { provider: 'openai.chat' }), 0.35);
  assert.is(cost('claude-sonnet-4-5', { provider: 'some-gateway' }), 0.45);
  assert.is(cost('us.anthropic.claude-sonnet-4-6'), 0.495);
});

test('tiers, regions and searches have their published prices', () => {
  assert.is(cost('claude-opus-4-8', { tier: 'fast' }), 1.5);
  assert.is(cost('claude-opus-4-6', { tier: 'fast', day: '2026-02-20', input: 3e5 }), 10.5);
  assert.is(cost('claude-opus-5-5', { tier: 'fast', region: 'us', searches: 3 }), 1.35);
  assert.is(cost('claude-fable-5-2', { tier: 'batch' }), 0.6);
  assert.is(cost('gpt-5.5', { tier: 'priority', day: '2026-05-01' }), 2);
  // Before its price cut, this model cost $5 and $30.
  assert.is(cost('gpt-5.6-sol', { tier: 'flex', day: '2026-08-01' }), 0.4);
  assert.is(cost('gemini-3-flash-preview', { tier: 'flex' }), 0.04);
  assert.equal([cost('gpt-5.5', { region: 'eu' }), cost('gpt-4o', { region: 'eu' })], [0.88, 0.35]);
});

test('an unknown model, tier or region has no price', () => {
  for (const [model, options] of [
    ['claude-opus-9[1m]'],
    ['gpt-5.2-codex-max'],
    ['claude-sonnet-4-6-fast'],
    ['claude-opus-5', { tier: 'priority' }],
    ['claude-opus-5', { region: 'mars' }],
    ['gpt-4o', { tier: 'flex' }],
    ['gpt-5', { tier: 'constructor' }],
  ])
    assert.is(cost(model, options), undefined, model);
});

test("the user's price covers every tier of its model, unless the tier has its own", () => {
  const list = priceList({ 'claude-opus-5': { input: 1, output: 10 }, 'gpt-5:scale': { input: 2, output: 0 } });
  assert.is(cost('claude-opus-5[1m]', { list, tier: 'priority', region: 'us', searches: 2 }), 0.22);
  assert.equal([cost('gpt-5', { list, tier: 'scale' }), cost('gpt-5', { list })], [0.2, 0.225]);
});

test('a correction that no longer fits the library stops the build', async () => {
  const corrections = JSON.parse(readFileSync('catalog/prices.json', 'utf8'));
  const faultOf = (change) => priceTable({ ...corrections, ...change }).catch(({ message }) => message);
  assert.match(await faultOf({ models: [{ provider: 'openai', models: ['gpt-4o'] }] }), 'now lists gpt-4o');
  assert.match(await faultOf({ regions: [{ provider: 'openai', models: ['gone'] }] }), 'names gone');
});

test('the built CLI prices each call of one model by its own terms', () => {
  const terms = [{}, { tier: 'fast' }, { region: 'us' }, { webSearches: 4 }, { tier: 'priority' }];
  const kya = scratch();
  kya.seed(
    terms.map((own, i) =>
      modelCall({ model: 'claude-opus-5', sessionId: `s${i}`, inputTokens: 1e5, outputTokens: 1e4, ...own }),
    ),
  );
  assert.match(kya.run(['cost']).stdout, 'left out of the cost: claude-opus-5:priority (1 call).');
  const { rows } = kya.json('cost', '--by', 'session');
  assert.equal(
    terms.map((_, i) => rows.find(({ key }) => key === `s${i}`).costUsd),
    [0.75, 1.5, 0.825, 0.79, null],
  );
});

test.run();
