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
import { LEDGER_NAME, type Ledger, linksInto, sortByHome, type Touched, thisOrigin } from './homes.ts';

const ledgerPath = () => kyaPath(LEDGER_NAME);

export const hashOf = (text: string): string => hash('sha256', text);

const readLedger = () => sortByHome((readJson(ledgerPath()) ?? {}) as Ledger);

/** The files that kya has changed for this home. */
export const touchedFiles = (): Ledger => readLedger().own;

export function remember(path: string, touched: Touched | undefined): void {
  inTurn(ledgerPath(), () => {
    const { own, foreign } = readLedger();
    writeJson(ledgerPath(), { ...foreign, ...own, [path]: touched && { ...touched, ...thisOrigin() } });
  });
}

/** Backups stay in kya's private folder, never in a project: configs hold secrets. */
export function backUp(path: string, text: string): string {
  const time = new Date().toISOString().replace(/\D/g, '');
  const backup = kyaPath('backups', `${time}-${hashOf(path).slice(0, 6)}-${basename(path)}`);
  writePrivate(backup, text);
  return backup;
}

/** A symlink is written through, even one whose target does not exist yet. */
function followed(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? resolve(realpathSync(dirname(path)), readlinkSync(path)) : path;
}

/** The file to write for a path. The links in a copied home may still lead into the original, which is refused. */
export function targetOf(path: string): string {
  const homes = Object.values(readLedger().foreign).map(({ home }) => home!);
  const other = homes.find((home) => linksInto(path, home));
  if (other) throw new UserError(`${path} is a link into another home, ${other}.`, 'Point the link into this one.');
  return followed(path);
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
