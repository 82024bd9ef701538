// Approval tickets, as files that any number of processes share without a lock.
// A ticket's file never changes. Each later step is a file of its own that can be created only once, so of two
// decisions one stands, and of two calls one gets the approval.

import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { kyaPath } from '../config/home.ts';
import { createOnce } from '../config/identity.ts';
import { namesIn, readJson } from '../config/read.ts';
import { codeOf, UserError } from '../errors.ts';
import type { Answer, Closing } from '../event/approval.ts';
import type { Event } from '../event/event.ts';
import { type Waiters, waitersFolder, waitersOn } from './waiters.ts';

/** How long a ticket waits for a person, and then how long their decision holds. */
export const TICKET_LIFE_MS = 15 * 60_000;
const KEPT_MS = 60 * 60_000;
const MAX_TICKETS = 1000;

interface Opened {
  id: string;
  openedAt: string;
  /** The held call's row, and so only masked text. */
  event: Event;
  /** Keyed hash of what the row's `argsHash` leaves out of the exact call. */
  scope: string;
  /** What the person needs to see and the row's one line may not show: the arguments, masked. */
  detail: string;
  /** The caller's working folder, and the guard's reason. Both are masked. */
  folder?: string;
  reason?: string;
}

export interface Ticket extends Opened {
  status: 'pending' | Answer | 'used' | 'expired';
  /** For a pending ticket that a caller waits on, this is when the caller gives up. */
  expiresAt: string;
  closing?: Closing;
  caller: Waiters['caller'];
}

/** `relayed`: a hook used the approval, and the gate behind that hook has let the same call through. */
interface Steps {
  ticket: Opened;
  decision: Closing & { at: string };
  used: { by: string; at: string };
  relayed: { at: string };
}

export const approvalsFolder = (): string => kyaPath('approvals');
const pathOf = (id: string, step: keyof Steps) => join(approvalsFolder(), `${id}.${step}.json`);

export function readStep<Step extends keyof Steps>(id: string, step: Step): Steps[Step] | undefined {
  try {
    return readJson(pathOf(id, step)) as Steps[Step] | undefined;
  } catch (error) {
    // Another process has just removed an old ticket.
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/** True for the one caller whose step it is. */
export function takeStep<Step extends keyof Steps>(id: string, step: Step, value: Steps[Step]): boolean {
  const text = JSON.stringify({ ...value, nonce: randomBytes(8).toString('hex') });
  createOnce(pathOf(id, step), () => text);
  return readFileSync(pathOf(id, step), 'utf8') === text;
}

export function findTicket(id: string): Ticket | undefined {
  const opened = /^[0-9a-f]+$/.test(id) ? readStep(id, 'ticket') : undefined;
  if (!opened) return undefined;
  const closing = readStep(id, 'decision');
  const { caller, until } = waitersOn(id);
  const expires = closing
    ? Date.parse(closing.at) + (closing.answer === 'expired' ? 0 : TICKET_LIFE_MS)
    : Math.min(Date.parse(opened.openedAt) + TICKET_LIFE_MS, until);
  const unused = Date.now() < expires ? (closing?.answer ?? 'pending') : 'expired';
  const status = existsSync(pathOf(id, 'used')) ? 'used' : unused;
  return { ...opened, id, status, expiresAt: new Date(expires).toISOString(), closing, caller };
}

/** Every ticket of about the last hour, oldest first. */
export function listTickets(): Ticket[] {
  const names = namesIn(approvalsFolder());
  return names
    .flatMap((name) => (name.endsWith('.ticket.json') && findTicket(name.split('.')[0]!)) || [])
    .sort((a, b) => Date.parse(a.openedAt) - Date.parse(b.openedAt));
}

/** `known` is the list as just read. Those long over are removed; the trail keeps their decisions. */
export function openTicket(call: Omit<Opened, 'id' | 'openedAt'>, known: Ticket[]): Ticket {
  const old = known.filter((ticket) => Date.parse(ticket.expiresAt) + KEPT_MS < Date.now());
  for (const { id } of old) {
    for (const step of ['ticket', 'decision', 'used', 'relayed'] as const) rmSync(pathOf(id, step), { force: true });
    rmSync(waitersFolder(id), { force: true, recursive: true });
  }
  if (known.filter(({ status }) => status === 'pending').length >= MAX_TICKETS) {
    throw new UserError(`${MAX_TICKETS} calls already wait for approval.`, 'See kya approvals.');
  }
  const id = randomBytes(5).toString('hex');
  takeStep(id, 'ticket', { id, openedAt: new Date().toISOString(), ...call });
  return findTicket(id)!;
}
