// Takes a call from the guard's verdict, through a person's approval if it needs one, to a yes or a no.

import { workingFolder } from '../config/home.ts';
import { messageOf } from '../errors.ts';
import type { Decision } from '../event/decision.ts';
import type { LiveCall, Recorder, Ruling } from '../record/recorder.ts';
import { refusal } from '../record/refusal.ts';
import { hold, holdMessage } from './hold.ts';
import type { Ticket } from './tickets.ts';
import { awaitApproval, type WaitOptions } from './wait.ts';

export interface AdmitOptions extends WaitOptions {
  /** Without it, a held call is refused while its ticket is pending. */
  wait: boolean;
  /** Stands in for the guard's. */
  decision?: Decision;
}

export interface Admission {
  ruling: Ruling;
  ticket?: Ticket;
  /** Why the call may not run, for the agent. It is in the trail already. */
  objection?: string;
}

/** Throws if a held call's wait is aborted or its ticket cannot be opened. That call may not run either. */
export async function admit(recorder: Recorder, live: LiveCall, options: AdmitOptions): Promise<Admission> {
  const ruling = recorder.before(live, options.decision);
  if (ruling.effect !== 'hold') return { ruling, objection: ruling.effect === 'block' ? refusal(ruling) : undefined };
  const held = [ruling, live.call, live.cwd ?? workingFolder()] as const;
  try {
    const ticket = options.wait ? await awaitApproval(...held, options) : hold(...held);
    const objection = ticket.status === 'used' ? undefined : holdMessage(ticket);
    if (objection) recorder.finish(ruling, { outcome: 'blocked', error: objection });
    return { ruling, ticket, objection };
  } catch (error) {
    recorder.finish(ruling, { outcome: 'blocked', error: messageOf(error) });
    throw error;
  }
}
