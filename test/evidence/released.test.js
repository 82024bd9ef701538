// What a released kya stored opens whole.
import { cpSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { scratch } from '../support/kya.js';

const fixture = (name) => resolve('fixtures/released', name);

/** What that kya's own receipt said. */
const TOTALS = {
  events: 10,
  toolCalls: 4,
  llmCalls: 6,
  errors: 1,
  blocked: 1,
  wouldBlock: 1,
  inputTokens: 3300,
  outputTokens: 130,
  costUsd: 0.01185,
};

function totalsOf(kya) {
  const { totals } = kya.json('receipt');
  return Object.fromEntries(Object.keys(TOTALS).map((name) => [name, totals[name]]));
}

function releasedHome() {
  const kya = scratch();
  cpSync(fixture('home'), join(kya.home, '.kya'), { recursive: true });
  return kya;
}

function assertVerifies(kya) {
  const { problems, trail } = kya.json('verify', fixture('shared.html.bundle.json'), '--trail');
  assert.equal([problems, trail.erasures[0].rows], [[], 5]);
}

test('a home opens with the same figures, verifies, and goes on being sealed by its key', () => {
  const kya = releasedHome();
  assert.equal(totalsOf(kya), TOTALS);
  assertVerifies(kya);
  assert.not.match(kya.run(['export']).stdout, 'Orchid');
  assert.is(kya.run(['seal']).status, 0);
});

test('its exports import with the same figures', () => {
  for (const format of ['jsonl', 'csv', 'parquet']) {
    const kya = scratch();
    kya.json('import', fixture(`export.${format}`));
    assert.equal(totalsOf(kya), TOTALS);
    assert.not.match(readFileSync(kya.trail, 'utf8'), 'Orchid');
  }
});

test('after one import it says what a fresh home says, and still verifies', () => {
  const [old, fresh] = [releasedHome(), scratch()];
  fresh.run(['hook', '--host', 'claude'], { input: readFileSync(fixture('hook.json')) });
  for (const kya of [old, fresh]) kya.json('import', fixture('logs'));
  fresh.json('prune', '--session', 'erased');
  assert.equal(totalsOf(old), totalsOf(fresh));
  assert.is(totalsOf(old).inputTokens, TOTALS.inputTokens + 4000);
  assert.equal(
    [
      ...new Set(
        old
          .run(['export'])
          .stdout.trim()
          .split('\n')
          .map((line) => JSON.parse(line).project),
      ),
    ],
    ['shop'],
  );
  assertVerifies(old);
  old.json('prune', '--secrets');
  assert.not.match(readFileSync(old.trail, 'utf8'), 'Orchid');
  assert.equal(totalsOf(old), totalsOf(fresh));
  assertVerifies(old);
});

test.run();
