import { once } from 'node:events';
import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { finished, scratch } from '../support/kya.js';
import { holdCall, sampleRows, startReport } from '../support/report.js';
import { row } from '../support/rows.js';

const kya = scratch();
let report;

test.before(async () => {
  kya.seed(sampleRows());
  report = await startReport(kya);
});
test.after(() => report.stop());

const request = async (url, headers) => (await once(get(url, { headers }), 'response'))[0];

/** Opens the feed at the trail's end. `until` gives the next update that passes a test. */
async function openFeed(from = statSync(kya.trail).size) {
  const response = await request(report.at('/feed', { from }));
  const lines = createInterface({ input: response })
    .on('error', () => {})
    [Symbol.asyncIterator]();
  async function until(passes) {
    const { value } = await lines.next();
    const update = value.startsWith('data: ') && JSON.parse(value.slice('data: '.length));
    return update && passes(update) ? update : until(passes);
  }
  return { until, close: () => response.destroy() };
}

test('the page needs the token, this host and this origin', async () => {
  const response = await fetch(report.url);
  assert.match(await response.text(), 'shop-api');
  assert.is(response.headers.get('cache-control'), 'no-store');
  const status = async (url, headers) => (await request(url, headers)).resume().statusCode;
  assert.is(await status(new URL(report.url).origin), 401);
  assert.is(await status(report.url, { host: 'report.example' }), 403);
  assert.is(await status(report.url, { origin: 'https://site.example' }), 403);
  assert.is(await status(report.at('/feed', { from: '-1' })), 400);
  assert.is(await status(report.at('/decide')), 404);
});

test('a new row arrives as its whole event, merged with earlier rows and without hashes', async () => {
  const feed = await openFeed();
  kya.seed([row({ id: 'new', summary: 'npm test', argsHash: 'abc' })]);
  const [first, ...others] = (await feed.until((update) => update.events.length)).events;
  assert.equal([first.summary, first.outcome, first.argsHash, others], ['npm test', 'unknown', undefined, []]);

  // The row is written in two halves, as a slow disk might show it.
  const line = `${JSON.stringify(row({ id: 'new', verdict: undefined, outcome: 'error' }))}\n`;
  appendFileSync(kya.trail, line.slice(0, 40));
  await feed.until((update) => update.stale);
  appendFileSync(kya.trail, line.slice(40));
  const [second] = (await feed.until((update) => update.events.length)).events;
  assert.equal([second.id, second.summary, second.outcome], ['new', 'npm test', 'error']);
  feed.close();
});

test('a transcript is picked up as it grows', async () => {
  const turn = (id, minute) => ({
    type: 'assistant',
    uuid: id,
    sessionId: 'grown',
    cwd: '/work/app',
    timestamp: `2026-12-05T10:0${minute}:00Z`,
    message: {
      id,
      role: 'assistant',
      model: 'claude-sonnet-4-5',
      content: [],
      usage: { input_tokens: 9, output_tokens: minute },
    },
  });
  const feed = await openFeed();
  const path = kya.write('.claude/projects/app/grown.jsonl', `${JSON.stringify(turn('m1', 1))}\n`);
  assert.is((await feed.until((update) => update.events.length)).events[0].outputTokens, 1);
  appendFileSync(path, `${JSON.stringify(turn('m2', 2))}\n`);
  const { events } = await feed.until((update) => update.events.length);
  assert.equal(
    events.map((event) => event.outputTokens),
    [2],
  );
  feed.close();
});

test("a printed address cannot decide a ticket, and the browser's can, once", async () => {
  const { id } = holdCall(kya);
  const feed = await openFeed();
  assert.is((await feed.until((update) => update.tickets.length)).tickets[0].id, id);
  const decide = (params) => fetch(report.at('/decide', { id, answer: 'approved', ...params }), { method: 'POST' });
  const approver = readFileSync(join(kya.home, '.kya/keys/report-approver.token'), 'utf8');
  assert.not.match(report.url, approver);
  assert.is((await decide()).status, 403);
  assert.is((await decide({ approver, answer: 'maybe' })).status, 400);
  assert.is((await (await decide({ approver })).json()).status, 'approved');
  assert.is((await decide({ approver, answer: 'rejected' })).status, 409);
  assert.match(kya.rows().at(-1).summary, 'in the live report');
  await feed.until((update) => update.tickets[0].status === 'approved');
  feed.close();
});

test('the server searches, and takes a query that looks like a flag as text', async () => {
  assert.equal(await (await fetch(report.at('/search', { q: '--force origin' }))).json(), ['push']);
});

test('a second start, or a plain --open, shows the report that runs', () => {
  assert.is(kya.json('receipt', '--live').url, report.url);
  assert.match(kya.run(['receipt', '--open']).stdout, report.url);
});

test('a page that cannot be built says why, and the server goes on', async () => {
  kya.write('.kya/config.json', '{');
  const response = await fetch(report.url);
  assert.is(response.status, 500);
  assert.match(await response.text(), 'is not valid JSON');
  kya.write('.kya/config.json', '{}');
  assert.match(await (await fetch(report.url)).text(), 'shop-api');
});

test('a taken port and a stale pid file do not stop it, and too much memory does', async () => {
  const taken = createServer().listen(0, '127.0.0.1');
  await once(taken, 'listening');
  const { port } = taken.address();
  const other = scratch();
  other.write('.kya/run/report.pid', { pid: process.pid, port });
  const { url, child } = await startReport(other, { KYA_RECEIPT_PORT: String(port), KYA_RECEIPT_MAX_RSS_MB: '1' });
  taken.close();
  assert.is.not(new URL(url).port, String(port));
  const { status, stderr } = await finished(child);
  assert.is(status, 1);
  assert.match(stderr, 'KYA_RECEIPT_MAX_RSS_MB is 1');
});

test.run();
