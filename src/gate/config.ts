// `.kya/gateways.json`: the listener's port and the servers behind it.
import { existsSync } from 'node:fs';
import { kyaPath, projectPath } from '../config/home.ts';
import { readJson } from '../config/read.ts';
import { messageOf, UserError } from '../errors.ts';
import { asObject, isObject, type Json } from '../event/json.ts';
import type { Launch } from '../hosts/host.ts';
import { parseAddress, parseHeaders, withVariables } from '../remote.ts';
import { claimOf, SUBJECTS } from '../trust/trust.ts';

export const DEFAULT_PORT = 3930;

type Texts = Record<string, string>;
export type Server = (Launch & { env: Texts; cwd?: string }) | { url: URL; headers: Headers };

export interface GateConfig {
  path: string;
  /** The folder whose `.kya` holds the file. */
  project: string;
  port: number;
  servers: Map<string, Server>;
}

export const configPath = (project: string): string => projectPath(project, SUBJECTS.servers.file);

/** The folder's own file comes before the user's. */
export const configuredFolder = (cwd: string): string | undefined =>
  [cwd, kyaPath('..')].find((folder) => existsSync(configPath(folder)));

export function locateConfig(cwd: string): Omit<GateConfig, 'servers'> {
  const project = configuredFolder(cwd);
  if (!project) throw new UserError(`There is no ${configPath(cwd)}.`, 'kya gate init writes one.');
  const path = configPath(project);
  const { port = DEFAULT_PORT } = asObject(readJson(path));
  if (typeof port !== 'number' || !Number.isInteger(port) || port < 0 || port > 65_535) {
    throw new UserError(`${path}: "port" must be a whole number up to 65535.`);
  }
  return { path, project, port };
}

function text(key: string, value: unknown): string {
  if (typeof value !== 'string') throw new UserError(`It needs text in "${key}".`);
  const placeholder = /<[A-Z_]+>/.exec(value)?.[0];
  if (placeholder) throw new UserError(`It still has the placeholder ${placeholder}.`);
  return withVariables(value);
}

function texts(key: string, value: unknown = {}): Texts {
  if (!isObject(value)) throw new UserError(`It needs an object in "${key}".`);
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, text(`${key}.${name}`, member)]));
}

function remoteServer({ type, url, headers }: Json): Server {
  if (type === 'sse') throw new UserError('It uses the old SSE transport. The gate speaks Streamable HTTP.');
  return { url: parseAddress(text('url', url)), headers: parseHeaders(Object.entries(texts('headers', headers))) };
}

function localServer({ command, args = [], env, cwd }: Json): Server {
  if (!command) throw new UserError('It needs "command" or "url".');
  if (!Array.isArray(args)) throw new UserError('It needs a list in "args".');
  return {
    command: text('command', command),
    args: args.map((arg) => text('args', arg)),
    env: texts('env', env),
    cwd: cwd === undefined ? undefined : text('cwd', cwd),
  };
}

function parseServer(name: string, entry: unknown): Server {
  // Two underscores part a server's name from a tool's.
  if (!/^[a-z0-9]+([-_][a-z0-9]+)*$/i.test(name))
    throw new UserError('It needs a name of letters, digits, - and single _.');
  if (!isObject(entry)) throw new UserError('It must be an object.');
  const keys = ['type', ...('url' in entry ? ['url', 'headers'] : ['command', 'args', 'env', 'cwd'])];
  const unknown = Object.keys(entry).find((key) => !keys.includes(key));
  if (unknown) throw new UserError(`It cannot have "${unknown}".`, `It takes ${keys.join(', ')}.`);
  return 'url' in entry ? remoteServer(entry) : localServer(entry);
}

/** Throws unless a person has trusted the servers as they now stand. */
export function loadConfig(cwd: string): GateConfig {
  const located = locateConfig(cwd);
  const { path, project } = located;
  const claim = claimOf(project, SUBJECTS.servers);
  if (!isObject(claim?.value) || Object.keys(claim.value).length === 0) {
    throw new UserError(`${path} names no server.`, '"servers" is an object, by name. Move a recipe into it.');
  }
  const servers = new Map<string, Server>();
  for (const [name, entry] of Object.entries(claim.value)) {
    try {
      servers.set(name, parseServer(name, entry));
    } catch (error) {
      throw new UserError(`${path}: the server "${name}" cannot be used.`, messageOf(error));
    }
  }
  if (!claim.trusted) {
    throw new UserError(`The servers in ${path} are new or changed, and not trusted.`, 'Review them with kya trust.');
  }
  return { ...located, servers };
}
