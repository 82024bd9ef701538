// Which checkout an imported call was made in. Its folder may have gone, or be another machine's.
import { existsSync } from 'node:fs';
import { checkoutAround, isLocal } from '../config/surroundings.ts';
import {
  type Checkout,
  folderKey,
  isTooWide,
  keysUpFrom,
  rootByPath,
  stepsOf,
  worktreeByPath,
} from '../event/checkout.ts';
import type { Draft } from '../event/draft.ts';
import { tildeFolder } from '../event/home-folder.ts';
import { remembered } from '../event/remembered.ts';
import type { Rows } from '../trail/rows.ts';

/** By the key of their top folder. */
export type KnownCheckouts = Map<string, Omit<Checkout, 'root'>>;

/** The checkouts that the trail's rows know. */
export function checkoutsIn(rows: Rows): KnownCheckouts {
  const known: KnownCheckouts = new Map();
  if (!rows.has('repository')) return known;
  const [folders, repositories, remotes] = [rows.words('folder'), rows.words('repository'), rows.words('remote')];
  for (let row = 0; row < rows.size; row++) {
    const [folder, main] = [folders.codes[row]!, repositories.codes[row]!];
    if (!main || (folder === folders.codes[row - 1] && main === repositories.codes[row - 1])) continue;
    const repository = repositories.words.at(main)!;
    known.set(folders.words.at(folder) || repository, {
      repository,
      remote: remotes.words.at(remotes.codes[row]!) || undefined,
    });
  }
  return new Map(Array.from(known, ([root, checkout]) => [folderKey(root), checkout]));
}

/** Finds the checkout around each folder of one file's drafts. For a folder that is not here, it goes by clues. */
export function checkoutFinder(checkouts: KnownCheckouts, home: string) {
  function recorded(cwd: string): Checkout | undefined {
    const keys = keysUpFrom(tildeFolder(cwd, home));
    const up = keys.findIndex((key) => checkouts.has(key));
    const root = up > 0 ? cwd.replace(new RegExp(`(?:[\\\\/]+[^\\\\/]+){${up}}[\\\\/]*$`), '') : cwd;
    return up < 0 ? undefined : { ...checkouts.get(keys[up]!), root };
  }

  const certain = remembered((cwd): { checkout?: Checkout; exists: boolean } => {
    const onDisk = isLocal(cwd) ? checkoutAround(cwd) : undefined;
    if (isLocal(cwd) && existsSync(cwd)) return { checkout: onDisk, exists: true };
    const innermost = [recorded(cwd), onDisk, worktreeByPath(cwd)].filter((found) => found !== undefined);
    return { checkout: innermost.sort((a, b) => stepsOf(b.root).length - stepsOf(a.root).length)[0], exists: false };
  });

  return () => {
    /** The folders that the file has been in so far, and whether each was in a repository. */
    const visited = new Map<string, { root: string; inGit: boolean }>();
    let last: { cwd: string; checkout?: Checkout } | undefined;
    return ({ cwd, branch }: Draft): Checkout | undefined => {
      if (!cwd || cwd === last?.cwd) return cwd ? last?.checkout : undefined;
      const { checkout, exists } = certain(cwd);
      const above = keysUpFrom(cwd).flatMap((key) => (isTooWide(key) ? [] : (visited.get(key) ?? [])));
      const root = above.findLast(({ inGit }) => inGit || !branch)?.root ?? rootByPath(cwd);
      visited.set(folderKey(cwd), { root: root ?? cwd, inGit: Boolean(branch) });
      last = { cwd, checkout: checkout ?? (exists || !root ? undefined : { root }) };
      return last.checkout;
    };
  };
}
