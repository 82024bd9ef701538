// The live path's whole part in sending: write a file, and start the flusher unless one is at work. No network.
import { kyaPath } from '../config/home.ts';
import type { Event } from '../event/event.ts';
import type { Ruling } from '../record/recorder.ts';
import { claimLease, readLease } from './lease.ts';
import { type Entry, enqueue } from './outbox.ts';
import { eventsOf, type Outlet } from './outlets.ts';

/** `result`: the event has the outcome of a call whose decision was forwarded earlier. */
type Stage = 'decision' | 'result';

/** It lies beside every bundle. `process.argv` would not do: under the SDK that is the user's own program. */
const PROGRAM = './kya.cjs';

function wants({ kind, settings }: Outlet, { event, effect }: Entry, stage: Stage): boolean {
  const { source, verdict, outcome } = event;
  // These two see every call end, so their spans wait for the outcome and the duration.
  if (kind === 'spans' && (source === 'gate' || source === 'sdk')) return outcome !== undefined || stage === 'result';
  if (stage === 'result') return false;
  if (kind === 'metric') return true;
  if (kind === 'spans') return verdict !== 'ALLOW' || (source !== 'hook' && source !== 'wrap');
  // A call that strict mode stops is a denial too.
  return eventsOf(settings).some((name) => (name === 'DENY' ? effect === 'block' : name === verdict));
}

/** A lease with no holder means that something was left unsent, so any later call picks that up. */
function needsFlusher(outlet: Outlet, queued: boolean): boolean {
  const lease = readLease(outlet);
  return lease ? !lease.holder && lease.time <= Date.now() : queued;
}

/** Gives the id of the process that it runs in. */
function launchFlusher(cwd: string): number {
  const [program, argv] = [require.resolve(PROGRAM), ['notify-flush', '--background']];
  const env = { ...process.env, KYA_HOME: kyaPath('..') };
  // In an extension of Claude Desktop, `execPath` is the application, which cannot be run as Node.
  if (process.versions.electron) {
    const { Worker } = process.getBuiltinModule('node:worker_threads');
    new Worker(program, { argv, env }).on('error', () => {}).unref();
    return process.pid;
  }
  const flusher = process
    .getBuiltinModule('node:child_process')
    .spawn(process.execPath, [program, ...argv], { cwd, env, detached: true, stdio: 'ignore', windowsHide: true });
  flusher.on('error', () => {}).unref();
  return flusher.pid ?? 0;
}

function startFlusher(outlets: Outlet[]): void {
  const pid = launchFlusher(outlets.find(({ project }) => project)?.project ?? kyaPath());
  // Claimed on its behalf, so that the calls made while it starts do not each start another.
  for (const outlet of outlets) claimLease(outlet, pid);
}

export function forward({ outlets, event, effect, judgeMs }: Ruling, stage: Stage = 'decision'): void {
  const entry = { event, effect, judgeMs };
  const unserved = outlets.filter((outlet) => {
    const wanted = wants(outlet, entry, stage);
    if (wanted) enqueue(outlet, entry);
    return needsFlusher(outlet, wanted);
  });
  if (unserved.length) startFlusher(unserved);
}

/** `result` is the row that says how the call ended. */
export function forwardResult({ event, ...ruling }: Ruling, result: Event): void {
  const { outcome, latencyMs, inputTokens = event.inputTokens, outputTokens = event.outputTokens } = result;
  forward({ ...ruling, event: { ...event, outcome, latencyMs, inputTokens, outputTokens } }, 'result');
}
