// Says what is installed and what is wired. It reads files only.
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { messageOf } from '../errors.ts';
import type { Json } from '../event/json.ts';
import { fromShim, GATE_SERVER_KEY } from '../gate/entry.ts';
import { HOOK_MARK } from '../hosts/conventions.ts';
import type { ConfigFiles, Host } from '../hosts/host.ts';
import { HOSTS } from '../hosts/registry.ts';
import { configPath, documentOf, readConfig, settingsPaths } from './files.ts';
import { type HookEntry, hooksIn } from './hooks.ts';
import { namedIn, onPath, shellOf } from './launch.ts';
import { dialectOfLine, LINE_FORMS } from './lines.ts';
import { thisPlace } from './place.ts';
import { hasPlugin } from './plugin.ts';
import { serversIn, servesKya } from './servers.ts';

interface Found {
  path: string;
  scope: 'user' | 'project';
}

/** A hook that runs kya before each tool call. */
export interface WiredHook extends Found {
  /** Its shell line. A hook that is a module has none. */
  command?: string;
  handler: Json;
  /** The KYA_HOME that kya wrote into it. */
  kyaHome?: string;
  /** Why it cannot work, where that shows without running it. */
  fault?: string;
}

export interface ConfiguredServer extends Found {
  name: string;
  /** kya's own server or its gate. */
  own: boolean;
  /** It starts behind the shim. `command` and `args` are the real server's. */
  gated: boolean;
  command?: string;
  args?: string[];
  url?: string;
  /** As in the file, so it may hold secrets. */
  entry: Json;
}

export interface HostState {
  host: Host;
  installed: boolean;
  hooks: WiredHook[];
  /** The file whose settings turn all hooks off, a plugin's too. */
  offIn?: string;
  plugin: boolean;
  servers: ConfiguredServer[];
  /** Files that could not be read, and why. */
  problems: string[];
}

/** The host's own folders and files that exist. */
export const tracesOf = (host: Host): string[] =>
  (host.traces?.(thisPlace()) ?? [host.folder(thisPlace()), configPath(host, host.mcp)!]).filter((path) =>
    existsSync(path),
  );

export const isInstalled = (host: Host): boolean =>
  tracesOf(host).length > 0 || Boolean(host.program && onPath(host.program).length);

export const isGuarded = ({ hooks, plugin, offIn }: HostState): boolean =>
  (plugin || hooks.some(({ fault }) => !fault)) && !offIn;

const switchesOff = (host: Host, text: string, path: string) =>
  host.hooks?.offSwitches?.filter(([at, value]) => documentOf(host, path, text).get(at) === value) ?? [];

/** For a line or a module that kya wrote. */
function checkPaths(hook: string): Pick<WiredHook, 'kyaHome' | 'fault'> {
  const { programs, kyaHome } = namedIn(hook);
  const hasGone = programs.some((path) => isAbsolute(path) && !existsSync(path));
  return { kyaHome, fault: hasGone ? 'it names a Node or kya that has gone' : undefined };
}

function shellFault(host: Host, { command, handler, own }: HookEntry): string | undefined {
  const [written, used] = [dialectOfLine(command), shellOf(host, handler).dialect];
  if (!own || written === used) return host.hooks?.refuses?.(command, thisPlace());
  return `it is written for ${LINE_FORMS[written].title}, and ${host.title} runs it in ${LINE_FORMS[used].title}`;
}

function hooksOf(host: Host, text: string, found: Found): WiredHook[] {
  if (!host.hooks?.entries) return text.includes(HOOK_MARK) ? [{ ...found, handler: {}, ...checkPaths(text) }] : [];
  return hooksIn(documentOf(host, found.path, text))
    .filter(({ event }) => /^(?:pre|before)/i.test(event))
    .map((hook) => {
      const { command, handler, own } = hook;
      const { kyaHome, fault } = own ? checkPaths(command) : {};
      return { ...found, command, handler, kyaHome, fault: fault ?? shellFault(host, hook) };
    });
}

const serversOf = (host: Host, text: string, found: Found): ConfiguredServer[] =>
  serversIn(documentOf(host, found.path, text), host.mcp).map((server) => {
    const { name, entry, launch, url } = server;
    const real = launch && fromShim(launch);
    const own = name === GATE_SERVER_KEY || servesKya(server);
    return { ...found, name, own, gated: Boolean(real), ...(real ?? launch), url, entry };
  });

export function inspectHost(host: Host, project: string): HostState {
  const problems = new Set<string>();
  function read<T>(path: string | undefined, reader: (text: string, path: string) => T[]): T[] {
    try {
      return path && existsSync(path) ? reader(readConfig(path)!, path) : [];
    } catch (error) {
      problems.add(messageOf(error).split('\n')[0]!);
      return [];
    }
  }
  function inBothScopes<T>(files: ConfigFiles | undefined, reader: (host: Host, text: string, found: Found) => T[]) {
    const [own, shared] = [undefined, project].map((folder) => files && configPath(host, files, folder));
    return [
      ...read(own, (text, path) => reader(host, text, { path, scope: 'user' })),
      ...read(shared === own ? undefined : shared, (text, path) => reader(host, text, { path, scope: 'project' })),
    ];
  }
  const hooks = inBothScopes(host.hooks, hooksOf);
  const servers = inBothScopes(host.mcp, serversOf);
  const offIn = settingsPaths(host, project).find((path) => read(path, (text) => switchesOff(host, text, path)).length);
  return {
    host,
    installed: isInstalled(host),
    hooks,
    offIn,
    plugin: hasPlugin(host),
    servers,
    problems: [...problems],
  };
}

export const inspectHosts = (project: string): HostState[] => HOSTS.map((host) => inspectHost(host, project));
