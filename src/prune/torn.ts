// Lines that are not rows, such as what a killed writer left. They hold text, so an erasure must reach them too.
import { statSync } from 'node:fs';
import { trailPath } from '../config/home.ts';
import { type ErasedRow, tombstoneLine } from '../evidence/lines.ts';
import type { Snapshot } from '../seal/snapshot.ts';
import { appendBytes } from '../trail/append.ts';
import { readRange } from '../trail/read.ts';
import { visitLines } from '../trail/visit.ts';

/** A torn line's tombstone cannot keep its id: that would erase the event's whole rows with it. */
const TORN = 'torn';

export interface TornLine {
  row: ErasedRow;
  id?: string;
  time: number;
  sessionId?: string;
}

const NEWLINE = Buffer.from('\n');

/** An unfinished last line is no leaf, and so cannot be erased, until it is ended as the next append would end it. */
export function endLastLine(): void {
  const size = statSync(trailPath(), { throwIfNoEntry: false })?.size;
  if (size && !readRange(trailPath(), size - 1, size).equals(NEWLINE)) appendBytes(NEWLINE);
}

/** A row starts with its id, time and session, so a line that is cut before them holds nothing else. */
function fieldOf(line: string, name: string): string | undefined {
  const [, quoted] = new RegExp(`"${name}":("(?:[^"\\\\]|\\\\["\\\\]){0,500}")`).exec(line) ?? [];
  return quoted?.slice(1, -1).replace(/\\(.)/g, '$1');
}

/** Those long enough to hold a tombstone. A shorter one ends within its time or its session's id. */
export function tornLines({ segments, tree }: Snapshot): TornLine[] {
  const indexes = new Set<number>();
  let first = 0;
  for (const segment of segments) {
    const roles = segment.read('role');
    for (let at = roles.indexOf(0); at >= 0; at = roles.indexOf(0, at + 1)) indexes.add(first + at);
    first += roles.length;
  }
  if (indexes.size === 0) return [];
  const torn: TornLine[] = [];
  visitLines(indexes, (line, index) => {
    const row: ErasedRow = [index, TORN, tree.leaf(index)];
    const [id, ts = '', sessionId] = ['id', 'ts', 'sessionId'].map((name) => fieldOf(line.toString(), name));
    if (tombstoneLine(row, line.length)) torn.push({ row, id, time: Date.parse(ts), sessionId });
  });
  return torn;
}
