// Writes hosts' files, each after a backup, and remembers how they were so that disconnect can go back.
import { hash } from 'node:crypto';
import { accessSync, constants, existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { ensureFolder, kyaPath } from '../config/home.ts';
import { inTurn } from '../config/lock.ts';
import { readJson } from '../config/read.ts';
import { replaceFile, writeJson, writePrivate } from '../config/write.ts';
import { UserError } from '../errors.ts';
import { readConfig } from './files.ts';

/** A file that kya has changed. */
export interface Touched {
  host: string;
  /** The backup from before the first change. There is none if kya created the file. */
  original?: string;
  /** The outermost folder that kya created for it. */
  folder?: string;
  /** The hash of what kya last wrote, for as long as nobody else has changed the file. */
  written?: string;
}

const ledgerPath = () => kyaPath('connected.json');

export const hashOf = (text: string): string => hash('sha256', text);

export const touchedFiles = (): Record<string, Touched> => (readJson(ledgerPath()) ?? {}) as Record<string, Touched>;

export function remember(path: string, touched: Touched | undefined): void {
  inTurn(ledgerPath(), () => writeJson(ledgerPath(), { ...touchedFiles(), [path]: touched }));
}

/** Backups stay in kya's private folder, never in a project: configs hold secrets. */
export function backUp(path: string, text: string): string {
  const time = new Date().toISOString().replace(/\D/g, '');
  const backup = kyaPath('backups', `${time}-${hashOf(path).slice(0, 6)}-${basename(path)}`);
  writePrivate(backup, text);
  return backup;
}

/** A symlink is written through, even one whose target does not exist yet. */
export function targetOf(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? resolve(realpathSync(dirname(path)), readlinkSync(path)) : path;
}

export interface Saved {
  backup?: string;
  folder?: string;
}

/** Replaces a file in one step, keeping its mode and owner. `before` is the text that `after` was made from.
 * `note` runs first, so that a kill never leaves a change that the ledger does not know. */
export function save(
  path: string,
  before: string | undefined,
  after: string,
  newMode = 0o600,
  note?: (saved: Saved) => void,
): Saved {
  const target = targetOf(path);
  // A rename would get past a file that the user has made read-only.
  if (before !== undefined) accessSync(target, constants.W_OK);
  const backup = before === undefined ? undefined : backUp(path, before);
  const folder = ensureFolder(dirname(target), 0o777);
  if (readConfig(path) !== before) throw new UserError(`${path} changed while kya was editing it.`, 'Try again.');
  note?.({ backup, folder });
  replaceFile(target, after, before === undefined ? { mode: newMode } : {});
  return { backup, folder };
}
