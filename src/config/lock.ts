// Lets processes take turns at a file that each reads, changes and writes back. A killed holder blocks nobody.
// Each contender puts down a claim of its own and goes ahead only if it then sees no other, so none is ever stolen.
import { lstatSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { codeOf } from '../errors.ts';
import { ensureFolder } from './home.ts';

/** Far longer than any turn. It bounds the wait when a dead holder's process id is in use again. */
const STALE_MS = 30_000;
const MAX_PAUSE_MS = 50;

function isHeld(claim: string, pid: number): boolean {
  try {
    // Signal 0 is not sent. It only throws if there is no such process, or if it is another user's.
    return Math.abs(Date.now() - lstatSync(claim).mtimeMs) < STALE_MS && pid > 0 && process.kill(pid, 0);
  } catch (error) {
    // A claim that has just gone may be back, so it is looked at again and never removed.
    return codeOf(error) !== 'ESRCH';
  }
}

export function inTurn<T>(path: string, act: () => T): T {
  const folder = dirname(path);
  const prefix = `.${basename(path)}.lock-`;
  const claimOf = (pid: number) => join(folder, prefix + pid);
  ensureFolder(folder);
  for (;;) {
    writeFileSync(claimOf(process.pid), '', { mode: 0o600 });
    try {
      const others = readdirSync(folder)
        .flatMap((name) => (name.startsWith(prefix) ? Number(name.slice(prefix.length)) : []))
        .filter((pid) => pid !== process.pid);
      if (!others.some((pid) => isHeld(claimOf(pid), pid))) {
        for (const pid of others) rmSync(claimOf(pid), { force: true });
        return act();
      }
    } finally {
      rmSync(claimOf(process.pid), { force: true });
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * MAX_PAUSE_MS);
  }
}
