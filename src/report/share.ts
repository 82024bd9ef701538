// A page to send on: counts and sums only. Nothing that a user or a log could have named is on it.

import template from '../../templates/share.hbs';
import type { Zone } from '../event/zone.ts';
import { HOSTS } from '../hosts/registry.ts';
import type { Table } from '../trail/table.ts';
import { periodOf } from '../trail/window.ts';
import { analyse } from './analysis.ts';
import { certifySummary } from './certify.ts';
import { render } from './render.ts';
import { page } from './shell.ts';
import { dates } from './view/dates.ts';
import type { Dimension } from './view/dimensions.ts';
import { allEvents } from './view/filter.ts';
import { overview } from './view/overview.ts';
import { countOver, share } from './view/tally.ts';

/** The form of kya's own reason codes. */
const OWN_REASONS = /^[A-Z_]{2,32}$/;

/** Counts by value, where `nameOf` gives a name that is safe to show. The rest are counted together. */
function rollUp(table: Table, dimension: Dimension, title: string, nameOf: (word: string) => string | undefined) {
  const counts = new Map<string, number>();
  for (const { word, events } of countOver(table, dimension, allEvents(table))) {
    const name = nameOf(word) ?? 'Other';
    counts.set(name, (counts.get(name) ?? 0) + events);
  }
  const most = Math.max(...counts.values());
  const rows = [...counts].map(([label, events]) => ({ label, events, width: share(events, most, 1) }));
  return { title, rows: rows.sort((a, b) => b.events - a.events) };
}

export function sharePage(table: Table, trail: Table, zone: Zone): string {
  const { incidents, certified } = analyse(table, trail);
  const { totals, sessionCount, unpriced, sparkline, timeline, mix } = overview(table, zone) ?? {};
  const period = periodOf(table);
  const body = render(
    template,
    {
      ...{ totals, period, sessionCount, unpriced, sparkline, timeline, mix },
      attention: { total: incidents.attention.total, worst: incidents.attention.worst },
      certify: certifySummary(certified),
      products: rollUp(table, 'product', 'Product', (word) => HOSTS.find((host) => host.id === word)?.title),
      reasons: rollUp(table, 'reason', 'Reason', (word) => OWN_REASONS.exec(word)?.[0]),
    },
    zone,
  );
  // The shared parts link to rows, which this page does not have.
  return page({ title: `kya · Summary · ${dates(period, zone)}`, zone, body: body.replace(/ href="[^"]*"/g, '') });
}
