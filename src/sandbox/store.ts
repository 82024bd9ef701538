// The sandboxes that kya started, one file each. A state is what kya last did, not a probe of the back end.

import { rmSync } from 'node:fs';
import { kyaPath } from '../config/home.ts';
import { namesIn, readJson } from '../config/read.ts';
import { writeJson } from '../config/write.ts';
import { UserError } from '../errors.ts';
import { asObject } from '../event/json.ts';

export const BACKEND_NAMES = ['firecracker', 'mock', 'openshell'] as const;

export interface Sandbox {
  id: string;
  backend: (typeof BACKEND_NAMES)[number];
  createdAt: string;
  /** One left `starting` by an interrupted spawn may or may not exist, and can be killed. */
  state: 'starting' | 'running' | 'killed';
  killedAt?: string;
}

/** A path in the folder where a sandbox's back end keeps its own files. */
export const sandboxPath = (id: string, ...parts: string[]): string => kyaPath('sandboxes', id, ...parts);

export const saveSandbox = (sandbox: Sandbox): void => writeJson(`${sandboxPath(sandbox.id)}.json`, sandbox);

export const forgetSandbox = (id: string): void => rmSync(`${sandboxPath(id)}.json`, { force: true });

export function findSandbox(id: string): Sandbox | undefined {
  const path = `${sandboxPath(id)}.json`;
  const found = /^\w[\w-]*$/.test(id) ? readJson(path) : undefined;
  if (found === undefined) return undefined;
  const { backend, createdAt } = asObject(found);
  if (!BACKEND_NAMES.some((name) => name === backend) || typeof createdAt !== 'string') {
    throw new UserError(`${path} does not describe a sandbox.`, 'Remove the file.');
  }
  return { ...(found as Sandbox), id };
}

/** Oldest first. */
export function listSandboxes(): Sandbox[] {
  const names = namesIn(kyaPath('sandboxes'));
  return names
    .flatMap((name) => (name.endsWith('.json') && findSandbox(name.slice(0, -'.json'.length))) || [])
    .sort((a, b) => a.createdAt.localeCompare(b.createdAt));
}

/** Whether it is evidence of isolation: a mock runs nothing, and one that is starting may never have. */
export const isReal = ({ backend, state }: Sandbox): boolean => backend !== 'mock' && state !== 'starting';
