// Tickets as the terminal, JSON and the live report show them.
import { describeClosing } from '../event/approval.ts';
import type { Ticket } from './tickets.ts';

/** The part of a ticket that changes. */
export function stateOf({ id, status, expiresAt, caller, closing }: Ticket) {
  const { answer, decidedBy, decidedVia } = closing ?? {};
  return { id, status, expiresAt, caller, answer, decidedBy, decidedVia };
}

/** The keyed hashes stay behind. */
export function publicTicket(ticket: Ticket) {
  const { openedAt, detail, folder, reason, event } = ticket;
  const { toolId, summary, files, hosts, reasonCode, ruleId, project, product, sessionId, source } = event;
  const call = {
    eventId: event.id,
    toolId,
    summary,
    detail,
    files,
    hosts,
    folder,
    project,
    product,
    sessionId,
    source,
  };
  return { ...stateOf(ticket), openedAt, ...call, reasonCode, ruleId, reason };
}

export type TicketState = ReturnType<typeof stateOf>;
export type PublicTicket = ReturnType<typeof publicTicket>;

/** What a person needs in order to decide. */
export function describeTicket({ id, status, expiresAt, detail, folder, reason, caller, closing, event }: Ticket) {
  const isOpen = status === 'pending' || status === 'approved';
  const life = isOpen ? `, expires in ${Math.ceil((Date.parse(expiresAt) - Date.now()) / 60_000)} min` : '';
  const place = folder ?? event.project;
  return [
    `${id}  ${status}${life}  ${event.toolId}${place ? ` in ${place}` : ''} (${event.ruleId ?? event.reasonCode})`,
    ...detail.split('\n').map((line) => `  | ${line}`),
    closing
      ? `  It ${closing.answer === 'expired' ? '' : 'was '}${describeClosing(closing)}.`
      : reason && `  ${reason}`,
    isOpen && caller === 'gone' && '  The caller has stopped waiting, so the call runs only if it is repeated.',
  ]
    .filter(Boolean)
    .join('\n');
}
