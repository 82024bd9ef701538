// The MCP servers in a config, whatever the host's spelling of an entry.
import { asList, asText, isObject, type Json } from '../event/json.ts';
import type { Launch, McpConfig } from '../hosts/host.ts';
import type { ConfigDocument } from './document.ts';

export const SERVER_KEY = 'kya';

export interface ServerEntry {
  name: string;
  /** Where the entry is in its document. */
  at: string[];
  /** Where its command is: in the entry itself or, as Cline writes it, under `transport`. */
  launchAt: string[];
  /** With the members of such a `transport` at its top. */
  entry: Json;
  launch?: Launch;
  url?: string;
}

const members = (value: unknown) => Object.entries(isObject(value) ? value : {});

function launchOf({ command, args = [] }: Json): Launch | undefined {
  const words = Array.isArray(command) ? command : Array.isArray(args) ? [command, ...asList(args)] : [];
  const [program, ...rest] = words.every((word) => typeof word === 'string') ? words : [];
  return program ? { command: program, args: rest } : undefined;
}

export function serversIn(document: ConfigDocument, { key, projectsKey }: McpConfig): ServerEntry[] {
  const perProject = projectsKey ? members(document.get([projectsKey])).map(([path]) => [projectsKey, path, key]) : [];
  return [[key], ...perProject].flatMap((list) =>
    members(document.get(list)).flatMap(([name, given]) => {
      if (!isObject(given)) return [];
      const at = [...list, name];
      const [entry, launchAt] = isObject(given.transport)
        ? [{ ...given, ...given.transport }, [...at, 'transport']]
        : [given, at];
      return { name, at, launchAt, entry, launch: launchOf(entry), url: asText(entry.url ?? entry.httpUrl) };
    }),
  );
}

/** Changes how a server starts, and nothing else in its entry. */
export function setLaunch(document: ConfigDocument, { launchAt, entry }: ServerEntry, { command, args }: Launch): void {
  const oneList = Array.isArray(entry.command);
  document.set([...launchAt, 'command'], oneList ? [command, ...args] : command);
  if (!oneList) document.set([...launchAt, 'args'], args);
}

export const servesKya = ({ launch }: ServerEntry): boolean =>
  Boolean(launch?.args.includes('serve-mcp') && /kya/.test([launch.command, ...launch.args].join(' ')));

/** kya wrote the entry, so kya may change or remove it. */
export const isOwnServer = (server: ServerEntry): boolean =>
  server.name === SERVER_KEY && servesKya(server) && server.launch!.args[0]!.endsWith('kya.cjs');
