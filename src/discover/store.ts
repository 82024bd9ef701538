// A snapshot of the AI software on this machine, and where snapshots are kept.
import { kyaPath } from '../config/home.ts';
import { inTurn } from '../config/lock.ts';
import { readJson, userConfig } from '../config/read.ts';
import { writeJson } from '../config/write.ts';
import { UserError } from '../errors.ts';
import { asList, asObject } from '../event/json.ts';
import { fits } from '../policy/wildcard.ts';

export type Category = 'agent' | 'extension' | 'desktop-app' | 'model-runtime' | 'mcp-server';

export interface Found {
  /** The category, a colon and a name. */
  id: string;
  category: Category;
  name: string;
  version?: string;
  /** For a host that takes hooks. */
  hook?: 'wired' | 'off' | 'missing';
  /** For a server: the program and package that it starts, or whether its address is on this machine. */
  runs?: string;
  /** kya sees its calls, through a hook or the gate. */
  guarded: boolean;
  evidence: string[];
}

export interface Item extends Found {
  status: 'sanctioned' | 'review';
}

export interface Discovery {
  scannedAt: string;
  endpointUid: string;
  platform: string;
  totals: { items: number; sanctioned: number; review: number; byCategory: Record<string, number> };
  items: Item[];
  /** Config files that could not be read. */
  problems: string[];
}

export const latestDiscoveryPath = (): string => kyaPath('discovery', 'latest.json');

const sanctionedPatterns = () => asList(asObject(userConfig().discovery).sanctioned).map(String);

/** Marks each item by today's config. Only the user's own config has a say. */
export function judged(found: readonly Found[]): Pick<Discovery, 'totals' | 'items'> {
  const patterns = sanctionedPatterns();
  const items = found.map((item): Item => {
    const approved = item.guarded || patterns.some((pattern) => fits(pattern, item.id));
    return { ...item, status: approved ? 'sanctioned' : 'review' };
  });
  const byCategory: Record<string, number> = {};
  for (const { category } of items) byCategory[category] = (byCategory[category] ?? 0) + 1;
  const review = items.filter(({ status }) => status === 'review').length;
  return { totals: { items: items.length, sanctioned: items.length - review, review, byCategory }, items };
}

export function sanction(patterns: readonly string[]): void {
  const path = kyaPath('config.json');
  inTurn(path, () => {
    const config = userConfig();
    const sanctioned = [...new Set([...sanctionedPatterns(), ...patterns])];
    writeJson(path, { ...config, discovery: { ...asObject(config.discovery), sanctioned } });
  });
}

export function readDiscovery(path: string): Discovery | undefined {
  const snapshot = readJson(path);
  if (snapshot === undefined) return undefined;
  const { items } = asObject(snapshot);
  if (Array.isArray(items) && items.every((item) => typeof asObject(item).id === 'string'))
    return snapshot as Discovery;
  throw new UserError(`${path} is not a snapshot from kya discover.`);
}

export function lastDiscovery(): Discovery | undefined {
  const snapshot = readDiscovery(latestDiscoveryPath());
  return snapshot && { ...snapshot, ...judged(snapshot.items) };
}

export function saveDiscovery(snapshot: Discovery): void {
  writeJson(kyaPath('discovery', `${snapshot.scannedAt.replaceAll(':', '-')}.json`), snapshot);
  writeJson(latestDiscoveryPath(), snapshot);
}
