// What the disk says of the folder that a call is made in. Live calls and replayed ones both ask here.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { type Checkout, isTooWide, worktreeByPath } from '../event/checkout.ts';
import { projectPath } from './home.ts';
import { readJson } from './read.ts';

const MAX_BYTES = 2 ** 20;

/** Whether a folder that a log names may be looked at. Looking at a network share would contact its server. */
export const isLocal = (folder: string): boolean => isAbsolute(folder) && !/^[\\/]{2}/.test(folder);

/** This folder and those above it that have a `.kya`. All of them apply, so a subfolder lifts nothing. */
export function projectsAround(folder: string): string[] {
  const above = dirname(folder) === folder ? [] : projectsAround(dirname(folder));
  return existsSync(projectPath(folder)) ? [folder, ...above] : above;
}

/** A cloned repository must not be able to stall the hook, with a link to a device or a huge file, until it times out. */
export function readProjectFile(path: string): unknown {
  const file = statSync(path, { throwIfNoEntry: false });
  if (file && (!file.isFile() || file.size > MAX_BYTES))
    throw new Error(`${path} must be a plain file of at most 1 MB.`);
  return file && readJson(path);
}

/** What each project's `.kya/policy.json` holds. A broken one is reported and left out. */
export const policiesOf = (projects: string[], onProblem?: (error: unknown) => void): unknown[] =>
  projects.flatMap((project) => {
    try {
      const policy = readProjectFile(projectPath(project, 'policy.json'));
      return policy === undefined ? [] : [policy];
    } catch (error) {
      onProblem?.(error);
      return [];
    }
  });

export const policiesAround = (folder: string): unknown[] => policiesOf(projectsAround(folder));

/** One of git's small files, or nothing if it is missing, unreadable or no such thing. Git itself is never run. */
function gitFile(...path: string[]): string {
  try {
    const file = statSync(join(...path), { throwIfNoEntry: false });
    return file?.isFile() && file.size <= MAX_BYTES ? readFileSync(join(...path), 'utf8').trim() : '';
  } catch {
    return '';
  }
}

function rootAround(folder: string): string | undefined {
  if (dirname(folder) === folder || folder === homedir() || isTooWide(folder)) return undefined;
  return existsSync(join(folder, '.git')) ? folder : rootAround(dirname(folder));
}

function remoteIn(config: string): string | undefined {
  const remotes = [...config.matchAll(/^\s*\[remote "(.+)"\][^[]*?^\s*url\s*=\s*"?([^\s"]+)/gm)];
  return (remotes.find(([, name]) => name === 'origin') ?? remotes[0])?.[2];
}

/** A worktree's `.git` is a file that names its own git folder, whose `commondir` names the repository's. */
function checkoutAt(root: string): Checkout {
  const own = resolve(root, /^gitdir: (.+)/.exec(gitFile(root, '.git'))?.[1] ?? '.git');
  const shared = gitFile(own, 'commondir') || (basename(dirname(own)) === 'worktrees' ? '../..' : '');
  const common = resolve(own, shared);
  // A bare repository is `shop.git`, or a hidden folder in `shop`.
  const main = basename(common).startsWith('.') ? dirname(common) : common.replace(/\.git$/, '');
  // Each worktree has its own copy of a submodule.
  const [, parent, module] = /^(.+)[\\/]\.git[\\/]worktrees[\\/][^\\/]+[\\/]modules[\\/](.+)/.exec(own) ?? [];
  return {
    root,
    repository: shared ? main : parent ? join(parent, module!) : root,
    remote: remoteIn(gitFile(common, 'config')),
  };
}

/** The checkout that holds an absolute folder. The folder itself may have gone. */
export function checkoutAround(folder: string): Checkout | undefined {
  // A link may lead into a repository from outside it.
  const root = rootAround(folder) ?? (existsSync(folder) ? rootAround(realpathSync(folder)) : undefined);
  const found = root === undefined ? undefined : checkoutAt(root);
  const worktree = worktreeByPath(folder);
  const isRemoved = worktree && worktree.root.length > (root?.length ?? 0) && !existsSync(worktree.root);
  return isRemoved
    ? { ...worktree, remote: found?.remote, repository: found?.repository ?? worktree.repository }
    : found;
}
