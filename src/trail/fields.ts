// How each field of the schema is held in the table, and how rows of one event settle it.
import type { Event } from '../event/event.ts';
import schema from '../event/schema.ts';

type Numeric = { [F in keyof Event]-?: NonNullable<Event[F]> extends number ? F : never }[keyof Event];
type Hash = 'argsHash' | 'targetHash';

/** Held as numbers, with NaN for unknown: `ts` in epoch milliseconds, hashes as integers, booleans as 0 and 1. */
export type NumberField = Exclude<Numeric, 'v'> | Hash | 'ts' | 'outputScanned' | 'chainVerified';
/** Held as codes into a list of words. `flags` are joined by spaces. */
export type WordField = Exclude<keyof Event, NumberField | 'v' | 'unkeyed'>;

export const FIELDS = (Object.keys(schema.properties) as (keyof Event)[]).filter(
  (field): field is NumberField | WordField => field !== 'v' && field !== 'unkeyed',
);

const NUMBERS = new Set<string>([
  ...FIELDS.filter((field) => schema.properties[field].type === 'number'),
  ...['ts', 'argsHash', 'targetHash', 'outputScanned', 'chainVerified'],
]);

export const isNumberField = (field: string): field is NumberField => NUMBERS.has(field);

/** Fields with too many distinct values to be worth one shared dictionary: a word may appear under several codes. */
export const FREE_TEXT = new Set<WordField>(['id', 'parentId', 'summary', 'preview', 'error']);

export const hashNumber = (hash: string): number => Number.parseInt(hash, 16);

/** What a row is, in one byte: its recorder, whether it has an id of its own, and how severe its verdict is. */
export const Role = { before: 1, after: 2, gate: 4, imported: 8, recorders: 15, unkeyed: 16, erased: 32 } as const;
const SEVERITY_SHIFT = 6;

export function roleOf(row: Event): number {
  const phase = (row.verdict ? Role.before : 0) | (!row.verdict || row.outcome === 'blocked' ? Role.after : 0);
  const recorder = row.host === 'import' ? Role.imported : row.source === 'gate' ? Role.gate : phase;
  const severity = row.verdict ? schema.properties.verdict.enum.indexOf(row.verdict) + 1 : 0;
  return recorder | (row.unkeyed ? Role.unkeyed : 0) | (severity << SEVERITY_SHIFT);
}

/** Among rows that have a value, those of the highest rank decide, and `pick` settles a tie. Order never matters. */
export interface MergeRule<T> {
  rank(role: number): number;
  pick(a: T, b: T): T;
}

const equal = () => 0;
const live = (role: number) => (role & Role.imported ? 0 : 1);
const strictestLive = (role: number) => live(role) * 4 + (role >> SEVERITY_SHIFT);
/** The gate knows least about the session that a call belongs to. */
const nearest = (role: number) => (role & Role.gate ? 0 : 1 + live(role));

export const fullest = (a: string, b: string) => ((a.length - b.length || (a > b ? 1 : -1)) > 0 ? a : b);
const latestOf = (order: readonly string[]) => (a: string, b: string) => (order.indexOf(a) > order.indexOf(b) ? a : b);
const union = (a: string, b: string) => [...new Set(`${a} ${b}`.split(' '))].sort().join(' ');

export function numberRule(field: NumberField): MergeRule<number> {
  if (field === 'ts' || field === 'chainVerified') return { rank: equal, pick: Math.min };
  return { rank: field === 'latencyMs' || field.endsWith('Hash') ? live : equal, pick: Math.max };
}

export function wordRule(field: WordField): MergeRule<string> {
  switch (field) {
    case 'kind':
      return { rank: equal, pick: latestOf(['span', 'note', 'llm', 'tool']) };
    case 'outcome':
      return { rank: equal, pick: latestOf(schema.properties.outcome.enum) };
    case 'flags':
      return { rank: equal, pick: union };
    case 'verdict':
    case 'reasonCode':
    case 'ruleId':
    case 'mode':
    case 'host':
    case 'source':
      return { rank: strictestLive, pick: fullest };
    default:
      return { rank: nearest, pick: fullest };
  }
}
