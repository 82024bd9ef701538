// Lists AI software from paths and config files. It starts no program and opens no port.
import { homedir, hostname, userInfo } from 'node:os';
import { basename } from 'node:path';
import software from '../../catalog/software.json';
import { identity } from '../config/identity.ts';
import { type ConfiguredServer, type HostState, inspectHosts, isGuarded, tracesOf } from '../connect/inspect.ts';
import { onPath, thisInstall } from '../connect/launch.ts';
import { keyedHash } from '../event/ids.ts';
import { redactLine } from '../event/redact.ts';
import { attempt } from '../record/policy.ts';
import { installedExtensions } from './extensions.ts';
import { describeLaunch } from './launch.ts';
import { matching, shownPath } from './paths.ts';
import { type Category, type Discovery, type Found, judged } from './store.ts';

const DESKTOP_HOSTS = new Set(['claude-desktop', 'vscode']);
const EXTENSIONS = new Map(Object.entries(software.extensions));

/** Masks secrets, and this user's and this machine's names wherever they stand as words. */
function anonymiser(): (text: string) => string {
  const { USER, USERNAME, LOGNAME } = process.env;
  // A container's user may have no account.
  const account = attempt(
    () => {},
    () => userInfo(),
  )?.username;
  const names = [hostname(), hostname().split('.')[0], account, USER, USERNAME, LOGNAME, basename(homedir())];
  const words = names.flatMap((name) => (name && name.length > 2 ? name.replace(/\W/g, '\\$&') : []));
  const own = new RegExp(`(?<![a-z\\d])(?:${words.join('|') || '(?!)'})(?![a-z\\d])`, 'gi');
  return (text) => redactLine(text, 200).replace(own, '[name]');
}

function hostItem(state: HostState): Found {
  const { host, hooks } = state;
  const category = DESKTOP_HOSTS.has(host.id) ? 'desktop-app' : 'agent';
  const guarded = isGuarded(state);
  const hook = host.hooks && (guarded ? 'wired' : hooks.length || state.plugin ? 'off' : 'missing');
  const evidence = [...tracesOf(host), ...hooks.map(({ path }) => path), ...(host.program ? onPath(host.program) : [])];
  return { id: `${category}:${host.id}`, category, name: host.title, hook, guarded, evidence };
}

/** A clone could dress any server as kya's, so in a project's file only this very install counts. */
function isGuardedServer({ scope, own, gated, command, args }: ConfiguredServer): boolean {
  if (scope === 'user') return own || gated;
  const { node, bin } = thisInstall();
  return own && command === node && args?.[0] === bin;
}

const serverItems = ({ host, servers }: HostState, safe: (text: string) => string): Found[] =>
  servers.map((server) => ({
    id: `mcp-server:${host.id}/${safe(server.name)}`,
    category: 'mcp-server',
    name: safe(server.name),
    runs: safe(describeLaunch(server)),
    guarded: isGuardedServer(server),
    evidence: [server.path],
  }));

const programItems = (): Found[] =>
  software.programs.flatMap(({ id, name, category, program, paths }) => {
    const evidence = [...paths.flatMap((pattern) => matching(pattern)), ...(program ? onPath(program) : [])];
    const item = { id: `${category}:${id}`, category: category as Category, name, guarded: false, evidence };
    return evidence.length ? [item] : [];
  });

const extensionItems = (): Found[] =>
  installedExtensions().flatMap(({ id, version, folder }): Found[] => {
    const name = EXTENSIONS.get(id);
    const item = { id: `extension:${id}`, category: 'extension', version, guarded: false } as const;
    return name ? [{ ...item, name, evidence: [folder] }] : [];
  });

/** One item for each id. It is guarded only if every copy is. */
function merged(found: readonly Found[]): Found[] {
  const both = (a?: string, b?: string) => (a && b ? [...new Set([...a.split(', '), b])].join(', ') : (a ?? b));
  const byId = new Map<string, Found>();
  for (const item of found) {
    const other = byId.get(item.id);
    byId.set(item.id, {
      ...item,
      version: both(other?.version, item.version),
      runs: both(other?.runs, item.runs),
      guarded: item.guarded && other?.guarded !== false,
      evidence: [...new Set([...(other?.evidence ?? []), ...item.evidence])],
    });
  }
  return [...byId.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}

export function discover(project: string): Discovery {
  const safe = anonymiser();
  const hosts = inspectHosts(project);
  const found = merged([
    ...hosts.filter((state) => state.installed).map(hostItem),
    ...hosts.flatMap((state) => serverItems(state, safe)),
    ...programItems(),
    ...extensionItems(),
  ]);
  return {
    scannedAt: new Date().toISOString(),
    endpointUid: keyedHash(identity().hashKey, [process.platform, hostname(), homedir()].join('\0')),
    platform: process.platform,
    ...judged(
      found.map((item) => ({ ...item, evidence: item.evidence.map((path) => safe(shownPath(path, project))) })),
    ),
    // A parser's message may quote the file.
    problems: hosts
      .filter((state) => state.problems.length)
      .map(({ host }) => `${host.title} has a config that does not parse.`),
  };
}
