// Reads the trail's bytes in blocks of whole lines.
import { closeSync, openSync, readSync } from 'node:fs';

export const NEWLINE = 10;

export interface Block {
  /** The offset in the file. */
  start: number;
  bytes: Buffer;
}

export function readRange(path: string, start: number, end: number, into?: Buffer): Buffer {
  const bytes = into ?? Buffer.allocUnsafe(end - start);
  const fd = openSync(path, 'r');
  try {
    return bytes.subarray(0, readSync(fd, bytes, 0, end - start, start));
  } finally {
    closeSync(fd);
  }
}

/** Blocks of about `size` bytes. Each ends with a newline, except a last one that is torn or still being written. */
export function* readBlocks(path: string, from: number, end: number, size = 1 << 24): Generator<Block> {
  for (let start = from, span = size; start < end; ) {
    const stop = Math.min(start + span, end);
    const bytes = readRange(path, start, stop);
    const whole = bytes.lastIndexOf(NEWLINE) + 1;
    if (whole === 0 && stop < end) {
      span *= 2;
      continue;
    }
    if (bytes.length === 0) return;
    const block = whole ? bytes.subarray(0, whole) : bytes;
    yield { start, bytes: block };
    start += block.length;
    span = size;
  }
}

/** Calls `visit` with the bounds of each line that is not empty. Empty lines are neither rows nor Merkle leaves. */
export function eachLine(bytes: Buffer, visit: (start: number, end: number) => void): void {
  for (let start = 0; start < bytes.length; ) {
    const newline = bytes.indexOf(NEWLINE, start);
    const end = newline < 0 ? bytes.length : newline;
    if (end > start) visit(start, end);
    start = end + 1;
  }
}
