// What a call touched, for the trail and its detectors.
import type { Decision } from '../event/decision.ts';
import type { Subject } from './conditions.ts';
import type { Effects, FileAccess } from './effects.ts';
import { isNearby } from './network.ts';
import { FOUND, isTemporary, isWithin, MARK, type Place, underHome } from './paths.ts';
import { isChange, isExposure } from './rules/rule.ts';

function classOf({ path, secret }: FileAccess, place: Place): string {
  if (secret) return 'secret';
  if (isWithin(path, place.kyaFolder)) return 'kya';
  if (isWithin(path, place.project)) return 'project';
  if (path[1] === MARK) return 'other';
  if (underHome(path, place) !== undefined) return 'home';
  return isTemporary(path) ? 'temp' : 'system';
}

/** A secret matters more than a host, a host more than a change, and a change more than a read. */
function weightiest({ files, connections }: Effects): Subject {
  const secret = files.find((file) => file.secret);
  const host = connections[0]?.host;
  return !secret && host ? { host } : { file: secret ?? files.find(isChange) ?? files[0] };
}

const ALL_FOUND = `/${FOUND}/*`;

/** All that `find` meets in a folder is the same target as the folder. */
export const targetOf = ({ path }: { path: string }) =>
  path.endsWith(ALL_FOUND) ? path.slice(0, -ALL_FOUND.length) || '/' : path;

const MAX_LISTED = 1000;

/** Each once. What only the run would know is left out. */
function listed(items: string[]): string[] | undefined {
  const known = [...new Set(items)].filter((item) => item && !item.includes(MARK));
  return known.length ? known.slice(0, MAX_LISTED) : undefined;
}

function shownPath(touched: string, place: Place): string {
  const path = targetOf({ path: touched });
  if (path.startsWith('/dev/')) return '';
  if (place.project !== '/' && place.project !== place.home && isWithin(path, place.project))
    return path.slice(place.project.length + 1);
  const rest = underHome(path, place);
  return rest === undefined ? path : `~${rest}`;
}

/** Every file and host of a call. */
export function itemise({ touched, connections, contacts, place }: Effects): Pick<Decision, 'files' | 'hosts'> {
  return {
    files: listed(touched.map((path) => shownPath(path, place))),
    hosts: listed([...connections, ...contacts].map((contact) => contact.host)),
  };
}

/** `subject` is what a rule matched, if one did. */
export function describe(effects: Effects, subject?: Subject): Pick<Decision, 'target' | 'targetClass' | 'flags'> {
  const { file, host } = subject ?? weightiest(effects);
  const { files, connections, queries, commands, tool, place } = effects;
  let flags: string[] | undefined;
  if (connections.some((connection) => !isNearby(connection.host))) flags = ['net:egress'];
  if (files.some((access) => access.secret && isExposure(access))) flags = [...(flags ?? []), 'read:secret'];

  if (file) return { target: targetOf(file), targetClass: classOf(file, place), flags };
  if (host) return { target: host, targetClass: 'network', flags };
  if (queries.length) return { targetClass: 'database', flags };
  return { targetClass: tool?.server !== undefined ? 'mcp' : commands.length ? 'shell' : 'other', flags };
}
