// The live report in Chromium.

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { writeTrail } from '../../bench/support/trail.js';
import { show } from '../support/browser.js';
import { scratch } from '../support/kya.js';
import { withLivePage } from '../support/live-page.js';
import { sampleRows } from '../support/report.js';
import { imported, row } from '../support/rows.js';

test('an empty page fills as events arrive, incidents follow, and erased rows go', async () => {
  const kya = scratch();
  await withLivePage(kya, async (page, report, problems) => {
    kya.seed(sampleRows());
    await page.waitForSelector('.headline b:text-is("10")');
    await page.waitForSelector('.leads :text("credential")');
    await show(page, '#activity?q=stripe');
    assert.ok(await page.isVisible('#event-transfer'));
    assert.is(kya.run(['prune', '--session', 'session-web']).status, 0);
    await page.waitForSelector('#event-transfer', { state: 'detached' });
    assert.equal(problems, []);
    await report.stop();
    await page.waitForSelector('.pulse:text("Disconnected")');
  });
});

test("updates keep the reader's place: scroll, focus, unfolded rows and the open event", async () => {
  const kya = scratch();
  writeTrail(kya.home, 3000);
  await withLivePage(kya, async (page, _report, problems) => {
    await show(page, '#activity');
    await page.click('#facet-project summary');
    const reading = page.locator(`#${await page.locator('.events tbody tr').nth(25).getAttribute('id')}`);
    await reading.locator('a').click();
    const place = async () => [(await reading.boundingBox()).y, await page.innerText('dialog[open]')];
    const before = await place();

    const now = () => new Date().toISOString();
    kya.seed([
      row({ id: 'fresh', ts: now(), summary: 'git remote -v', flags: ['output:secret', 'secret:github-token'] }),
    ]);
    await page.waitForSelector('text=Show 1 new event');
    await page.waitForSelector('#investigations :text("git remote -v")', { state: 'attached' });
    assert.equal(await place(), before);
    assert.ok(await page.isVisible('#facet-project details[open]'));
    await page.keyboard.press('Escape');
    await page.waitForURL(/#activity$/);
    assert.is((await reading.boundingBox()).y, before[0]);
    assert.ok(await reading.evaluate((element) => element.contains(document.activeElement)));

    await page.click('text=Show 1 new event');
    await page.waitForSelector('#event-fresh');
    kya.seed([row({ id: 'fresh', ts: now(), verdict: undefined, outcome: 'error' })]);
    await page.waitForSelector('#event-fresh .badge.failed');
    assert.match(await page.innerText('.pager span'), 'of 3,001');
    assert.equal(problems, []);
  });
});

const listed = (page) => page.$$eval('.events tbody tr', (rows) => rows.map((row) => row.id));
const recent = (fields) => row({ ts: new Date().toISOString(), ...fields });
/** An incident shows only once the page has fetched itself afresh. */
const LEAK = { summary: 'git remote -v', flags: ['output:secret', 'secret:github-token'] };
const refreshed = (page) => page.waitForSelector('#investigations :text("git remote -v")', { state: 'attached' });

test('the results of a search hold still, and the button counts only what matches', async () => {
  const kya = scratch();
  kya.seed(Array.from({ length: 30 }, (_, i) => row({ summary: `make deploy stage-${i}` })));
  await withLivePage(kya, async (page) => {
    await show(page, '#activity?q=deploy');
    const before = await listed(page);
    kya.seed([recent({ id: 'fresh', summary: 'deploy' }), recent({ summary: 'ls' }), recent(LEAK)]);
    await refreshed(page);
    await page.waitForSelector('text=Show 1 new event');
    assert.equal(await listed(page), before);
    await page.click('text=Show 1 new event');
    await page.waitForSelector('#event-fresh');
  });
});

test('a list that is being read keeps its rows when older history arrives, and its button follows the filter', async () => {
  const kya = scratch();
  kya.seed(Array.from({ length: 200 }, (_, i) => row({ at: i, project: 'shop' })));
  await withLivePage(kya, async (page) => {
    await show(page, '#activity?project=shop');
    kya.seed([imported({ id: 'old', at: -900, project: 'shop' })]);
    await page.waitForSelector('.pager :text("of 201")');
    assert.not.ok((await listed(page)).includes('event-old'), 'it is listed by its time, not by its arrival');

    await page.evaluate(() => scrollTo(0, 400));
    const before = await listed(page);
    const older = ['shop', 'shop', 'blog'].map((project, i) => imported({ at: -1000 - i, project }));
    kya.seed([...older, recent({ ...LEAK, project: 'blog' })]);
    await refreshed(page);
    await page.waitForSelector('text=Show 2 new events');
    assert.equal(await listed(page), before);
    assert.match(await page.innerText('.pager span'), 'of 201');
    await page.click('text=Show 2 new events');
    await page.waitForSelector('.pager :text("of 203")');
  });
});

test('the live report shows the zone that --tz names', async () => {
  const kya = scratch();
  kya.seed([row({ id: 'one', ts: '2026-08-11T03:30:00.000Z' })]);
  await withLivePage(kya, async (page) => {
    await page.goto(`${kya.json('receipt', '--live', '--tz', 'America/St_Johns').url}#activity`);
    assert.is(await page.innerText('#event-one time'), 'Aug 11 01:00:00');
  });
});

test.run();
