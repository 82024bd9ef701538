// Holds a call for a person. An approval is for that exact call, once.

import { homedir } from 'node:os';
import { identity } from '../config/identity.ts';
import { type Action, type ToolCall, toAction } from '../event/action.ts';
import type { Event } from '../event/event.ts';
import { keyedHash } from '../event/ids.ts';
import { asObject, type Json, unwrapJson } from '../event/json.ts';
import { redact, redactLine } from '../event/redact.ts';
import { identityOf } from '../event/summary.ts';
import type { Ruling } from '../record/recorder.ts';
import { markCall, settleTickets } from './decide.ts';
import { openTicket, readStep, type Ticket, takeStep } from './tickets.ts';

const DETAIL_LENGTH = 4000;
const LINE_LENGTH = 400;

export type Held = Pick<Ruling, 'event' | 'decision'>;

/** A shell call's arguments that only describe it, or say how long to wait for it. */
const INCIDENTAL = /^(?:command|description|explanation|justification)$|timeout|wait|yield/i;

/** What else changes a shell call, such as its folder, its variables or a way out of the host's sandbox. */
function settingsOf(command: string, { args }: ToolCall): Json {
  const settings = Object.entries(asObject(args)).filter(([key, value]) => value !== command && !INCIDENTAL.test(key));
  return Object.fromEntries(settings);
}

/** What the action leaves out of the exact call. An MCP call does not depend on its folder. */
function scopeOf(action: Action, call: ToolCall, cwd: string): unknown[] {
  if (action.type === 'mcp') return [action.server];
  const [tool, args] =
    action.type === 'shell' ? ['', settingsOf(action.command, call)] : [call.tool, unwrapJson(call.args)];
  return [cwd, identityOf({ type: 'other', tool, args })];
}

const masked = (text: string) => redact(text, DETAIL_LENGTH, homedir());

/** Each string is masked before JSON escapes it, and the whole again for what only a key gives away. */
const maskedJson = (value: unknown) =>
  masked(JSON.stringify(value, (_key, member) => (typeof member === 'string' ? masked(member) : member), 1));

function detailOf(action: Action, call: ToolCall, event: Event): string {
  const hasSecret = event.targetClass === 'secret' || event.flags?.includes('args:secret');
  if (action.type !== 'shell') return hasSecret ? (event.summary ?? '') : maskedJson(unwrapJson(call.args) ?? {});
  const settings = settingsOf(action.command, call);
  const names = Object.keys(settings);
  return masked(action.command) + (names.length ? `\nwith ${maskedJson(hasSecret ? names : settings)}` : '');
}

/** Spends an approval. A call that passes a hook and then the gate is still one call. */
function spend(ticket: Ticket, source: string): boolean {
  const at = new Date().toISOString();
  if (ticket.status === 'approved') return takeStep(ticket.id, 'used', { by: source, at });
  const relayed = ticket.status === 'used' && source === 'gate' && readStep(ticket.id, 'used')?.by === 'hook';
  return relayed && at < ticket.expiresAt && takeStep(ticket.id, 'relayed', { at });
}

function ticketsFor({ event, decision }: Held, call: ToolCall, cwd: string) {
  if (event.verdict !== 'REQUIRE_APPROVE') throw new Error(`A call with the verdict ${event.verdict} cannot be held.`);
  const action = toAction(call);
  const scope = keyedHash(identity().hashKey, JSON.stringify([identityOf(action), scopeOf(action, call, cwd)]));
  const [folder, reason] = [cwd, decision.reason].map((text) => text && redactLine(text, LINE_LENGTH, homedir()));
  // A hook and the gate may see one MCP call from two folders. Two gates in two folders see two calls.
  const isSame = (ticket: Ticket) =>
    ticket.scope === scope && (ticket.folder === folder || ticket.event.source !== event.source);
  const known = settleTickets();
  return {
    same: known.filter(isSame),
    open: () => openTicket({ event, scope, detail: detailOf(action, call, event), folder, reason }, known),
  };
}

/** Closing a ticket marks the call that opened it. A repeat that gets the same answer is an event of its own. */
export function answering(event: Event, ticket: Ticket): Ticket {
  if (ticket.closing && ticket.event.id !== event.id) markCall(event, ticket.closing);
  return ticket;
}

const standing = (tickets: Ticket[], ...statuses: Ticket['status'][]) =>
  tickets.findLast(({ status }) => statuses.includes(status));

/**
 * For a REQUIRE_APPROVE call that is about to run. `used` means that it was approved and may run now. Any other
 * status means that it may not. A repeat gets the same ticket while that one is pending or rejected.
 */
export function hold(held: Held, call: ToolCall, cwd: string): Ticket {
  const { same, open } = ticketsFor(held, call, cwd);
  const spent = same.find((ticket) => spend(ticket, held.event.source));
  return answering(
    held.event,
    spent ? { ...spent, status: 'used' } : (standing(same, 'pending', 'rejected') ?? open()),
  );
}

/** As `hold`, for a call that will be made later: an approval is reported and left unspent. */
export function requestApproval(held: Held, call: ToolCall, cwd: string): Ticket {
  const { same, open } = ticketsFor(held, call, cwd);
  return answering(held.event, standing(same, 'pending', 'approved', 'rejected') ?? open());
}

/** Tells the agent why its call did not run. */
export function holdMessage({ id, status, event }: Ticket): string {
  const call = `${event.toolId} (ticket ${id})`;
  if (status === 'rejected') return `A person rejected ${call}. Do not try it again or another way.`;
  if (status === 'expired') return `Nobody approved ${call} in time, so kya did not run it.`;
  return `kya holds ${call} for approval. Ask the user to run "kya approve --id ${id}" in their own terminal, then repeat the same call.`;
}
