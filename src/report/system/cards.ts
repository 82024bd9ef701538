// The System tab: what is set up around the trail. It reads what other commands left behind and runs no check itself.
import { homedir } from 'node:os';
import { messageOf } from '../../errors.ts';
import { redactLine } from '../../event/redact.ts';
import type { Table } from '../../trail/table.ts';
import { bad, type Card, type Reading } from './card.ts';
import { discovery, indicators, readiness } from './checks.ts';
import { hosts, imports } from './recording.ts';
import { sandboxes } from './sandboxes.ts';
import { alerts, otelExport } from './sending.ts';

const CARDS: Card[] = [hosts, imports, discovery, indicators, readiness, sandboxes, alerts, otelExport];
const MAX_ITEMS = 12;
const DETAIL_LIMIT = 240;

/** A damaged file costs its own card, not the page. */
function read(card: Card, table: Table, project: string): Reading | undefined {
  try {
    return card.read(table, project);
  } catch (error) {
    return { items: [{ name: 'Could not be read', detail: messageOf(error), badge: bad('Error') }] };
  }
}

export const systemCards = (table: Table, project: string) =>
  CARDS.map((card) => {
    const { checkedAt, items = [] } = read(card, table, project) ?? {};
    // Unlike a row of the trail, this text has not been masked yet.
    const shown = items
      .slice(0, MAX_ITEMS)
      .map((item) => ({ ...item, detail: redactLine(item.detail ?? '', DETAIL_LIMIT, homedir()) }));
    return { ...card, checkedAt, items: shown, more: items.length - shown.length };
  });
