// What the commands that ask the guard before they act share. They report on stderr, as stdout may be a command's.

import { type Admission, admit } from '../approvals/admit.ts';
import type { Ticket } from '../approvals/tickets.ts';
import { messageOf } from '../errors.ts';
import { type ModeFlags, resolveMode } from '../record/mode.ts';
import { type LiveCall, Recorder, type RecorderOptions, type Result } from '../record/recorder.ts';
import type { Exit } from '../wrap/run.ts';
import { JSON_OPTION } from './command.ts';
import { MODE_OPTIONS } from './mode.ts';
import { printJson, warn } from './output.ts';
import { verdictJson, verdictLine } from './tool-call.ts';

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export const GUARDED_OPTIONS = {
  ...MODE_OPTIONS,
  wait: { help: 'When the call is held, wait for the decision instead of exiting 4' },
  ...JSON_OPTION,
} as const;

/** For commands that need approval whatever the mode. */
export const ALWAYS_HELD_OPTIONS = {
  ...GUARDED_OPTIONS,
  hold: { help: 'Changes nothing: this command always holds' },
  offline: { help: 'Changes nothing: this command is always local' },
} as const;

export interface GuardedFlags extends ModeFlags {
  wait: boolean;
  json: boolean;
}

export interface Cleared {
  /** 0 if the call may go ahead, 4 while it waits for a person, and otherwise 1. */
  status: 0 | 1 | 4;
  summary: ReturnType<typeof verdictJson> & { allowed: boolean; approval?: Pick<Ticket, 'id' | 'status'> };
  finish(result: Result): void;
}

/** A wait that a signal interrupts is recorded as blocked, and then the signal takes its course. */
async function admitUntilInterrupted(recorder: Recorder, live: LiveCall, wait: boolean): Promise<Admission> {
  const waiting = new AbortController();
  // A signal that already has a listener would not end the process, as with SIGHUP under nohup.
  const fatal = INTERRUPTS.filter((name) => process.listenerCount(name) === 0);
  const interrupt = (name: NodeJS.Signals) => waiting.abort(name);
  const onPending = ({ id }: Ticket) => {
    for (const name of fatal) process.off(name, interrupt).on(name, interrupt);
    warn(`Waiting for approval: kya approve --id ${id}`);
  };
  try {
    return await admit(recorder, live, { wait, signal: waiting.signal, onPending });
  } finally {
    for (const name of fatal) process.off(name, interrupt);
    if (waiting.signal.aborted) process.kill(process.pid, waiting.signal.reason);
  }
}

export async function clear(source: RecorderOptions['source'], live: LiveCall, flags: GuardedFlags): Promise<Cleared> {
  const { hold, offline, wait } = flags;
  const recorder = new Recorder({ source, hold, offline, onProblem: (error) => warn(`kya: ${messageOf(error)}`) });
  const { ruling, ticket, objection } = await admitUntilInterrupted(recorder, live, wait);
  warn(verdictLine(live.call.tool, ruling.decision));
  if (ruling.mode === 'offline' && resolveMode({}, []).mode === 'hold') {
    warn('kya: --offline overrides KYA_HOLD, so no call is held. Leave it out, or add --hold.');
  }
  if (objection) warn(objection);
  else if (ticket) warn(`Approved by ticket ${ticket.id}.`);
  const approval = ticket && { id: ticket.id, status: ticket.status };
  return {
    status: objection ? (ticket?.status === 'pending' ? 4 : 1) : 0,
    summary: { ...verdictJson(live.call.tool, ruling), allowed: !objection, approval },
    finish: (result) => recorder.finish(ruling, result),
  };
}

/** Ends a command that only asks. */
export function answer({ status, summary }: Cleared, json: boolean): number {
  if (json) printJson(summary);
  return status;
}

/** Runs a command that was cleared, and records how it ended. */
export async function runCleared(cleared: Cleared, json: boolean, run: () => Promise<Exit>): Promise<number> {
  const started = performance.now();
  const { exitCode, signal, problem } = await run().catch((error) => {
    cleared.finish({ outcome: 'error', error: messageOf(error) });
    throw error;
  });
  const error = problem ?? (signal ? `Ended by ${signal}` : exitCode ? `Exit code ${exitCode}` : undefined);
  cleared.finish({ outcome: error ? 'error' : 'ok', error, latencyMs: performance.now() - started });
  if (problem) warn(`kya: ${problem}`);
  if (json) printJson({ ...cleared.summary, ran: !problem, exitCode });
  // A shell stops its script on Ctrl-C only if the command died of it.
  if (signal === 'SIGINT') process.kill(process.pid, signal);
  return exitCode;
}
