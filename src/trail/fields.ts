// How each field of the schema is held in the table, and how rows of one event settle it.
import { type Event, isSessionHash } from '../event/event.ts';
import schema from '../event/schema.ts';

type Numeric = { [F in keyof Event]-?: NonNullable<Event[F]> extends number ? F : never }[keyof Event];
type Hash = 'argsHash' | 'targetHash';

/** These go into a row's role, or are the same in every row. */
const WITHOUT_COLUMN = ['v', 'unkeyed', 'retold', 'masking'] as const;

/** Held as numbers, with NaN for unknown: `ts` in epoch milliseconds, hashes as integers, booleans as 0 and 1. */
export type NumberField = Exclude<Numeric, 'v' | 'masking'> | Hash | 'ts' | 'outputScanned' | 'chainVerified';
/**
 * Held as codes into a list of words. A list is joined into one word. `sessionAlias` is the hash that a minimal export
 * gives as a row's session. It is kept apart, so that it never replaces what it stands for.
 */
export type WordField = Exclude<keyof Event, NumberField | (typeof WITHOUT_COLUMN)[number]> | 'sessionAlias';

export const FIELDS = (Object.keys(schema.properties) as (keyof Event)[]).filter(
  (field): field is NumberField | Exclude<WordField, 'sessionAlias'> => !WITHOUT_COLUMN.some((name) => name === field),
);

export const COLUMN_FIELDS = [...FIELDS, 'sessionAlias'] as const;

const NUMBERS = new Set<string>([
  ...FIELDS.filter((field) => schema.properties[field].type === 'number'),
  ...['ts', 'argsHash', 'targetHash', 'outputScanned', 'chainVerified'],
]);

export const isNumberField = (field: string): field is NumberField => NUMBERS.has(field);

/** Fields with too many distinct values to be worth one shared dictionary: a word may appear under several codes. */
export const FREE_TEXT = new Set<WordField>(['id', 'parentId', 'summary', 'files', 'preview', 'error']);

/** What the guard's policy decides of an imported row. */
export const JUDGED = new Set<WordField>(['ruleId', 'targetClass', 'summary']);

export const hashNumber = (hash: string): number => Number.parseInt(hash, 16);

/** What a row is, in a few bits: its recorder, whether it has an id of its own, and how severe its verdict is. */
export const Role = {
  before: 1,
  after: 2,
  gate: 4,
  imported: 8,
  retold: 16,
  recorders: 31,
  unkeyed: 32,
  erased: 64,
  /** Its line holds text that today's masking hides. The table has it masked. */
  exposed: 128,
  /** These two depend on the event's other rows, so they are set on reading. See readings.ts. */
  replaced: 256,
  misjudged: 512,
} as const;
const SEVERITY_SHIFT = 10;

/** Bits for what an imported row knows. The bits above these stand for one field each. */
export const Fact = { finished: 1, tampered: 2, judged: 4, all: -1 } as const;

const FACTS = [
  ...[
    'argsHash',
    'summary',
    'outputScanned',
    'folder',
    'repository',
    'sessionId',
    'traceId',
    'parentId',
    'agentId',
    'project',
    'model',
  ],
  ...['latencyMs', 'inputTokens', 'outputTokens', 'costUsd'],
] as const satisfies (keyof Event)[];

export function factsOf(row: Event): number {
  let facts = row.outcome && row.outcome !== 'unknown' ? Fact.finished : 0;
  if (row.chainVerified === false) facts |= Fact.tampered;
  for (let i = 0; i < FACTS.length; i++) {
    const value = row[FACTS[i]!];
    if (value && !(typeof value === 'string' && isSessionHash(value))) facts |= Fact.judged << i;
  }
  return facts;
}

function recorderOf({ host, retold, source, verdict, outcome }: Event): number {
  if (host === 'import') return retold ? Role.retold : Role.imported;
  if (source === 'gate') return Role.gate;
  return (verdict ? Role.before : 0) | (!verdict || outcome === 'blocked' ? Role.after : 0);
}

export function roleOf(row: Event): number {
  const severity = row.verdict ? schema.properties.verdict.enum.indexOf(row.verdict) + 1 : 0;
  return recorderOf(row) | (row.unkeyed ? Role.unkeyed : 0) | (severity << SEVERITY_SHIFT);
}

/** Among rows that have a value, those of the highest rank decide, and `pick` settles a tie. Order never matters. */
export interface MergeRule<T> {
  rank(role: number): number;
  pick(a: T, b: T): T;
}

const equal = () => 0;
const firstHand = (role: number) => (role & Role.retold ? 0 : 1);
const live = (role: number) => (role & Role.imported ? 1 : 2 * firstHand(role));
const strictestLive = (role: number) => live(role) * 4 + (role >> SEVERITY_SHIFT);
/** The gate knows least about the session that a call belongs to. */
const nearest = (role: number) => (role & Role.gate ? 0.5 : live(role));

export const fullest = (a: string, b: string) => ((a.length - b.length || (a > b ? 1 : -1)) > 0 ? a : b);
const latestOf = (order: readonly string[]) => (a: string, b: string) => (order.indexOf(a) > order.indexOf(b) ? a : b);
const union = (a: string, b: string) => [...new Set(`${a} ${b}`.split(' '))].sort().join(' ');

export function numberRule(field: NumberField): MergeRule<number> {
  if (field === 'ts' || field === 'chainVerified') return { rank: firstHand, pick: Math.min };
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
