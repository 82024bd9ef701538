// The receipt of a million events: building it, and using it in Chromium.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { drawn, launch, visit } from '../test/support/browser.js';
import { bareParse, KYA, median, race, report, run, scaled, scratchFolder } from './support/measure.js';
import { writeTrail } from './support/trail.js';

const FILTERS = ['decision=blocked', 'outcome=error', 'kind=tool&tool=Bash', 'agent=codex', 'rule=git-force-push', ''];
const QUERIES = ['dangerous', 'failed git diff', 'files written by grok', 'invoice', 'user config'];

function receiptOf(events) {
  const home = scratchFolder();
  const [trail, path] = [writeTrail(home, events), join(home, 'receipt.html')];
  const build = (options) => run([...KYA, 'receipt', '--out', path], { home, ...options });
  return { trail, path, build, first: build({ memory: true }) };
}

report('Receipt of 1,000 events', { value: statSync(receiptOf(1000).path).size / 1000, unit: 'KB', target: 500 });

const events = scaled(1_000_000);
const { trail, path, build, first } = receiptOf(events);
const times = race({ bare: () => bareParse(trail), build });
const beside = { baseline: times.bare, against: 'bare parse' };
report(`Build the receipt, ${events} events`, { value: times.build, ...beside, target: 2 });
report('The same with no table cache', { value: first.ms, ...beside });
report('Peak memory of that', { value: first.peakMb, unit: 'MB' });
report('Size for each event', { value: statSync(path).size / events, unit: 'bytes', target: 60 });

/** In the page: the time from a change of the URL until the view is drawn, and the longest frame meanwhile. */
async function timeView(hash) {
  const frame = () => new Promise((done) => requestAnimationFrame(() => done(performance.now())));
  const started = await frame();
  const changed = new Promise((done) => addEventListener('hashchange', done, { once: true }));
  location.hash = hash;
  await changed;
  let [last, longest] = [started, 0];
  do {
    const now = await frame();
    [last, longest] = [now, Math.max(longest, now - last)];
  } while (document.querySelector('[aria-busy=true]'));
  return { ms: last - started, longest };
}

const browser = await launch();
try {
  const { page, problems } = await visit(browser, path);
  const paint = await page.waitForFunction(() => performance.getEntriesByName('first-contentful-paint')[0]?.startTime);
  report('First paint', { value: await paint.jsonValue(), target: 500 });
  await page.click('nav [data-tab=activity]');
  await page.waitForSelector('.events');
  await drawn(page);
  report('Events ready, from opening the file', { value: await page.evaluate(() => performance.now()) });

  const timeAll = async (hashes) => {
    const results = [];
    for (const hash of hashes) results.push(await page.evaluate(timeView, hash));
    return results;
  };
  const filters = (await timeAll(FILTERS.map((filter) => `#activity?${filter}`))).map(({ ms }) => ms);
  report('A filter, median', { value: median(filters), target: 100 });
  report('A filter, slowest', { value: Math.max(...filters) });
  const [cold, ...searches] = await timeAll(['warmup', ...QUERIES].map((query) => `#activity?q=${query}`));
  report('The first search, which unpacks all text', { value: cold.ms, target: 1500 });
  report('A search, slowest', { value: Math.max(...searches.map(({ ms }) => ms)), target: 1500 });
  report('The longest frame while searching', {
    value: Math.max(...[cold, ...searches].map(({ longest }) => longest)),
  });
  if (problems.length) throw new Error(problems.join('\n'));
} finally {
  await browser.close();
}
