// The receipt in Chromium, opened from file://.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { writeTrail } from '../../bench/support/trail.js';
import { drawn, launch, show, violations, visit } from '../support/browser.js';
import { scratch } from '../support/kya.js';
import { sampleRows } from '../support/report.js';
import { imported, modelCall, row } from '../support/rows.js';

const TABS = ['overview', 'activity', 'sessions', 'investigations', 'certify', 'map', 'system'];
const VIEWS = [
  ...TABS.map((tab) => `#${tab}`),
  '#sessions?session=session-api',
  '#activity?outcome=error&event=transfer',
];

let browser;
let sample;
let opened = [];

function receiptOf(rows, ...flags) {
  const kya = scratch();
  kya.seed(rows);
  return kya.json('receipt', '--out', 'receipt.html', ...flags).path;
}

async function open(path, options) {
  opened.push(await visit(browser, path, options));
  return opened.at(-1).page;
}

/** Does something that changes the URL, and waits for the new view. */
async function after(page, action) {
  await page.evaluate(() => {
    window.changed = new Promise((done) => addEventListener('hashchange', () => done(), { once: true }));
  });
  await action();
  await page.evaluate(() => window.changed);
  await drawn(page);
}
const click = (page, selector) => after(page, () => page.locator(`${selector} >> visible=true`).first().click());
const listed = (page) => page.$$eval('.events tbody tr', (rows) => rows.map((row) => row.id.replace('event-', '')));

test.before(async () => {
  browser = await launch();
  sample = receiptOf(sampleRows());
});
test.after(() => browser.close());
test.after.each(async () => {
  const visits = opened;
  opened = [];
  for (const { page } of visits) await page.close();
  assert.equal(
    visits.flatMap(({ problems }) => problems),
    [],
    'no error, policy violation or request',
  );
});

for (const colorScheme of ['light', 'dark']) {
  test(`every view passes axe in the ${colorScheme} theme`, async () => {
    const page = await open(sample, { colorScheme });
    await page.$$eval('details.item', (items) => items.map((item) => item.toggleAttribute('open')));
    for (const view of VIEWS) {
      await show(page, view);
      assert.is(await page.locator('h1:visible').count(), 1, view);
      assert.equal(await violations(page), [], view);
    }
    assert.equal(await violations(await open(receiptOf(sampleRows(), '--share'), { colorScheme })), []);
  });
}

const EVENING = [
  row({ id: 'leak', ts: '2026-08-11T03:30:00.000Z', flags: ['output:secret', 'secret:github-token'] }),
  imported({ id: 'late', ts: '2026-08-11T08:10:00.000Z' }),
];

test("a page shows its reader's zone on every tab, and reads typed times in it", async () => {
  const page = await open(receiptOf(EVENING), { timezoneId: 'America/Los_Angeles' });
  await page.waitForSelector('#overview :text("Aug 10 – Aug 11, 2026 (America/Los_Angeles)")');
  assert.match(await page.title(), 'Aug 10 – Aug 11, 2026');
  assert.match(await page.innerText('footer'), 'Times are in America/Los_Angeles');
  const expected = {
    '#investigations': 'Aug 10, 20:30',
    '#system': 'latest Aug 11, 01:10',
    '#sessions?session=s1': 'Aug 10, 20:30 (America/Los_Angeles)',
    '#certify': 'Aug 11, 2026 (UTC)',
    '#activity': 'Aug 10 20:30:00',
  };
  for (const [view, text] of Object.entries(expected)) {
    await show(page, view);
    assert.match(await page.textContent(view.split('?')[0]), text, view);
  }
  await after(page, () => page.fill('#from', '2026-08-11T00:00'));
  assert.equal([await listed(page), await page.inputValue('#from')], [['late'], '2026-08-11T00:00']);
  assert.match(decodeURIComponent(page.url()), 'from=2026-08-11T07:00:00Z');
  await show(page, '#map');
  await click(page, 'a[href*="hour=Mon+20"]');
  assert.equal(await listed(page), ['leak']);
});

