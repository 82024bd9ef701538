// Paths as text, with no look at the disk: they may belong to another machine. `C:\Users\x` is `/c/Users/x`.
import { fits } from './wildcard.ts';

/** Fences a value that only the run will know: `¤NAME¤` for a variable, `¤¤` for anything else. */
export const MARK = '¤';
export const UNKNOWN = '¤¤';
/** Stands for the folders between where `find` starts and what it finds. */
export const FOUND = '¤*¤';

export interface Folders {
  /** The user's home and the session's folder. They may be paths of another machine, or unknown. */
  home?: string;
  cwd?: string;
  /** The root of the git repository around `cwd`. Without one, `cwd` is the project's folder. */
  repository?: string;
  /** kya's own folder, `~/.kya` unless `KYA_HOME` moves it. */
  kyaFolder?: string;
}

/** Where a call happens. Each is a resolved path. */
export interface Place {
  home: string;
  cwd: string;
  project: string;
  kyaFolder: string;
}

const UNTIDY = /\/\.{0,2}(?:\/|$)/;

function tidy(path: string): string {
  const kept: string[] = [];
  for (const segment of path.split('/')) {
    if (segment === '' || segment === '.') continue;
    // The parent of an unknown folder is unknown too.
    if (segment !== '..') kept.push(segment);
    else if (!kept.at(-1)?.includes(MARK)) kept.pop();
  }
  return `/${kept.join('/')}`;
}

export function resolvePath(given: string, cwd: string): string {
  let path = given.includes('\\') ? given.replaceAll('\\', '/') : given;
  if (path[1] === ':' && /^[a-z]:(?:\/|$)/i.test(path)) path = `/${path[0]!.toLowerCase()}${path.slice(2)}`;
  else if (path[0] === MARK) path = `/${path}`;
  else if (path === '.') return cwd;
  else if (path[0] !== '/') path = `${cwd}/${path}`;
  return UNTIDY.test(path) ? tidy(path) : path;
}

/** For a path that a tool takes as it is, where no shell has expanded the home folder. */
export function resolveToolPath(given: string, { home, cwd }: Place): string {
  const variable = /^(?:~|\$HOME|%USERPROFILE%)(?=[\\/]|$)/.exec(given);
  return resolvePath(variable ? home + given.slice(variable[0].length) : given, cwd);
}

/** A relative pattern fits at any depth, and a folder covers what it holds. */
export function fitsPath(pattern: string, path: string, place: Place): boolean {
  const anyDepth = pattern.replaceAll('**/', '*').replace(/^(?:\.\.[\\/])+(?=.)/, '');
  const rooted = resolveToolPath(anyDepth, { ...place, cwd: '*' }).replace(/^\/\*\//, '*/');
  return fits(rooted, path) || fits(`${rooted}/*`, path);
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const parentOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), 1));

/** `path` is `folder` or lies under it. */
export const isWithin = (path: string, folder: string): boolean =>
  folder === '/' ||
  ((path.length === folder.length || path[folder.length] === '/') && path.slice(0, folder.length) === folder);

const ANY_HOME = /^(?:\/root|\/home\/[^/]+|(?:\/mnt)?(?:\/[a-z])?\/Users\/[^/]+)(?=\/|$)/i;

/** What follows the home folder in `path` (`/.ssh`, or nothing for the folder itself), whoever's home it is. */
export function underHome(path: string, { home }: Place): string | undefined {
  const folder = home !== '/' && isWithin(path, home) ? home : ANY_HOME.exec(path)?.[0];
  return folder === undefined ? undefined : path.slice(folder.length);
}

export const isTemporary = (path: string): boolean =>
  /^(?:\/private)?\/(?:tmp|var\/tmp|var\/folders|dev\/shm)(?:\/|$)|\/AppData\/Local\/Temp(?:\/|$)/.test(path);

function resolvePlace(folders: Folders): Place {
  const cwd = resolvePath(folders.cwd || '¤PWD¤', '/');
  const home = folders.home ? resolvePath(folders.home, '/') : (ANY_HOME.exec(cwd)?.[0] ?? '/home/~');
  const repository = folders.repository && resolvePath(folders.repository, '/');
  // A repository of dotfiles does not make the whole home folder one project.
  const project = repository && !isWithin(home, repository) ? repository : cwd;
  return { home, cwd, project, kyaFolder: resolvePath(folders.kyaFolder || `${home}/.kya`, '/') };
}

let last: { folders: Folders; place: Place } | undefined;

/** Remembers its last answer, as an import asks about the same folders for every call of a session. */
export function placeOf({ home, cwd, repository, kyaFolder }: Folders): Place {
  const was = last?.folders;
  if (!was || was.home !== home || was.cwd !== cwd || was.repository !== repository || was.kyaFolder !== kyaFolder) {
    const folders = { home, cwd, repository, kyaFolder };
    last = { folders, place: resolvePlace(folders) };
  }
  return last!.place;
}
