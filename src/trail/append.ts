// Appends to the trail: no lock and no read, so any number of processes can do it at once.
import { closeSync, fdatasyncSync, openSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { ensureFolder, trailPath } from '../config/home.ts';
import type { Event } from '../event/event.ts';

/** Appends bytes that start with a newline and hold whole rows. With `durable`, they are on the disk when it returns. */
export function appendBytes(rows: Buffer, { durable = false } = {}): void {
  const path = trailPath();
  ensureFolder(dirname(path));
  const fd = openSync(path, 'a', 0o600);
  try {
    let bytes = rows;
    for (let written = writeSync(fd, bytes); written < bytes.length; written = writeSync(fd, bytes)) {
      // A short write means a full disk. Retrying from the torn row's newline raises that error or completes the row.
      bytes = bytes.subarray(bytes.lastIndexOf('\n', Math.max(written - 1, 0)));
    }
    if (durable) fdatasyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

/** The leading newline ends any line that a killed writer left torn. */
export function toBytes(lines: readonly string[]): Buffer {
  // Joined first, one character outside Latin-1 would put every line on V8's slow path.
  const bytes = Buffer.alloc(
    lines.reduce((size, line) => size + Buffer.byteLength(line) + 1, 1),
    '\n',
  );
  let at = 1;
  for (const line of lines) at += bytes.write(line, at) + 1;
  return bytes;
}

export const appendEvent = (event: Event): void => appendBytes(toBytes([JSON.stringify(event)]));
