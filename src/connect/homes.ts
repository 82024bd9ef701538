// A home folder may be copied or moved, with the ledger in it. This tells whose files the ledger then describes.
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { kyaPath } from '../config/home.ts';
import { HOSTS, userPaths } from '../hosts/registry.ts';

export const LEDGER_NAME = 'connected.json';

/** A file that kya has changed. */
export interface Touched {
  host: string;
  /** The backup from before the first change. There is none if kya created the file. */
  original?: string;
  /** The outermost folder that kya created for it. */
  folder?: string;
  /** The hash of what kya last wrote, for as long as nobody else has changed the file. */
  written?: string;
  /** The home from which it was wired, and kya's folder there. */
  home?: string;
  kyaFolder?: string;
}

/** By the file's full path. */
export type Ledger = Record<string, Touched>;

type Origin = Required<Pick<Touched, 'home' | 'kyaFolder'>>;

export const thisOrigin = (): Origin => ({ home: resolve(homedir()), kyaFolder: kyaPath() });

/** With the links on the way followed, as far as the path exists. */
function real(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(real(dirname(path)), basename(path));
}

const isSame = (a: string, b: string) => relative(real(a), real(b)) === '';

function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Whether a path gets into another home only by way of a link. One home may hold the other. */
export function linksInto(path: string, otherHome: string): boolean {
  const isTheirs = (file: string, theirs: string, ours: string) =>
    isInside(file, theirs) && (!isInside(file, ours) || !isInside(ours, theirs));
  return isTheirs(real(path), real(otherHome), real(homedir())) && !isTheirs(path, otherHome, homedir());
}

const foldersAbove = (path: string): string[] =>
  dirname(path) === path ? [] : [dirname(path), ...foldersAbove(dirname(path))];

/** Whether `path` is a config that a host has in the home `folder`, and would not have in a project there. */
const isUserConfig = (path: string, folder: string) =>
  HOSTS.some((host) =>
    [host.mcp, host.hooks ?? host.mcp].some(
      (files) =>
        userPaths(host, files, { home: folder, env: {}, platform: process.platform }).includes(path) &&
        !files.project?.some((name) => resolve(folder, name) === path),
    ),
  );

/** For entries that do not say where they were made, their paths and their backups tell. Gives each one's origin. */
function inferOrigins(entries: [string, Touched][]): (path: string) => Origin {
  const here = thisOrigin();
  const withBackups = entries.flatMap(([, { original }]) => (original ? dirname(dirname(original)) : []));
  const kyaFolderIn = (home: string) =>
    join(home, isInside(here.kyaFolder, here.home) ? relative(here.home, here.kyaFolder) : '.kya');
  const hasKya = (home: string) =>
    withBackups.includes(kyaFolderIn(home)) || existsSync(join(kyaFolderIn(home), LEDGER_NAME));
  // Where this home has entries too, a folder around this very ledger is a KYA_HOME, and no other home.
  const isUsedHere = entries.some(([path]) => isInside(path, here.home));
  const isHome = (folder: string) => hasKya(folder) && !(isUsedHere && kyaFolderIn(folder) === here.kyaFolder);
  const homeAround = (path: string) =>
    foldersAbove(path).find((above) => above === here.home || isHome(above) || isUserConfig(path, above));
  const homes = entries.flatMap(([path]) => homeAround(path) ?? []);
  const other = homes.find((home) => home !== here.home);
  return (path) => {
    const home = homeAround(path) ?? other ?? here.home;
    return { home, kyaFolder: hasKya(home) ? kyaFolderIn(home) : (withBackups[0] ?? here.kyaFolder) };
  };
}

/** The entry as this home's, or nothing if its file is still another home's. */
function adopt(path: string, touched: Touched & Origin): [string, Touched] | undefined {
  const here = thisOrigin();
  const { home, kyaFolder, folder, original } = touched;
  const moved = (old: string) => (isInside(old, home) ? join(here.home, relative(home, old)) : old);
  if (!isSame(home, here.home) && existsSync(home)) {
    const sharesLedger = isSame(kyaFolder, here.kyaFolder);
    if (sharesLedger || !isInside(path, home) || linksInto(moved(path), home)) return undefined;
  }
  const backup = original && kyaPath('backups', basename(original));
  return [moved(path), { ...touched, ...here, original: backup, folder: folder && moved(folder) }];
}

/** `own` has this home's paths, wherever the ledger was written. `foreign` has the files of homes that still exist. */
export function sortByHome(ledger: Ledger): { own: Ledger; foreign: Ledger } {
  const entries = Object.entries(ledger);
  const originOf = inferOrigins(entries.filter(([, { home }]) => !home));
  const [own, foreign]: [Ledger, Ledger] = [{}, {}];
  for (const [path, entry] of entries) {
    const touched = entry.home ? (entry as Touched & Origin) : { ...entry, ...originOf(path) };
    const adopted = adopt(path, touched);
    if (adopted) own[adopted[0]] = adopted[1];
    else foreign[path] = touched;
  }
  return { own, foreign };
}
