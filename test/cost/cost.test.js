import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { scratch } from '../support/kya.js';
import { modelCall } from '../support/rows.js';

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
