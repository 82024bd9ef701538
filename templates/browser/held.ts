// On a live page, the list of events holds still while someone reads it. Other events wait behind a button.
import { filtersOf } from '../../src/report/view/activity.ts';
import { type Params, rowsLink } from '../../src/report/view/link.ts';
import type { Table } from '../../src/trail/table.ts';

interface Listing {
  /** The filters, as a link. */
  view: string;
  table: Table;
  events: Uint32Array;
}

let last: Listing | undefined;

/** Any new event may change the order of a search's results, so those are held even at the top of the page. */
const isReading = ({ q, page }: Params) =>
  Boolean(q ?? page) || scrollY > 0 || document.querySelector('dialog[open], .events :focus') !== null;

/** The same events by their numbers in a newer table, where older history or an erasure may have moved them. */
function renumbered({ table: old, events }: Listing, table: Table): Uint32Array {
  const shared = Math.min(old.size, table.size);
  let unmoved = old === table ? shared : 0;
  while (unmoved < shared && old.id(unmoved) === table.id(unmoved)) unmoved++;
  if (unmoved === old.size) return events;
  const numbers = new Map<string, number>();
  for (let event = unmoved; event < table.size; event++) numbers.set(table.id(event), event);
  return events
    .map((event) => (event < unmoved ? event : (numbers.get(old.id(event)) ?? table.size)))
    .filter((event) => event < table.size);
}

/** Given the events that pass the filters now: those to list, and how many of them are kept back. */
export function holdStill(
  table: Table,
  passing: Uint32Array,
  params: Params,
): { events: Uint32Array; waiting: number } {
  const view = rowsLink(filtersOf(params));
  const held = last?.view === view && isReading(params) ? renumbered(last, table) : undefined;
  const events = held?.length ? held : passing;
  last = { view, table, events };
  if (events === passing) return { events, waiting: 0 };
  const isListed = new Uint8Array(table.size);
  for (let i = 0; i < events.length; i++) isListed[events[i]!] = 1;
  let waiting = 0;
  for (let i = 0; i < passing.length; i++) waiting += 1 - isListed[passing[i]!]!;
  return { events, waiting };
}

export function catchUp(): void {
  last = undefined;
}
