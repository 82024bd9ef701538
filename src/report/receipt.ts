// Builds the receipt: the summary as real HTML, then the events as blocks.

import bar from '../../templates/bar.hbs';
import script from '../../templates/browser/main.ts?inline';
import receipt from '../../templates/receipt.hbs';
import investigationsTab from '../../templates/tabs/investigations.hbs';
import mapTab from '../../templates/tabs/map.hbs';
import overviewTab from '../../templates/tabs/overview.hbs';
import systemTab from '../../templates/tabs/system.hbs';
import { zoneOf } from '../event/zone.ts';
import { listRules } from '../policy/rules/index.ts';
import type { Table } from '../trail/table.ts';
import { countBy } from '../trail/totals.ts';
import { periodOf } from '../trail/window.ts';
import { analyse } from './analysis.ts';
import { blockElements, manifestOf } from './blocks/write.ts';
import { certifyCitations, certifyHtml, certifySummary } from './certify.ts';
import { type Live, type Meta, TABS, type Tab, titleOf } from './meta.ts';
import { render } from './render.ts';
import { page } from './shell.ts';
import { systemCards } from './system/cards.ts';
import { map } from './view/map.ts';
import { overview } from './view/overview.ts';

export interface ReceiptOptions {
  /** The whole that the table is a window on. */
  trail?: Table;
  /** How the table was narrowed, in words. */
  scope: string[];
  /** Without it the page is drawn in this machine's zone, and drawn again in its reader's if that is another. */
  tz?: string;
  home?: Tab;
  live?: Live;
}

function rulesOf(table: Table): Meta['rules'] {
  const matched = countBy(table, 'ruleId');
  return listRules()
    .filter(({ id }) => matched.has(id))
    .map(({ id, reason, safer }) => ({ id, reason, safer }));
}

/** The page in pieces, since a large one is longer than a string may be. */
export async function* receiptPage(table: Table, options: ReceiptOptions) {
  const { trail = table, scope, tz, home = 'overview', live } = options;
  const zone = zoneOf(tz);
  const { incidents, certified } = analyse(table, trail);
  const digest = {
    scope,
    badLines: table.badLines,
    attention: incidents.attention,
    certify: certifySummary(certified),
  };
  const drawn: Partial<Record<Tab, string>> = {
    overview: render(overviewTab, { ...digest, ...overview(table, zone) }, zone),
    investigations: render(investigationsTab, incidents.tab, zone),
    certify: certifyHtml(certified),
    map: render(mapTab, map(table, zone) ?? {}, zone),
    system: render(systemTab, { cards: systemCards(table, process.cwd()) }, zone),
  };
  const tallies: Partial<Record<Tab, number>> = { investigations: incidents.attention.total };
  const tabs = (Object.keys(TABS) as Tab[]).map((id) => ({ id, title: TABS[id], html: drawn[id], tally: tallies[id] }));
  const meta: Meta = {
    period: periodOf(table),
    zone: { name: zone.name, chosen: tz !== undefined },
    manifest: manifestOf(table),
    digest,
    rules: rulesOf(table),
    live,
  };
  yield page({
    title: titleOf(meta, zone),
    zone,
    bar: render(bar, { tabs, live }),
    body: render(receipt, { tabs, size: table.size, meta: JSON.stringify(meta) }),
    script,
    home,
    live: Boolean(live),
  });
  yield* blockElements(table, [...incidents.citations, ...certifyCitations(certified)]);
}
