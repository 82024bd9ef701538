// Who waits on a ticket, and until when. A waiting caller keeps touching a file of its own, so one that was killed is
// missed too, also from another container.
import { randomBytes } from 'node:crypto';
import { existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensureFolder, kyaPath } from '../config/home.ts';
import { namesIn } from '../config/read.ts';

const MISSED_AFTER_MS = 5000;

export const waitersFolder = (id: string): string => kyaPath('approvals', `${id}.waiters`);

export interface Waiters {
  /** `refused`: no caller ever waited. It was told to repeat the call once it is approved. */
  caller: 'waiting' | 'gone' | 'refused';
  /** When the first of them gives up, which ends the ticket. */
  until: number;
}

export function waitersOn(id: string): Waiters {
  const folder = waitersFolder(id);
  const touched = (name: string) => statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const present = namesIn(folder).filter((name) => Date.now() - touched(name) < MISSED_AFTER_MS);
  return {
    caller: present.length ? 'waiting' : existsSync(folder) ? 'gone' : 'refused',
    until: Math.min(...present.map((name) => Number.parseInt(name, 10) || Number.POSITIVE_INFINITY)),
  };
}

/** The caller must `stay` every second or so, and `leave` in the end. */
export function joinWaiters(id: string, until: number) {
  const path = join(waitersFolder(id), `${Math.floor(until)}-${randomBytes(4).toString('hex')}`);
  function stay(): void {
    ensureFolder(waitersFolder(id));
    writeFileSync(path, '\n', { mode: 0o600 });
  }
  stay();
  return { stay, leave: () => rmSync(path, { force: true }) };
}