test('a page made with --tz, or signed, reads the same in every zone', async () => {
  for (const [flags, zone, time] of [
    [['--tz', 'Asia/Kathmandu'], 'Asia/Kathmandu', 'Aug 11 09:15:00'],
    [['--sign'], 'UTC', 'Aug 11 03:30:00'],
  ]) {
    const page = await open(receiptOf(EVENING, ...flags), { timezoneId: 'America/Los_Angeles' });
    await show(page, '#activity');
    assert.equal([await page.innerText('#zone'), await page.innerText('#event-leak time')], [zone, time]);
  }
});

test('no view is wider than a phone, with events or without', async () => {
  for (const path of [sample, receiptOf([])]) {
    const page = await open(path, { viewport: { width: 360, height: 740 } });
    for (const view of VIEWS) {
      await show(page, view);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
    }
  }
});

test('a total opens its rows, filters add up, and Back undoes each step', async () => {
  const page = await open(sample);
  await click(page, '.answer a:has-text("Tool calls")');
  assert.is((await listed(page)).length, 8);
  await click(page, '.facet a:has-text("storefront")');
  await click(page, '.facet a:has-text("Failed")');
  assert.equal(await listed(page), ['transfer']);
  await after(page, () => page.goBack());
  assert.equal(await listed(page), ['leak', 'deploy', 'transfer', 'write']);
  await click(page, '.chip:has-text("storefront")');
  assert.is((await listed(page)).length, 8);
});

test('search understands plain words, from the keyboard', async () => {
  const page = await open(sample, { hash: '#activity' });
  await page.waitForSelector('#query');
  await page.keyboard.press('/');
  await after(page, () => page.keyboard.insertText('failed stripe transfers'));
  assert.equal(await listed(page), ['transfer']);
  assert.is(await page.evaluate(() => document.activeElement.id), 'query');
  const expected = {
    blocked: 'env',
    held: 'deploy',
    'files written by grok': 'write',
    'approval required production': 'deploy',
  };
  for (const [query, id] of Object.entries(expected)) {
    await show(page, `#activity?q=${encodeURIComponent(query)}`);
    assert.is((await listed(page))[0], id, query);
  }
  await show(page, '#activity?q=zebra');
  assert.match(await page.innerText('#activity'), 'No events match');
});

test('the brush and the date fields narrow by time', async () => {
  const page = await open(sample, { hash: '#activity', timezoneId: 'Asia/Kolkata' });
  const { x, y, width } = await page.locator('#activity .timeline svg').boundingBox();
  await after(page, async () => {
    await page.mouse.move(x + width * 0.3, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.7, y + 20, { steps: 3 });
    await page.mouse.up();
  });
  assert.equal(await listed(page), ['deploy', 'transfer', 'write']);
  await show(page, '#activity');
  await after(page, () => page.fill('#from', '2026-12-03T09:00'));
  assert.equal(await listed(page), ['local', 'leak']);
});

test('a deep link opens an event with its preview, and Escape closes it', async () => {
  const page = await open(sample, { hash: '#activity?project=storefront&event=write' });
  assert.match(await page.innerText('dialog[open] pre.added'), 'export const total = 0;');
  await after(page, () => page.keyboard.press('Escape'));
  assert.ok(page.url().endsWith('#activity?project=storefront'));
  await show(page, '#activity?event=gone');
  assert.match(await page.innerText('dialog[open]'), 'Event not found');
});

test('a session shows its subagent under the call that started it', async () => {
  const page = await open(sample, { hash: '#sessions' });
  await click(page, 'a:has-text("session-api")');
  assert.match(await page.innerText('#step-task + .subagent'), 'reviewer');
  assert.ok(await page.isVisible('#step-read .depth-1'));
});

test('an incident opens from the first screen, copies its brief and lists its events', async () => {
  const page = await open(sample, { permissions: ['clipboard-read', 'clipboard-write'] });
  await click(page, '.leads a:has-text("credential")');
  await page.click('details[open] [data-action=copy]');
  await page.waitForSelector('text=Copied');
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^# .*credential/);
  await click(page, 'details[open] .actions a');
  assert.equal(await listed(page), ['leak']);
});

