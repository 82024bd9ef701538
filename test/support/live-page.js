// The live report, open in Chromium.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launch, visit } from './browser.js';
import { startReport } from './report.js';

/** Runs `use` with a live page that may decide tickets. */
export async function withLivePage(kya, use) {
  const [report, browser] = await Promise.all([startReport(kya), launch()]);
  try {
    const approver = readFileSync(join(kya.home, '.kya/keys/report-approver.token'), 'utf8');
    const { page, problems } = await visit(browser, report.at('/', { approver }));
    await page.waitForSelector('.pulse.pass');
    await use(page, report, problems);
  } finally {
    await browser.close();
    await report.stop();
  }
}
