// The little that the hook ever needs from a host's own config. Most calls need none of it.
import { existsSync } from 'node:fs';
import { readText } from '../config/read.ts';
import { thisPlace } from '../connect/place.ts';
import { HOOK_MARK } from '../hosts/conventions.ts';
import type { ConfigFiles, HookHost } from '../hosts/host.ts';
import { userPaths } from '../hosts/registry.ts';
import { quietly } from '../record/built-in-policy.ts';

/** A file that cannot be read is left out: it must not stop the call from being judged. */
function textsOf(host: HookHost, files: ConfigFiles): string[] {
  const paths = [...(quietly(() => userPaths(host, files, thisPlace())) ?? []), ...(files.project ?? [])];
  return paths.flatMap((path) => (existsSync(path) && quietly(() => readText(path))) || []);
}

/** Every key of an object in the host's JSON configs, its MCP servers among them. A parser would slow every call. */
export const serverNames = (host: HookHost): string[] =>
  textsOf(host, host.mcp).flatMap((text) => text.match(/(?<=")[\w.-]+(?="\s*:\s*\{)/g) ?? []);

export const hasWiredHook = (host: HookHost): boolean =>
  textsOf(host, host.hooks).some((text) => text.includes(HOOK_MARK));
