// Where kya runs and keeps its files.
import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { codeOf } from '../errors.ts';

/** A path under `~/.kya`. `KYA_HOME` replaces `~`. */
export const kyaPath = (...parts: string[]): string => resolve(process.env.KYA_HOME || homedir(), '.kya', ...parts);

/**
 * The folder that this process runs in. One that has been deleted, such as a removed worktree, has no path any more.
 * It then goes by the name that the shell last knew, so that the rules of the folders above it still apply.
 */
export function workingFolder(): string {
  try {
    return process.cwd();
  } catch {
    return process.env.PWD?.startsWith('/') ? process.env.PWD : '/';
  }
}

/** A path under a project's `.kya`. */
export const projectPath = (project: string, ...parts: string[]): string => join(project, '.kya', ...parts);

export const trailPath = (): string => kyaPath('trail.jsonl');

/** Gives the outermost folder that it made. */
export function ensureFolder(path: string, mode = 0o700): string | undefined {
  try {
    return mkdirSync(path, { recursive: true, mode });
  } catch (error) {
    // A recursive mkdir reports a read-only or full disk as ENOENT. One level at a time raises the true cause.
    if (codeOf(error) === 'ENOENT' && dirname(path) !== path) {
      ensureFolder(dirname(path), mode);
      mkdirSync(path, { mode });
    }
    throw error;
  }
}
