// Loads what decides a call made in a folder. A broken file is reported and left out; the rest still applies.
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { kyaPath, projectPath } from '../config/home.ts';
import { userConfig } from '../config/read.ts';
import { checkoutAround, policiesOf, projectsAround, readProjectFile } from '../config/surroundings.ts';
import type { Checkout } from '../event/checkout.ts';
import { asObject, type Json } from '../event/json.ts';
import { findOutlets, type Outlet } from '../notify/outlets.ts';
import type { Context } from '../policy/evaluate.ts';
import { parseSettings } from '../policy/settings.ts';
import { type ModeFlags, modeProblems, type ResolvedMode, resolveMode } from './mode.ts';

export type OnProblem = (error: unknown) => void;

export interface Policy extends ResolvedMode {
  context: Context;
  checkout?: Checkout;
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

export function loadPolicy(cwd: string, flags: ModeFlags, onProblem: OnProblem): Policy {
  const user = attempt(onProblem, userConfig) ?? {};
  const folder = resolve(cwd);
  const projects = projectsAround(folder);
  const settings = parseSettings(user, ...policiesOf(projects, onProblem));
  const configs = projects
    .filter((project) => projectPath(project) !== kyaPath())
    .map((project): [project: string, config: Json] => [
      project,
      asObject(attempt(onProblem, () => readProjectFile(projectPath(project, 'config.json')))),
    ]);
  const all = [user, ...configs.map(([, config]) => config)];
  for (const problem of [...settings.problems, ...modeProblems(all)]) onProblem(problem);
  const checkout = checkoutAround(folder);
  return {
    checkout,
    ...resolveMode(flags, all),
    context: { home: homedir(), cwd, repository: checkout?.root, kyaFolder: kyaPath(), settings },
    outlets: findOutlets(user, configs, onProblem),
  };
}
