// Erases rows in place. The signed list is the journal: it is named `*.pending.json` until its rows are gone.
// Carrying out a list always writes the same bytes, so any process may finish any list and no lock is needed.
import { closeSync, fsyncSync, openSync, renameSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { trailPath } from '../config/home.ts';
import { writeJson } from '../config/write.ts';
import { codeOf, UserError } from '../errors.ts';
import type { Event } from '../event/event.ts';
import { unwrapJson } from '../event/json.ts';
import { maskedAgain } from '../event/mask-again.ts';
import { isEvent } from '../event/validate.ts';
import { type Envelope, openEnvelope } from '../evidence/envelope.ts';
import { type ErasedRow, readTombstone, tombstoneLine } from '../evidence/lines.ts';
import { leafHash } from '../evidence/merkle.ts';
import { appendEvents } from '../trail/append.ts';
import { lineWalker, type Wanted } from '../trail/visit.ts';
import { purgeCopiesOf, purgeDerived } from './derived.ts';
import { erasureListNames, erasuresFolder, newListPath, readErasureList } from './lists.ts';

/** The tombstone of a row that gives way to a masked copy of itself. Its own id would erase the whole event. */
export const MASKED = 'masked';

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

type Walk = ReturnType<typeof lineWalker>;

/** One list's rows, by index. */
export function byIndex(rows: readonly ErasedRow[]): Map<number, ErasedRow> & Wanted {
  const range = rows.reduce<[number, number]>(
    ([first, last], [index]) => [Math.min(first, index), Math.max(last, index)],
    [Number.POSITIVE_INFINITY, 0],
  );
  return Object.assign(new Map(rows.map((row) => [row[0], row])), { range });
}

/** Appends a masked copy of each row that is to give way to one. Gives the ids of their events. */
function appendMasked(walk: Walk, rows: ErasedRow[]): string[] {
  const exposed = byIndex(rows.filter(([, id]) => id === MASKED));
  const copies: Event[] = [];
  if (exposed.size === 0) return [];
  walk(exposed, (line, index) => {
    const row = unwrapJson(line.toString());
    if (leafHash(line) === exposed.get(index)![2] && isEvent(row)) copies.push(maskedAgain(row));
  });
  if (copies.length === 0) return [];
  appendEvents(copies);
  syncing(trailPath(), 'r+');
  return copies.map(({ id }) => id);
}

/** Neighbouring rows go in one write, with the newlines between them. No other byte is written. */
function overwrite(fd: number, walk: Walk, listed: ErasedRow[]): void {
  const rows = byIndex(listed);
  let run = { text: '', start: 0, end: 0, lastIndex: Number.NaN };
  function flush(): void {
    const bytes = Buffer.from(run.text);
    for (let at = 0; at < bytes.length; ) at += writeSync(fd, bytes, at, bytes.length - at, run.start + at);
  }
  walk(rows, (line, index, offset) => {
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

function listedRows(name: string): ErasedRow[] {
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

/** One list at a time, so that memory does not grow with their number. */
function carryOut(names: string[]): void {
  const walk = lineWalker();
  // Also first, so that a prune that is killed leaves no copy of a row that it has erased.
  purgeDerived();
  for (const name of names) {
    const rows = listedRows(name);
    if (rows.length === 0) continue;
    const masked = appendMasked(walk, rows);
    // Not opened for appending, and never truncated: rows that others add meanwhile are untouched.
    unlessGone(() => syncing(trailPath(), 'r+', (fd) => overwrite(fd, walk, rows)));
    purgeCopiesOf(new Set([...masked, ...rows.map(([, id]) => id)]));
  }
  purgeDerived();
}

/** Carries out every pending list, and gives their number. */
export function finishErasures(): number {
  const pending = erasureListNames().filter((name) => name.endsWith(PENDING));
  if (pending.length) carryOut(pending);
  for (const path of pending.map((name) => join(erasuresFolder(), name))) {
    unlessGone(() => renameSync(path, path.replace(PENDING, '.json')));
  }
  return pending.length;
}

/** Carries out every list once more, for a trail that was restored from before them. */
export function eraseAgain(): string[] {
  const names = erasureListNames();
  carryOut(names);
  return names.map((name) => join(erasuresFolder(), name));
}
