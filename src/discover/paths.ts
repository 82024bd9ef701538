// Finds files by the path patterns in catalog/, and names them without naming their owner.
import { accessSync, constants, existsSync, readdirSync, statSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { isAbsolute, join, relative, sep } from 'node:path';
import { readText } from '../config/read.ts';
import { thisPlace } from '../connect/place.ts';
import { tildeHome } from '../event/home-folder.ts';
import { asObject, type Json } from '../event/json.ts';
import { appData } from '../hosts/conventions.ts';
import { fits } from '../policy/wildcard.ts';

const MAX_FILE_BYTES = 64 << 20;

/** A scan goes on past a folder that it may not read. */
function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

/** The paths under `root` that fit a pattern, in which `*` matches within one name. */
export function under(root: string, pattern: string): string[] {
  const step = (folder: string, part: string) =>
    (part.includes('*') ? namesIn(folder).filter((name) => fits(part, name)) : [part]).map((name) =>
      join(folder, name),
    );
  return pattern
    .split('/')
    .reduce((folders, part) => folders.flatMap((folder) => step(folder, part)), [root])
    .filter(existsSync);
}

/** As `under`, for a pattern that starts with `~`, `.`, `$APP`, `$TMP` or the root. */
export function matching(pattern: string, project = '.'): string[] {
  const [start = '', ...rest] = pattern.split('/');
  const roots: Record<string, string> = { '~': homedir(), '.': project, $APP: appData(thisPlace()), $TMP: tmpdir() };
  return under(roots[start] ?? '/', rest.join('/'));
}

/** False also for a pipe or a device, on which a read would never end. */
export function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    const stat = statSync(path);
    return stat.isFile() && stat.size <= MAX_FILE_BYTES;
  } catch {
    return false;
  }
}

/** Another program's JSON file. One that is missing or damaged is empty. */
export const readManifest = (path: string): Json => (isReadable(path) ? asObject(readText(path)) : {});

/** `./` for the project and `~/` for the home. */
export function shownPath(path: string, project?: string): string {
  const inside = project === undefined || project === homedir() ? '..' : relative(project, path);
  const shown = inside.startsWith('..') || isAbsolute(inside) ? tildeHome(path, homedir()) : `./${inside}`;
  return shown.replaceAll(sep, '/');
}
