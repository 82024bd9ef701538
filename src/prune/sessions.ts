// How far each session has been erased. An import knows an erased event by its id, but another record of the same
// call may have another id, or none. Sessions are named here by a keyed hash.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensureFolder } from '../config/home.ts';
import { linesIn } from '../config/read.ts';
import { erasuresFolder } from './lists.ts';

const path = () => join(erasuresFolder(), 'sessions.txt');

/** Notes that nothing of these sessions from before a time may be imported. */
export function noteErasedSessions(hashes: string[], before: number): void {
  if (hashes.length === 0) return;
  ensureFolder(erasuresFolder());
  appendFileSync(path(), `\n${hashes.map((hash) => `${hash} ${before}\n`).join('')}`, { mode: 0o600, flush: true });
}

/** By session hash: the time before which it is erased. */
export function erasedSessions(): Map<string, number> {
  const cuts = new Map<string, number>();
  for (const [hash = '', before] of linesIn(path()).map((line) => line.split(' '))) {
    if (Number(before) > (cuts.get(hash) ?? 0)) cuts.set(hash, Number(before));
  }
  return cuts;
}
