// Keeps a held call waiting until a person decides.

import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../errors.ts';
import type { ToolCall } from '../event/action.ts';
import { timeOut } from './decide.ts';
import { answering, type Held, hold } from './hold.ts';
import { findTicket, type Ticket } from './tickets.ts';
import { joinWaiters } from './waiters.ts';

const POLL_MS = 100;
const POLLS_PER_STAY = 10;
const DEFAULT_TIMEOUT_S = 300;

export interface WaitOptions {
  /** By default `KYA_APPROVAL_TIMEOUT` seconds. The wait also ends when the ticket expires. */
  timeoutMs?: number;
  /** Ends the wait by throwing. The ticket stays open, so the call can be approved and then repeated. */
  signal?: AbortSignal;
  /** Called with each ticket that the call starts to wait on. */
  onPending?(ticket: Ticket): void;
}

function configuredTimeoutMs(): number {
  const seconds = Number(process.env.KYA_APPROVAL_TIMEOUT || DEFAULT_TIMEOUT_S);
  if (!(seconds >= 0)) throw new UserError('KYA_APPROVAL_TIMEOUT must be a number of seconds.');
  return seconds * 1000;
}

const current = (ticket: Ticket): Ticket => findTicket(ticket.id) ?? { ...ticket, status: 'expired' };

/** As `hold`, but the ticket that it gives is never pending. Only `used` lets the call run. */
export async function awaitApproval(held: Held, call: ToolCall, cwd: string, options: WaitOptions = {}) {
  const deadline = Date.now() + (options.timeoutMs ?? configuredTimeoutMs());
  let ticket = hold(held, call, cwd);
  while (ticket.status === 'pending') {
    const waiter = joinWaiters(ticket.id, deadline);
    try {
      ticket = current(ticket);
      options.onPending?.(ticket);
      for (let poll = 1; ticket.status === 'pending' && Date.now() < deadline; poll++) {
        if (poll % POLLS_PER_STAY === 0) waiter.stay();
        await sleep(POLL_MS, undefined, { signal: options.signal });
        ticket = current(ticket);
      }
      // A ticket that has been erased gets no note. One that a person decides at the last moment keeps their answer.
      if (!ticket.closing && findTicket(ticket.id)) timeOut(ticket);
      ticket = current(ticket);
      // An approval still has to be spent. If a twin of this call gets it first, this one needs a new ticket.
      const isApproved = ticket.status === 'approved' || ticket.status === 'used';
      ticket = isApproved ? hold(held, call, cwd) : answering(held.event, ticket);
    } finally {
      waiter.leave();
    }
  }
  return ticket;
}