test('a certify count shows only the requirements that it counts', async () => {
  const page = await open(sample);
  const gaps = Number(await page.innerText('.answer a:has-text("Gap") b'));
  await click(page, '.answer a:has-text("Gap")');
  assert.equal(await page.locator('.requirement:visible .badge').allInnerTexts(), Array(gaps).fill('Gap'));
  await page.click('#requirement-DP-01 summary');
  await click(page, '#requirement-DP-01 .actions a');
  assert.equal(await listed(page), ['leak']);
});

test('the map lights the edges of a node, narrows, and opens rows', async () => {
  const page = await open(sample, { hash: '#map' });
  await page.hover('.node:has-text("secret")');
  assert.equal(await page.$$eval('.edge.lit', (edges) => edges.map((edge) => edge.classList[1])), ['blocked']);
  await click(page, '.segments a:has-text("Flagged")');
  assert.is(await page.locator('.edge.allowed').count(), 0);
  await click(page, '.node:has-text("Bash")');
  assert.equal(await listed(page), ['deploy', 'push', 'env']);
});

test('the theme switch outlasts a reload', async () => {
  const page = await open(sample, { colorScheme: 'light' });
  await page.click('[data-action=theme]');
  await page.reload();
  assert.is(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), 'dark');
});

test('with scripts off, the summary, incidents, requirements and map still read', async () => {
  const page = await open(sample, { javaScriptEnabled: false });
  for (const part of ['.answers', '.timeline .column', '#investigations .item', '#certify .item', '.graph .node']) {
    assert.ok(await page.locator(part).first().isVisible(), part);
  }
});

test('markup and hidden characters in every field stay text', async () => {
  const text = `</script></title><img src=x onerror=alert(1)>"'\`{{x}}$&\u202e`;
  const names =
    'sessionId traceId agentId project product device source toolId server targetClass summary preview reasonCode ruleId error provider model';
  const fields = {
    ...Object.fromEntries(names.split(' ').map((name) => [name, text])),
    flags: [text, 'output:secret'],
  };
  const rows = [
    row({ ...fields, id: text, outcome: 'blocked' }),
    imported({ ...fields, parentId: text, agentId: `${text}2`, outcome: 'error' }),
    modelCall({ ...fields, inputTokens: 5 }),
    ...['__proto__', 'constructor'].map((name) => row({ id: name, project: name, sessionId: name, toolId: name })),
  ];
  const page = await open(receiptOf(rows));
  const value = encodeURIComponent(text);
  const views = [
    `#sessions?session=${value}`,
    `#activity?q=${value}`,
    `#activity?cited=constructor&from=${value}`,
    `#map?project=${value}`,
  ];
  for (const view of [...TABS.map((tab) => `#${tab}`), ...views, `#activity?project=${value}&event=${value}`]) {
    await show(page, view);
    assert.is(await page.locator('img').count(), 0, view);
    assert.not.match(await page.innerText('body'), '\u202e', view);
  }
  assert.is((await listed(page)).length, 3);
  assert.is(await page.innerText('dialog pre.added'), text.replace('\u202e', '<U+202E>'));
});

test('10,000 events page through, and agree with the command line', async () => {
  const kya = scratch();
  writeTrail(kya.home, 10_000);
  const { path, totals } = kya.json('receipt', '--out', 'receipt.html');
  const page = await open(path, { hash: '#activity?outcome=error' });
  assert.match(await page.innerText('.pager span'), `1–50 of ${totals.errors}`);
  await click(page, '[rel=next]');
  assert.match(await page.innerText('.pager span'), '51–100');
  await show(page, '#activity?q=dangerous');
  const { results } = kya.json('search', 'dangerous', '--limit', '5');
  assert.equal(
    (await listed(page)).slice(0, 5),
    results.map((event) => event.id),
  );
});

test.run();
