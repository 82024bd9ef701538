// Finds and reads hosts' config files.
import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { UserError } from '../errors.ts';
import type { ConfigFiles, Host } from '../hosts/host.ts';
import { userPaths } from '../hosts/registry.ts';
import { ConfigDocument } from './document.ts';
import { thisPlace } from './place.ts';

/** The user's own config or, with `project`, that project's. Not every host has the latter. */
export function configPath(host: Host, files: ConfigFiles, project?: string): string | undefined {
  const paths = project
    ? (files.project ?? []).map((path) => resolve(project, path))
    : userPaths(host, files, thisPlace());
  return paths.findLast((path) => existsSync(path)) ?? paths.find((path) => existsSync(dirname(path))) ?? paths[0];
}

/** The files whose settings bear on a host's hooks in a project. */
export function settingsPaths(host: Host, project: string): string[] {
  const { hooks } = host;
  const paths = hooks ? [configPath(host, hooks), configPath(host, hooks, project)] : [];
  if (host.id === 'claude') paths.push(resolve(project, '.claude/settings.local.json'));
  return paths.flatMap((path) => (path && !path.endsWith('.js') ? path : []));
}

/** The exact text, byte order mark included, or `undefined` if there is no such file. */
export function readConfig(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  // A clone's link could lead to a device, on which a read would never end.
  if (!statSync(path).isFile()) throw new UserError(`${path} is not a plain file.`);
  const bytes = readFileSync(path);
  if (!isUtf8(bytes)) throw new UserError(`${path} is not UTF-8 text.`, 'Save it as UTF-8 and try again.');
  return bytes.toString();
}

export const documentOf = (host: Host, path: string, text = ''): ConfigDocument =>
  new ConfigDocument(path, text, host.mcp.trailingCommas);
