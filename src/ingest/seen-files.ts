// Remembers which files were imported whole, so that an unchanged one is not read again. Safe to delete.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { crc32 } from 'node:zlib';
import { trailPath } from '../config/home.ts';
import { isLocal, policiesAround } from '../config/surroundings.ts';
import { writeDisposable } from '../config/write.ts';
import { eventId } from '../event/ids.ts';
import { cachePath } from '../trail/cache.ts';
import { readRange } from '../trail/read.ts';
import type { Found } from './find.ts';

export interface Seen {
  stamp: string;
  from: string;
  records: number;
}

interface Memory {
  /** Whatever else decides a file's rows: kya's code and the user's settings. */
  recipe: string;
  /** For each folder of this machine in which calls were judged, a hash of the project policies around it. */
  policies: Record<string, string>;
  /** The trail's size and the checksum of its end. If the trail was replaced or cut, the rows may be gone. */
  trailEnd: [size: number, crc: number];
  /** Keyed by a hash of the path, which may hold a person's name. */
  files: Record<string, Seen>;
}

const endOf = (size: number) => crc32(readRange(trailPath(), Math.max(size - 4096, 0), size));
const nameOf = ({ path }: Found) => eventId([resolve(path)]);
const stampOf = ({ stat }: Found) => (stat ? [stat.ino, stat.size, stat.mtimeNs, stat.ctimeNs].join(':') : '');

const policiesAt = (folder: string) => eventId([JSON.stringify(policiesAround(folder.replace(/^~/, homedir)))]);

function recall(recipe: string): Pick<Memory, 'files' | 'policies'> {
  try {
    const memory: Memory = JSON.parse(readFileSync(cachePath('imported.json'), 'utf8'));
    const holds =
      memory.recipe === recipe &&
      endOf(memory.trailEnd[0]) === memory.trailEnd[1] &&
      Object.entries(memory.policies).every(([folder, hash]) => policiesAt(folder) === hash);
    if (holds) return memory;
  } catch {
    // Every file is read again.
  }
  return { files: {}, policies: {} };
}

/** The nearest folder that exists, since no policy can lie below it. Another machine's paths are so kept out. */
function nearest(folder: string): string {
  if (!existsSync(folder) && dirname(folder) !== folder) return nearest(dirname(folder));
  return folder.startsWith(homedir()) ? `~${folder.slice(homedir().length)}` : folder;
}

export function seenFiles(recipe: string) {
  const { files, policies } = recall(recipe);
  let changed = false;
  return {
    unchanged(file: Found): Seen | undefined {
      const seen = files[nameOf(file)];
      return seen?.stamp === stampOf(file) && (file.from ?? seen.from) === seen.from ? seen : undefined;
    },
    remember(file: Found, from: string, records: number): void {
      if (!file.stat) return;
      files[nameOf(file)] = { stamp: stampOf(file), from, records };
      changed = true;
    },
    /** Call it only once the rows are on the disk. */
    save(folders: Iterable<string>): void {
      const size = changed && statSync(trailPath(), { throwIfNoEntry: false })?.size;
      if (!size) return;
      for (const folder of [...folders].filter(isLocal).map(nearest)) policies[folder] ??= policiesAt(folder);
      writeDisposable(
        cachePath('imported.json'),
        JSON.stringify({ recipe, policies, trailEnd: [size, endOf(size)], files } satisfies Memory),
      );
    },
  };
}
