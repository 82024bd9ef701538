// Loads what decides a call made in a folder. A broken file is reported and left out; the rest still applies.
import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { kyaPath, projectPath } from '../config/home.ts';
import { readJson, userConfig } from '../config/read.ts';
import { asObject, type Json } from '../event/json.ts';
import { findOutlets, type Outlet } from '../notify/outlets.ts';
import type { Context } from '../policy/evaluate.ts';
import { parseSettings } from '../policy/settings.ts';
import { type ModeFlags, modeProblems, type ResolvedMode, resolveMode } from './mode.ts';

export type OnProblem = (error: unknown) => void;

export interface Policy extends ResolvedMode {
  context: Context;
  /** Where decisions are sent. */
  outlets: Outlet[];
}

/** The result, or `undefined` after reporting why there is none. */
export function attempt<T>(onProblem: OnProblem, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    onProblem(error);
    return undefined;
  }
}

/** This folder and those above it that have a `.kya`. All of them apply, so a subfolder lifts nothing. */
export function projectsAround(folder: string): string[] {
  const above = dirname(folder) === folder ? [] : projectsAround(dirname(folder));
  return existsSync(projectPath(folder)) ? [folder, ...above] : above;
}

/** The root of the git repository or worktree around a folder. */
function repositoryAround(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryAround(dirname(folder));
}

/** A cloned repository must not be able to stall the hook, with a link to a device or a huge file, until it times out. */
export function readProjectFile(path: string): unknown {
  const file = statSync(path, { throwIfNoEntry: false });
  if (file && (!file.isFile() || file.size > 2 ** 20)) throw new Error(`${path} must be a plain file of at most 1 MB.`);
  return file && readJson(path);
}

export function loadPolicy(cwd: string, flags: ModeFlags, onProblem: OnProblem): Policy {
  const user = attempt(onProblem, userConfig) ?? {};
  const configs: [project: string, config: Json][] = [];
  const settings = parseSettings(user);
  for (const project of projectsAround(resolve(cwd))) {
    const read = (name: string) => attempt(onProblem, () => readProjectFile(projectPath(project, name)));
    if (projectPath(project) !== kyaPath()) configs.push([project, asObject(read('config.json'))]);
    const policy = read('policy.json');
    const { projectRules, problems } = parseSettings({}, policy);
    settings.projectRules.push(...projectRules);
    settings.problems.push(...problems);
  }
  const all = [user, ...configs.map(([, config]) => config)];
  for (const problem of [...settings.problems, ...modeProblems(all)]) onProblem(problem);
  return {
    ...resolveMode(flags, all),
    context: { home: homedir(), cwd, repository: repositoryAround(resolve(cwd)), kyaFolder: kyaPath(), settings },
    outlets: findOutlets(user, configs, onProblem),
  };
}
