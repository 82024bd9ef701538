// Notices when a server changes what it tells the model about a tool, after the user has come to rely on it.
// Each server has a file with one line of hashes for every version of a tool that was ever seen.

import { appendFileSync } from 'node:fs';
import { dirname } from 'node:path';
import canonicalize from 'canonicalize';
import { ensureFolder, kyaPath } from '../config/home.ts';
import { linesIn } from '../config/read.ts';
import { eventId } from '../event/ids.ts';
import type { Json } from '../event/json.ts';

const PARTS = { description: 'description', inputSchema: 'input schema', outputSchema: 'output schema' };

export interface ToolChange {
  tool: string;
  /** Names this version of the tool. */
  version: string;
  /** What differs from the last version. */
  parts: string[];
}

const hashOf = (value: unknown) => eventId([canonicalize(value) ?? '']);

/** Remembers these tools, and gives those that it knew before in another form. A version is reported once. */
export function changedTools(server: string, tools: Json[]): ToolChange[] {
  const path = kyaPath('gate', 'tools', hashOf(server));
  const seen = new Set(linesIn(path));
  const latest = new Map([...seen].map((line) => line.split(' ')).map(([name, ...hashes]) => [name, hashes]));
  const added: string[] = [];
  const changes: ToolChange[] = [];
  for (const tool of tools) {
    const name = hashOf(tool.name);
    const hashes = Object.keys(PARTS).map((part) => hashOf(tool[part]));
    const version = [name, ...hashes].join(' ');
    if (seen.has(version)) continue;
    added.push(version);
    const before = latest.get(name);
    const parts = Object.values(PARTS).filter((_, i) => hashes[i] !== before?.[i]);
    if (before) changes.push({ tool: String(tool.name), version, parts });
  }
  if (added.length > 0) {
    ensureFolder(dirname(path));
    appendFileSync(path, `\n${added.join('\n')}`, { mode: 0o600 });
  }
  return changes;
}
