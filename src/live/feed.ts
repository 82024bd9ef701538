// Tells one open page what was appended to the trail, as server-sent events. It never reads more than the trail's end.
import { statSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { settleTickets } from '../approvals/decide.ts';
import { publicTicket, stateOf } from '../approvals/describe.ts';
import { trailPath } from '../config/home.ts';
import { tableFrom } from '../trail/open.ts';
import { NEWLINE, readRange } from '../trail/read.ts';
import { Segment } from '../trail/segment.ts';
import type { ShownEvent } from '../trail/table.ts';

const POLL_MS = 100;
const POLLS_PER_TICKET_CHECK = 5;
/** New rows are merged with this much of the trail before them, where a call's other rows nearly always lie. */
const CONTEXT_BYTES = 1 << 19;
/** More than this at once is an import, which the page picks up when it next loads afresh. */
const MAX_DELTA_BYTES = 1 << 22;

export interface Update {
  /** Each event that has a new row, whole. */
  events: ShownEvent[];
  /** The trail changed in a way that `events` does not describe. */
  stale: boolean;
  tickets: ReturnType<typeof ticketNews>;
}

/** Every ticket's state, and the whole of those that are pending. */
export const ticketNews = () =>
  settleTickets().map((ticket) => (ticket.status === 'pending' ? publicTicket : stateOf)(ticket));

/** Where the trail's last whole line ends. */
export function settledSize(): number {
  const size = statSync(trailPath(), { throwIfNoEntry: false })?.size ?? 0;
  if (size === 0) return 0;
  const start = Math.max(size - (1 << 16), 0);
  return start + readRange(trailPath(), start, size).lastIndexOf(NEWLINE) + 1;
}

async function eventsBetween(from: number, to: number): Promise<ShownEvent[]> {
  if (to <= from || to - from > MAX_DELTA_BYTES) return [];
  // The context may begin inside a line, which is then one bad line and no event.
  const parse = (start: number, end: number) => Segment.parse(readRange(trailPath(), start, end));
  const added = parse(from, to);
  const [alone, recent] = [
    await tableFrom([added]),
    await tableFrom([parse(Math.max(from - CONTEXT_BYTES, 0), from), added]),
  ];
  const touched = new Set(alone.words('id').words.map((id) => recent.find(id)));
  return [...touched].filter((event) => event >= 0).map((event) => recent.event(event));
}

/** Erasing rows changes the trail without growing it, so its size is not enough. */
function stampOfTrail(): string {
  const stat = statSync(trailPath(), { throwIfNoEntry: false });
  return `${stat?.size}:${stat?.mtimeMs}`;
}

/** Runs until the page goes. Each message's id is the offset that it reaches, so a page can resume from there. */
export async function feed(response: ServerResponse, from: number): Promise<void> {
  let [offset, stamp] = [from, stampOfTrail()];
  let tickets: Update['tickets'] = [];
  for (let poll = 0; !response.destroyed; poll++, await sleep(POLL_MS)) {
    const now = stampOfTrail();
    const size = poll === 0 || now !== stamp ? settledSize() : offset;
    const changed = size !== offset || now !== stamp;
    const news: typeof tickets = changed || poll % POLLS_PER_TICKET_CHECK === 0 ? ticketNews() : tickets;
    if (poll > 0 && !changed && JSON.stringify(news) === JSON.stringify(tickets)) continue;
    const events = await eventsBetween(offset, size);
    const update: Update = { events, stale: changed && events.length === 0, tickets: news };
    [offset, stamp, tickets] = [size, now, news];
    response.write(`id: ${offset}\ndata: ${JSON.stringify(update)}\n\n`);
    while (response.writableNeedDrain && !response.destroyed) await sleep(POLL_MS);
  }
}
