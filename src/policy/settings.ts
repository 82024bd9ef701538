// The user's guard switches and a project's own rules. A bad entry is reported and skipped, so the guard stays on.
import { asText, isObject, type Json } from '../event/json.ts';
import { FAMILIES } from './rules/index.ts';
import { fits } from './wildcard.ts';

export const SWITCHES = ['shellNeverList', 'secretsGuard', 'exfilGuard'] as const;
export type Switch = (typeof SWITCHES)[number];

const CONDITIONS = ['command', 'path', 'write', 'host', 'tool'] as const;
const MAX_ENTRIES = 200;
const MAX_PATTERN = 500;

/** Wildcard patterns. All that are given must fit. */
export type Conditions = Partial<Record<(typeof CONDITIONS)[number], string>>;

export interface Exemption extends Conditions {
  rule: string;
}

export interface ProjectRule extends Conditions {
  id: string;
  verdict: 'DENY' | 'REQUIRE_APPROVE';
  reason: string;
  safer?: string;
}

export interface Settings extends Record<Switch, boolean> {
  guardAllow: Exemption[];
  projectRules: ProjectRule[];
  /** What was skipped and why, for the user. */
  problems: string[];
}

/** Reads each entry of a list with `read`, which gives the entry or says what is wrong with it. */
function entries<T>(name: string, list: unknown, problems: string[], read: (entry: unknown, n: number) => T | string) {
  if (list === undefined) return [];
  if (!Array.isArray(list)) {
    problems.push(`${name} must be a list.`);
    return [];
  }
  if (list.length > MAX_ENTRIES) problems.push(`${name} has over ${MAX_ENTRIES} entries; the rest are skipped.`);
  return list.slice(0, MAX_ENTRIES).flatMap((entry, i) => {
    const result = read(entry, i + 1);
    if (typeof result !== 'string') return [result];
    problems.push(`${name}, entry ${i + 1}: ${result}.`);
    return [];
  });
}

/** A misspelt condition would widen its entry, so an unknown key is an error. */
function faultIn(entry: Json, otherKeys: string[]): string | undefined {
  const keys = [...CONDITIONS, ...otherKeys];
  for (const [key, value] of Object.entries(entry)) {
    if (!keys.includes(key)) return `"${key}" is not one of ${keys.join(', ')}`;
    if (!asText(value) || String(value).length > MAX_PATTERN) {
      return `"${key}" must be a text of 1 to ${MAX_PATTERN} characters`;
    }
  }
  return undefined;
}

function exemption(given: unknown): Exemption | string {
  const entry = typeof given === 'string' ? { rule: given } : given;
  if (!isObject(entry) || typeof entry.rule !== 'string') return 'give a rule id, or an object with "rule"';
  const { rule } = entry;
  const fault = faultIn(entry, ['rule', 'reason']);
  if (fault) return fault;
  const known = FAMILIES.some(({ rules }) => rules.some(({ id }) => fits(rule, id)));
  return known ? { ...entry, rule } : `"${rule}" is no built-in rule; kya rules lists them`;
}

function projectRule(list: 'deny' | 'review', entry: unknown, n: number): ProjectRule | string {
  if (!isObject(entry) || !CONDITIONS.some((key) => key in entry)) {
    return `give an object with at least one of ${CONDITIONS.join(', ')}`;
  }
  return (
    faultIn(entry, ['id', 'reason', 'safer']) ?? {
      ...entry,
      // The prefix keeps a project from posing as a built-in rule.
      id: `project:${entry.id ?? `${list}-${n}`}`,
      verdict: list === 'deny' ? 'DENY' : 'REQUIRE_APPROVE',
      reason: asText(entry.reason) ?? `The project's policy lists this call under "${list}".`,
    }
  );
}

function projectRules(policy: unknown, problems: string[]): ProjectRule[] {
  if (!isObject(policy)) {
    problems.push('policy.json must hold a JSON object.');
    return [];
  }
  for (const key of Object.keys(policy)) {
    if (key !== 'deny' && key !== 'review') problems.push(`policy.json: "${key}" is ignored; use "deny" or "review".`);
  }
  return (['deny', 'review'] as const).flatMap((list) =>
    entries(`policy.json: "${list}"`, policy[list], problems, (entry, n) => projectRule(list, entry, n)),
  );
}

/** `userConfig` is `~/.kya/config.json`; each of `policies` is a project's `.kya/policy.json`. Never throws. */
export function parseSettings(userConfig: Json, ...policies: unknown[]): Settings {
  const problems = SWITCHES.filter((name) => typeof (userConfig[name] ?? true) !== 'boolean').map(
    (name) => `config.json: "${name}" must be true or false.`,
  );
  return {
    shellNeverList: userConfig.shellNeverList !== false,
    secretsGuard: userConfig.secretsGuard !== false,
    exfilGuard: userConfig.exfilGuard !== false,
    guardAllow: entries('config.json: "guardAllow"', userConfig.guardAllow, problems, exemption),
    projectRules: policies.flatMap((policy) => projectRules(policy, problems)),
    problems,
  };
}
