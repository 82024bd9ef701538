// Ends a ticket's wait, and tells the trail how: in a note, and on the call itself.
import { userInfo } from 'node:os';
import { UserError } from '../errors.ts';
import { type Answer, approvalFlag, type Closing, describeClosing } from '../event/approval.ts';
import type { Event } from '../event/event.ts';
import { redactLine } from '../event/redact.ts';
import { Recorder } from '../record/recorder.ts';
import { findTicket, listTickets, type Ticket, takeStep } from './tickets.ts';

const NAME_LENGTH = 120;

const append = (row: Event) => new Recorder({ source: 'cli' }).append(row);

/** The call's row again, with the answer. A row of any other shape would change which rows it is paired with. */
export function markCall(event: Event, { answer, decidedBy, decidedVia }: Closing): void {
  const flags = [...(event.flags ?? []), approvalFlag(answer)].sort();
  append({ ...event, flags, decidedBy, decidedVia });
}

/** False if the ticket was closed first by someone else. */
function close({ id, event }: Ticket, closing: Closing, time: number): boolean {
  if (!takeStep(id, 'decision', { ...closing, at: new Date(time).toISOString() })) return false;
  markCall(event, closing);
  const note = new Recorder({ source: 'cli', dryRun: true }).write({
    kind: 'note',
    name: 'kya.approval',
    time,
    summary: `Ticket ${id} ${describeClosing(closing)}, for event ${event.id}: ${event.toolId} ${event.summary ?? ''}`,
    sessionId: event.sessionId,
    agentId: event.agentId,
    project: event.project,
    decidedBy: closing.decidedBy,
    decidedVia: closing.decidedVia,
    flags: [approvalFlag(closing.answer)],
  });
  // It belongs to the call's project, wherever the person was.
  const { repository, folder, remote } = event;
  append({ ...note, repository, folder, remote });
  return true;
}

export const timeOut = (ticket: Ticket): boolean =>
  close(ticket, { answer: 'expired' }, Math.min(Date.parse(ticket.expiresAt), Date.now()));

/** No process need be running when a ticket lapses, so whichever sees it next writes the note. */
function settled(ticket: Ticket): Ticket {
  if (ticket.status !== 'expired' || ticket.closing) return ticket;
  timeOut(ticket);
  return findTicket(ticket.id) ?? ticket;
}

/** As `listTickets`, once the trail has a note of each that has lapsed. */
export const settleTickets = (): Ticket[] => listTickets().map(settled);

function account(): string {
  try {
    return redactLine(userInfo().username, NAME_LENGTH);
  } catch {
    // In a container the user may have no name.
    return `uid ${process.getuid?.()}`;
  }
}

/** A person's decision. The caller makes sure that it is a person's. */
export function decide(id: string, answer: Answer, decidedVia: NonNullable<Closing['decidedVia']>): Ticket {
  const ticket = findTicket(id.trim().toLowerCase());
  if (!ticket) {
    throw new UserError(`There is no ticket "${id}".`, 'kya approvals lists them. A denied call never has one.');
  }
  const closed = ticket.status === 'pending' && close(ticket, { answer, decidedBy: account(), decidedVia }, Date.now());
  const now = settled(findTicket(ticket.id) ?? ticket);
  if (closed) return now;
  const state = now.closing ? describeClosing(now.closing) : now.status;
  throw new UserError(`Ticket ${ticket.id} is already ${state}.`, 'Only a pending one can be decided.');
}
