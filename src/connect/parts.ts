// The parts that kya puts into a config. Adding one that is there already only points it at this install.
import { isDeepStrictEqual } from 'node:util';
import { asList, asObject, type Json } from '../event/json.ts';
import { GATE_SERVER_KEY, type Install, toShim } from '../gate/entry.ts';
import type { Host } from '../hosts/host.ts';
import type { ConfigDocument } from './document.ts';
import { hooksIn } from './hooks.ts';
import { hookCommand } from './launch.ts';
import { isOwnServer, SERVER_KEY, serversIn, servesKya, setLaunch } from './servers.ts';

export interface Edit {
  host: Host;
  document: ConfigDocument;
  install: Install;
  /** Put back the standard entry where the user has changed it or has another of its name. */
  force: boolean;
  note(text: string): void;
}

export function addServer({ host: { mcp }, document, install, force, note }: Edit): void {
  const at = [mcp.key, SERVER_KEY];
  const launch = { command: install.node, args: [install.bin, 'serve-mcp', '--stdio'] };
  const envKey = mcp.envKey ?? 'env';
  const env = install.kyaHome && { [envKey]: { KYA_HOME: install.kyaHome } };
  const present = serversIn(document, mcp).find((server) => isDeepStrictEqual(server.at, at));
  if (force || document.get(at) === undefined) document.set(at, { ...(mcp.stdio?.(launch) ?? launch), ...env });
  else if (present && isOwnServer(present)) {
    setLaunch(document, present, { command: install.node, args: present.launch!.args.with(0, install.bin) });
    if (install.kyaHome) document.set([...present.launchAt, envKey, 'KYA_HOME'], install.kyaHome);
  } else note(`Kept the "${SERVER_KEY}" server that ${document.file} already has; --force replaces it.`);
}

export function addHooks({ host, document, install, force, note }: Edit): void {
  const { entries, required = {} } = host.hooks!;
  for (const [key, value] of Object.entries(required))
    if (document.get([key]) === undefined) document.set([key], value);
  const added = hooksIn(document).flatMap(({ command }) => command.match(/(?<= )--(?:strict|hold|offline)\b/g) ?? []);
  for (const { path, value } of entries!(hookCommand(host, install, force ? [] : [...new Set(added)]))) {
    const present = hooksIn(document).find(({ event }) => event === (value.event ?? path[1]));
    const handler = asObject(asList(value.hooks)[0] ?? value);
    if (!present) document.set([...path, asList(document.get(path)).length], value);
    else if (!present.own) note(`Kept the ${present.event} hook in ${document.file} that runs kya already.`);
    else {
      const keys = Object.keys(handler).filter((key) => force || /^(?:command|bash|powershell|shell)$/.test(key));
      for (const key of keys) document.set([...present.at, key], handler[key]);
      if (present.handler.shell === 'powershell' && !handler.shell) document.remove([...present.at, 'shell']);
    }
  }
}

/** Only stdio servers can go behind the shim. One that is reached by URL may need the host's own OAuth. */
export function addShims({ host, document, install }: Edit): void {
  for (const server of serversIn(document, host.mcp)) {
    if (!server.launch || server.url || servesKya(server)) continue;
    setLaunch(document, server, toShim(server.name, server.launch, install));
  }
}

export const addGate =
  (entry: Json) =>
  ({ host, document }: Edit): void =>
    document.set([host.mcp.key, GATE_SERVER_KEY], entry);
