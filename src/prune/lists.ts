// The signed erasure lists, which lie in `erasures/` beside the trail.

import { randomBytes } from 'node:crypto';
import { dirname, join } from 'node:path';
import { trailPath } from '../config/home.ts';
import { namesIn, readText } from '../config/read.ts';
import { codeOf } from '../errors.ts';
import { unwrapJson } from '../event/json.ts';

export const erasuresFolder = (trail = trailPath()): string => join(dirname(trail), 'erasures');

export const newListPath = (): string =>
  join(erasuresFolder(), `${new Date().toISOString().replaceAll(':', '-')}-${randomBytes(3).toString('hex')}.json`);

export function erasureListNames(folder = erasuresFolder()): string[] {
  const names = namesIn(folder);
  return names.filter((name) => name.endsWith('.json')).sort();
}

/** Gives `undefined` for a list that a running prune has just renamed. A damaged one comes back as text. */
export function readErasureList(name: string, folder = erasuresFolder()): unknown {
  try {
    return unwrapJson(readText(join(folder, name)));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/** One at a time, since each may be large. */
export function* erasureLists(folder = erasuresFolder()): Generator<unknown> {
  for (const name of erasureListNames(folder)) yield readErasureList(name, folder);
}
