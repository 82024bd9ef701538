// Erases rows in place. The signed list is the journal: it is named `*.pending.json` until its rows are gone.
// Carrying out a list always writes the same bytes, so any process may finish any list and no lock is needed.
import { closeSync, fsyncSync, openSync, renameSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { trailPath } from '../config/home.ts';
import { writeJson } from '../config/write.ts';
import { codeOf, UserError } from '../errors.ts';
import { unwrapJson } from '../event/json.ts';
import { isEvent } from '../event/validate.ts';
import { type Envelope, openEnvelope } from '../evidence/envelope.ts';
import { type ErasedRow, readTombstone, tombstoneLine } from '../evidence/lines.ts';
import { leafHash } from '../evidence/merkle.ts';
import { visitLines } from '../seal/visit.ts';
import { purgeDerived } from './derived.ts';
import { erasureListNames, erasuresFolder, newListPath, readErasureList } from './lists.ts';

const PENDING = '.pending.json';
const RUN_BYTES = 1 << 16;

function syncing(path: string, flags: string, write?: (fd: number) => void): void {
  const fd = openSync(path, flags);
  try {
    write?.(fd);
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

/** Puts a list on the disk before any of its rows is touched. Gives the path that it will have once finished. */
export function journal(list: Envelope): string {
  const path = newListPath();
  writeJson(path.replace(/\.json$/, PENDING), list);
  // Windows cannot sync a folder.
  if (process.platform !== 'win32') syncing(erasuresFolder(), 'r');
  return path;
}

/** The listed row, or what a killed prune left of it. Any other row is spared: the trail may have been replaced. */
function isErasable(line: Buffer, [index, , leaf]: ErasedRow): boolean {
  return leafHash(line) === leaf || !(readTombstone(line, index) || isEvent(unwrapJson(line.toString())));
}

/** Neighbouring rows go in one write, with the newlines between them. No other byte is written. */
function overwrite(fd: number, rows: Map<number, ErasedRow>): void {
  let run = { text: '', start: 0, end: 0, lastIndex: Number.NaN };
  function flush(): void {
    const bytes = Buffer.from(run.text);
    for (let at = 0; at < bytes.length; ) at += writeSync(fd, bytes, at, bytes.length - at, run.start + at);
  }
  visitLines(rows, (line, index, offset) => {
    const row = rows.get(index)!;
    const tombstone = tombstoneLine(row, line.length);
    if (!tombstone || !isErasable(line, row)) return;
    if (index !== run.lastIndex + 1 || offset - run.start > RUN_BYTES) {
      flush();
      run = { text: '', start: offset, end: offset, lastIndex: index };
    }
    run.text += '\n'.repeat(offset - run.end) + tombstone;
    run.end = offset + line.length;
    run.lastIndex = index;
  });
  flush();
}

function pendingRows(name: string): ErasedRow[] {
  const list = readErasureList(name);
  if (list === undefined) return [];
  const opened = openEnvelope(list, []);
  if ('code' in opened) {
    const path = join(erasuresFolder(), name);
    throw new UserError(`${path} is damaged. ${opened.message}`, 'Remove it and run the same kya prune again.');
  }
  return opened.statement.predicate.erasure?.rows ?? [];
}

function unlessGone(act: () => void): void {
  try {
    act();
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
}

/** Carries out every pending list, and gives their number. */
export function finishErasures(): number {
  const pending = erasureListNames().filter((name) => name.endsWith(PENDING));
  if (pending.length === 0) return 0;
  const rows = new Map(pending.flatMap(pendingRows).map((row) => [row[0], row]));
  // Not opened for appending, and never truncated: rows that others add meanwhile are untouched.
  unlessGone(() => syncing(trailPath(), 'r+', (fd) => overwrite(fd, rows)));
  purgeDerived(new Set(Array.from(rows.values(), ([, id]) => id)));
  for (const path of pending.map((name) => join(erasuresFolder(), name))) {
    unlessGone(() => renameSync(path, path.replace(PENDING, '.json')));
  }
  return pending.length;
}
