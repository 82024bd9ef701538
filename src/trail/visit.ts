// Walks the trail's lines by their number.
import { statSync } from 'node:fs';
import { trailPath } from '../config/home.ts';
import { eachLine, readBlocks } from './read.ts';

/** `offset` is the line's place in the file. */
export type Visit = (line: Buffer, index: number, offset: number) => void;

/** Numbers of lines. */
export interface Wanted {
  has(index: number): boolean;
  /** No line outside these is wanted. */
  range?: [first: number, last: number];
}

/** Gives a function that visits the wanted lines. It remembers where blocks start, so later walks skip to their range. */
export function lineWalker(): (wanted: Wanted, visit: Visit) => void {
  const path = trailPath();
  const marks = [{ index: 0, offset: 0 }];
  return (wanted, visit) => {
    const [first, last] = wanted.range ?? [0, Number.POSITIVE_INFINITY];
    let { index, offset } = marks.findLast((mark) => mark.index <= first)!;
    for (const block of readBlocks(path, offset, statSync(path, { throwIfNoEntry: false })?.size ?? 0, 1 << 22)) {
      if (index > marks.at(-1)!.index) marks.push({ index, offset: block.start });
      eachLine(block.bytes, (start, end) => {
        if (wanted.has(index)) visit(block.bytes.subarray(start, end), index, block.start + start);
        index++;
      });
      if (index > last) return;
    }
  };
}

export const visitLines = (wanted: Wanted, visit: Visit): void => lineWalker()(wanted, visit);
