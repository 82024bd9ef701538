import { appendFileSync, chmodSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { writeTrail } from '../../bench/support/trail.js';
import { scratch } from '../support/kya.js';
import { sampleRows } from '../support/report.js';
import { row } from '../support/rows.js';

function seeded() {
  const kya = scratch();
  kya.seed(sampleRows());
  return kya;
}

/** The page's HTML with every block unpacked. */
const everythingIn = (path) =>
  readFileSync(path, 'utf8').replace(/(?<=data-block="[^"]+">)[^<]+/g, (block) =>
    gunzipSync(Buffer.from(block, 'base64')),
  );

test('--json gives the totals and writes no page', () => {
  const kya = seeded();
  const {
    totals: { costUsd, ...counts },
    period,
  } = kya.json('receipt');
  const expected = { events: 10, toolCalls: 8, llmCalls: 2, errors: 1, blocked: 1, rejected: 0, wouldBlock: 1 };
  assert.equal(counts, { ...expected, inputTokens: 12_500, outputTokens: 350 });
  assert.is(costUsd, 0.0405);
  assert.equal(period, { from: '2026-12-01T09:00:00.000Z', to: '2026-12-03T09:00:05.000Z' });
  assert.not(existsSync(join(kya.home, '.kya/receipts')));
});

test('the page is private, and holds the events but no keyed hash', () => {
  const kya = seeded();
  const path = join(kya.home, '.kya/receipts/receipt.html');
  assert.match(kya.run(['receipt']).stdout, path);
  assert.is(statSync(path).mode & 0o777, 0o600);
  assert.match(everythingIn(path), 'export const total');
  assert.not.match(everythingIn(path), 'feedfacecafe1');
  assert.not.match(everythingIn(path), kya.home);
});

test('a narrowed page says so and holds nothing of the rest', () => {
  const page = everythingIn(seeded().json('receipt', '--project', 'storefront', '--out', 'web.html').path);
  assert.match(page, 'Project storefront');
  for (const other of ['shop-api', 'session-api', 'src/billing.ts']) assert.not.match(page, other);
});

test('--q keeps what the search finds', () => {
  const { events, errors } = seeded().json('receipt', '--q', 'failed stripe transfers').totals;
  assert.equal([events, errors], [1, 1]);
});

test('--share has the totals and nothing that a user named', () => {
  const page = readFileSync(seeded().json('receipt', '--share').path, 'utf8');
  const text = page.replace(/<style>.*<\/style>/s, '');
  assert.match(text, '$0.04');
  assert.not.match(text, '<script');
  for (const row of sampleRows()) {
    const named = [row.project, row.sessionId, row.summary, row.device, row.model, row.server, row.agentId, row.error];
    for (const name of named.filter(Boolean)) assert.not.match(text, name);
  }
});

test('a later receipt does not replace a signed one', () => {
  const kya = scratch();
  kya.seed([row()]);
  const { bundle } = kya.json('receipt', '--sign');
  kya.seed([row()]);
  assert.is(kya.run(['receipt']).status, 0);
  assert.is(kya.json('verify', bundle).ok, true);
});

test('a signed page verifies until it is changed', () => {
  const kya = seeded();
  const { path, bundle } = kya.json('receipt', '--sign', '--out', 'signed.html');
  assert.is(kya.json('verify', bundle, '--trail').ok, true);
  appendFileSync(path, ' ');
  assert.is(kya.run(['verify', bundle]).status, 1);
});

test('--open hands the page to the browser, and succeeds where there is none', async () => {
  const kya = seeded();
  const { status, stderr } = kya.run(['receipt', '--open']);
  assert.is(status, 0);
  assert.match(stderr, 'no browser');
  if (process.platform !== 'linux') return;
  chmodSync(
    kya.write('bin/xdg-open', '#!/bin/sh\nprintf %s "$1" > "$HOME/part" && mv "$HOME/part" "$HOME/opened"'),
    0o755,
  );
  const env = { DISPLAY: ':stub', PATH: `${join(kya.home, 'bin')}:${kya.env.PATH}` };
  kya.run(['receipt', '--open', '--out', 'a #1.html'], { env });
  while (!existsSync(join(kya.home, 'opened'))) await sleep(20);
  assert.is(readFileSync(join(kya.home, 'opened'), 'utf8'), pathToFileURL(join(kya.project, 'a #1.html')).href);
});

test('--out refuses the trail and a folder, and flags that clash are named', () => {
  const kya = seeded();
  for (const args of [
    ['--out', kya.trail],
    ['--out', kya.home],
    ['--live', '--days', '3'],
    ['--key', 'k.pem'],
  ]) {
    const { status, stderr } = kya.run(['receipt', ...args]);
    assert.is(status, 2);
    assert.match(stderr, args[0]);
  }
  assert.is(kya.rows().length, 10);
});

test('an empty home gets a page that says what to run', () => {
  assert.match(readFileSync(scratch().json('receipt', '--out', 'empty.html').path, 'utf8'), 'Nothing recorded yet');
});

test("the System tab shows other commands' results, and a damaged file costs only its own card", () => {
  const kya = seeded();
  kya.write('.claude/settings.json', {});
  kya.run(['discover']);
  kya.write('.kya/ioc-last.json', '{');
  const page = readFileSync(kya.json('receipt', '--out', 'r.html').path, 'utf8');
  const system = page.match(/<section id="system".*<\/section>/s)[0];
  for (const text of ['Not wired', 'To review', 'Could not be read', 'kya orr run']) assert.match(system, text);
  assert.not.match(page, kya.home);
});

test('a receipt of 1,000 events is under 500 KB', () => {
  const kya = scratch();
  writeTrail(kya.home, 1000);
  assert.ok(statSync(kya.json('receipt', '--out', 'r.html').path).size < 500_000);
});

test('kya map gives the graph, and a page that opens on it', () => {
  const { nodes, edges, path } = seeded().json('map', '--session', 'session-api', '--out', 'map.html');
  const label = (id) => nodes.find((node) => node.id === id).label;
  const blocked = edges
    .filter((edge) => edge.decision === 'blocked')
    .map(({ from, to }) => `${label(from)} > ${label(to)}`);
  assert.equal(blocked, ['ab12cd34 > session-api', 'session-api > Bash', 'Bash > secret']);
  assert.match(readFileSync(path, 'utf8'), 'data-home="map"');
});

test.run();
