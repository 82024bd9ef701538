// Ends a server together with all that it started. A server that a script starts is that script's child, and a signal
// to the script alone would leave it running.
import { type ChildProcess, spawnSync } from 'node:child_process';

/** How long a server gets to obey each request to end: its input closing, then SIGTERM. */
export const GRACE_MS = 2000;

/** Spawn options that make a child lead a group of its own. Windows has no groups, and would open a console. */
export const OWN_GROUP = { detached: process.platform !== 'win32' };

/** False if the group has no member left. */
function signalGroup({ pid, exitCode }: ChildProcess, signal: NodeJS.Signals): boolean {
  if (pid === undefined) return false;
  if (!OWN_GROUP.detached) {
    if (exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    return false;
  }
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

const leaders = new Set<ChildProcess>();
process.on('exit', () => {
  for (const child of leaders) signalGroup(child, 'SIGTERM');
});

/** For a child started with `OWN_GROUP`. The group ends with this process, or soon after a call of the result. */
export function groupOf(child: ChildProcess): () => void {
  leaders.add(child);
  function escalate([signal, ...harder]: NodeJS.Signals[]): void {
    setTimeout(() => {
      if (signalGroup(child, signal!) && harder.length) escalate(harder);
      else leaders.delete(child);
    }, GRACE_MS).unref();
  }
  return () => escalate(['SIGTERM', 'SIGKILL']);
}
