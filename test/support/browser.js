// Drives the system's Chromium: the one in $CHROMIUM, or else the first on PATH.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

export function launch() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error('Found no Chromium. Install it, or set CHROMIUM to its path.');
  return chromium.launch({ executablePath });
}

/** Opens a file or URL. `problems` gathers errors, policy violations, dialogs and requests to anywhere else. */
export async function visit(browser, target, { hash = '', ...options } = {}) {
  const url = target.startsWith('http') ? target : pathToFileURL(target).href;
  const own = target.startsWith('http') ? new URL(url).origin : url;
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  const problems = [];
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(String(error.stack)));
  page.on('dialog', (dialog) => problems.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on('request', (request) => {
    const address = request.url();
    if (!address.startsWith(own) && !address.startsWith('blob:')) problems.push(`request: ${address}`);
  });
  await page.goto(url + hash);
  return { page, problems };
}

/** Goes to a view of a receipt and waits until it is drawn. */
export async function show(page, hash) {
  await page.evaluate(
    (hash) =>
      location.hash === hash ||
      new Promise((done) => {
        addEventListener('hashchange', () => done(), { once: true });
        location.hash = hash;
      }),
    hash,
  );
  await drawn(page);
}

export const drawn = (page) => page.waitForSelector('[aria-busy=true]', { state: 'hidden' });

/** What axe finds wrong with the page as it is now. */
export async function violations(page) {
  await page.evaluate(axe.source);
  const results = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  return results.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}
