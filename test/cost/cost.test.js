import { calcPrice, waitForUpdate } from '@pydantic/genai-prices';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { priceList } from '../../src/prices/prices.ts';
import { roundUsd } from '../../src/trail/totals.ts';
import { scratch } from '../support/kya.js';
import { modelCall } from '../support/rows.js';

test("a call costs what the price library's own calculation gives", () => {
  const models = ['claude-sonnet-4-5', 'claude-opus-4-6', 'gpt-5.5', 'o3', 'gemini-2.5-pro', 'deepseek-chat', 'gpt-4'];
  const pricers = Object.fromEntries(models.map((model) => [model, priceList()(model, '')]));
  const tokens = fc.nat(120_000);
  const time = fc.integer({ min: Date.parse('2025-01-01'), max: Date.parse('2027-01-01') });
  const property = fc.property(
    fc.constantFrom(...models),
    time,
    fc.tuple(tokens, tokens, tokens, tokens, tokens),
    (model, at, parts) => {
      const [fresh, output, read, write5m, write1h] = parts;
      const [input, write] = [fresh + read + write5m + write1h, write5m + write1h];
      const usage = {
        input_tokens: input,
        output_tokens: output,
        cache_read_tokens: read,
        cache_write_tokens: write,
        cache_write_1h_tokens: write1h,
      };
      const expected = calcPrice(usage, model, { timestamp: new Date(at) }).total_price;
      return Math.abs(pricers[model](at, input, output, read, write, write1h) - expected) < 1e-9;
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a model is found under the names that gateways and clouds give it', () => {
  for (const [model, provider] of [
    ['openai/gpt-4o', ''],
    ['gpt-4o', 'openai.chat'],
    ['claude-sonnet-4-5', 'some-gateway'],
    ['us.anthropic.claude-sonnet-4-20250514-v1:0', ''],
  ]) {
    assert.ok(priceList()(model, provider)?.(Date.parse('2026-06-01'), 1000, 0, 0, 0, 0) > 0, model);
  }
});

test('the built CLI, whose copy of the library is slimmed, prices every listed model as the library does', async () => {
  const listed = (await waitForUpdate()).flatMap(({ id, models }) => models.map((model) => [id, model.id]));
  const rows = listed.map(([provider, model], i) =>
    modelCall({ provider, model, sessionId: `s${i}`, inputTokens: 1e5, outputTokens: 1e4, cacheReadTokens: 2e4 }),
  );
  const kya = scratch();
  kya.seed(rows);
  const costs = new Map(kya.json('cost', '--by', 'session').rows.map(({ key, costUsd }) => [key, costUsd]));
  const prices = priceList();
  assert.ok([...costs.values()].filter(Boolean).length > 500);
  for (const { provider, model, sessionId, ts } of rows) {
    const expected = prices(model, provider)?.(Date.parse(ts), 1e5, 1e4, 2e4, 0, 0);
    assert.is(costs.get(sessionId), expected === undefined ? null : roundUsd(expected), `${provider} ${model}`);
  }
});

function seeded() {
  const kya = scratch();
  kya.write('.kya/config.json', { prices: { 'House-Model': { input: 2, output: 10 } } });
  kya.seed([
    modelCall({
      at: 0,
      product: 'claude',
      model: 'house-model',
      inputTokens: 1e6,
      outputTokens: 1e5,
      project: '=cmd()',
    }),
    modelCall({ at: 86_400, product: 'claude', agentId: 'explorer', inputTokens: 10, costUsd: 0.5 }),
    modelCall({ at: 86_400, sessionId: 's2', model: 'mystery', inputTokens: 7 }),
  ]);
  return kya;
}

test("the source's figure, then the user's price; an unknown model is named, not free", () => {
  const { totals, rows, unpriced } = seeded().json('cost', '--by', 'model');
  assert.equal([totals.costUsd, totals.inputTokens], [3.5, 1_000_017]);
  assert.equal(
    rows.map((row) => row.costUsd),
    [3, 0.5, null],
  );
  assert.equal(unpriced, [{ model: 'mystery', calls: 1, inputTokens: 7, outputTokens: 0 }]);
});

test('subagents nest under their session', () => {
  const kya = seeded();
  const [session] = kya.json('cost', '--by', 'session').rows;
  assert.equal(
    [session.costUsd, session.subagents.map(({ key, costUsd }) => [key, costUsd])],
    [3.5, [['explorer', 0.5]]],
  );
  assert.equal(
    kya.json('cost', '--by', 'agent').rows.map((row) => row.key),
    ['claude', 'explorer', '(none)'],
  );
});

test('the table states its dates, and the CSV is safe in a spreadsheet', () => {
  const kya = seeded();
  assert.match(
    kya.run(['cost', '--since', '2026-12-02']).stdout,
    /Total .* \$0\.50\n\n2026-12-02 \(local time\)\. A list-price estimate/,
  );
  assert.match(kya.run(['cost', '--by', 'project', '--csv']).stdout, `"'=cmd()",1,1000000,0,0,100000,3\r\n`);
});

test('a mistaken price is refused', () => {
  const kya = seeded();
  kya.write('.kya/config.json', { prices: { x: { input: '3' } } });
  const { status, stderr } = kya.run(['cost']);
  assert.equal(
    [status, stderr.split('\n')[0]],
    [2, 'kya: The price of x in config.json needs a number of 0 or more for "input".'],
  );
});

test.run();
