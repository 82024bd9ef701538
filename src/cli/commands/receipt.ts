// Everything but the totals is loaded on demand, so `receipt --json` stays quick.

import { UserError } from '../../errors.ts';
import { zoneOf } from '../../event/zone.ts';
import { count, period, plural, usd } from '../../text/format.ts';
import type { Table } from '../../trail/table.ts';
import { type Totals, totalsOf } from '../../trail/totals.ts';
import { narrow, periodOf } from '../../trail/window.ts';
import { defineCommand, type Flags, JSON_OPTION } from '../command.ts';
import { announcedKey, KEY_OPTION } from '../key.ts';
import { print, printJson, warn } from '../output.ts';
import { deliverPage, PAGE_OPTIONS, scopeOf } from '../page.ts';
import { openWindow, WINDOW_OPTIONS } from '../window.ts';

const options = {
  ...PAGE_OPTIONS,
  ...WINDOW_OPTIONS,
  q: { value: 'query', help: 'Only the events that this search finds' },
  share: { help: 'Write a small page of totals that names no project, path or session' },
  sign: { help: 'Write a signed bundle beside the page, for kya verify' },
  ...KEY_OPTION,
  live: { help: 'Serve the page on loopback and keep it current, until stopped' },
  ...JSON_OPTION,
} as const;

type ReceiptFlags = Flags<typeof options>;

interface Made {
  table: Table;
  path?: string;
  bundle?: string;
}

const asksForFile = (flags: ReceiptFlags) => flags.out !== undefined || flags.share || flags.sign;

/** Shows the live report, if the flags ask for it or if it runs and they ask for nothing that it lacks. */
async function showedLive(flags: ReceiptFlags): Promise<boolean> {
  const plain = !asksForFile(flags) && scopeOf(flags).length === 0;
  if (flags.live && !plain) {
    throw new UserError('--live shows the whole trail and writes no file.', 'Give it only --open, --tz or --json.');
  }
  if (!flags.live && !(plain && flags.open && !flags.json)) return false;
  const { livePort, showLive } = await import('../../live/address.ts');
  const port = (await livePort()) ?? (flags.live && (await (await import('../../live/run.ts')).runLive(warn)));
  if (!port) return false;
  const { url } = await showLive(port, flags.open, flags.tz);
  if (flags.json) printJson({ url });
  else print(`Live report: ${url}`);
  return true;
}

async function matching(table: Table, query?: string): Promise<Table> {
  if (query === undefined) return table;
  const { events, partial } = await (await import('../query.ts')).runQuery(table, query);
  if (partial) warn('No event has every word of the query, so these have some.');
  return table.select(events.toSorted());
}

/** Narrows the trail and writes the page, unless only the totals are wanted. */
async function makeReceipt(trail: Table, flags: ReceiptFlags): Promise<Made> {
  const table = await matching(narrow(trail, flags), flags.q);
  if (flags.json && !flags.open && !asksForFile(flags)) return { table };
  // A signed page is evidence, which reads the same to everyone.
  const tz = flags.tz ?? (flags.sign ? 'UTC' : undefined);
  const page = flags.share
    ? (await import('../../report/share.ts')).sharePage(table, trail, zoneOf(tz))
    : (await import('../../report/receipt.ts')).receiptPage(table, { trail, scope: scopeOf(flags), tz });
  // A signed page cannot be made again, so the next receipt must not take its name.
  const stamp = flags.sign ? `-signed-${new Date().toISOString().replace(/\W/g, '')}` : '';
  return { table, path: await deliverPage(`${flags.share ? 'share' : 'receipt'}${stamp}`, page, flags) };
}

/** The page is made from the very bytes that the bundle's root covers. */
async function makeSignedReceipt(flags: ReceiptFlags): Promise<Made> {
  const key = announcedKey(flags.key);
  const snapshot = await (await import('../../seal/snapshot.ts')).readSnapshot();
  const { table, path } = await makeReceipt(snapshot.table, flags);
  const bundle = `${path}.bundle.json`;
  (await import('../../seal/bundle.ts')).writeBundle(bundle, { key, trail: snapshot.tree.head(), files: [path!] });
  return { table, path, bundle };
}

const headline = ({ events, blocked, rejected, wouldBlock, errors, costUsd }: Totals) =>
  `${plural(events, 'event')}: ${count(blocked)} blocked, ${count(wouldBlock)} would have been blocked, ` +
  `${rejected ? `${count(rejected)} rejected by a person, ` : ''}${count(errors)} failed. Cost: ${usd(costUsd)}.`;

export default defineCommand({
  options,
  examples: ['kya receipt --open', 'kya receipt --days 30 --share', 'kya receipt --project api --sign --out api.html'],
  async run(_args, flags) {
    if (flags.key !== undefined && !flags.sign) throw new UserError('--key is only for --sign.');
    const zone = zoneOf(flags.tz);
    if (await showedLive(flags)) return;
    const { table, path, bundle } = await (flags.sign
      ? makeSignedReceipt(flags)
      : makeReceipt(await openWindow({}), flags));
    const result = { totals: totalsOf(table), period: periodOf(table), badLines: table.badLines, path, bundle };
    if (flags.json) return printJson(result);
    if (table.size) print(`${headline(result.totals)}\nCovers ${period(result.period, zone)}.`);
    else print(scopeOf(flags).length ? 'No events match.' : 'No events yet. kya start or kya import brings some in.');
    print(`Wrote ${path}`);
    if (bundle) print(`Signed it in ${bundle}\nSend both files. kya verify checks the bundle.`);
    if (flags.share) print('It holds totals only. Nothing was uploaded: send the file yourself.');
  },
});
