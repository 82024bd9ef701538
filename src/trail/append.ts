// Appends to the trail: no lock and no read, so any number of processes can do it at once.
import { closeSync, fdatasync, openSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { ensureFolder, trailPath } from '../config/home.ts';
import type { Event } from '../event/event.ts';

/** Appends bytes that start with a newline and hold whole rows. */
export function appendBytes(rows: Buffer): void {
  const path = trailPath();
  ensureFolder(dirname(path));
  const fd = openSync(path, 'a', 0o600);
  try {
    let bytes = rows;
    for (let written = writeSync(fd, bytes); written < bytes.length; written = writeSync(fd, bytes)) {
      // A short write means a full disk. Retrying from the torn row's newline raises that error or completes the row.
      bytes = bytes.subarray(bytes.lastIndexOf('\n', Math.max(written - 1, 0)));
    }
  } finally {
    closeSync(fd);
  }
}

/** Resolves when all that was appended is on the disk. */
export async function flushTrail(): Promise<void> {
  const fd = openSync(trailPath(), 'a');
  await promisify(fdatasync)(fd).finally(() => closeSync(fd));
}

/** The leading newline ends any line that a killed writer left torn. */
export const appendEvents = (events: readonly Event[]): void =>
  appendBytes(Buffer.from(`\n${events.map((event) => JSON.stringify(event)).join('\n')}\n`));

export const appendEvent = (event: Event): void => appendEvents([event]);
