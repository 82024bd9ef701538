import type { FromSchema } from 'json-schema-to-ts';
import type schema from './schema.ts';

export const MODES = ['observe', 'hold', 'offline'] as const;

export const FORMAT_VERSION = 1;
/** Raise it whenever masking learns to hide more. The text of older rows is then masked again when it is read. */
export const MASKING_VERSION = 3;

/** One line of the trail. The schema accepts unknown keys in files; code may not write any. */
export type Event = FromSchema<typeof schema & { additionalProperties: false }>;

export type Kind = Event['kind'];
export type Verdict = NonNullable<Event['verdict']>;
export type Outcome = NonNullable<Event['outcome']>;
export type Mode = NonNullable<Event['mode']>;

export const TOKEN_FIELDS = [
  'inputTokens',
  'outputTokens',
  'cacheReadTokens',
  'cacheWriteTokens',
  'cacheWrite1hTokens',
] as const;

export type Usage = Pick<Event, (typeof TOKEN_FIELDS)[number] | 'webSearches' | 'tier' | 'region' | 'costUsd'>;

/** Says which reading of its source an imported row is. These fields end a line, and are no part of what it says. */
export type Stamp = Pick<Event, 'readAt' | 'log' | 'asOf' | 'modified'>;

/** What joins the items of a list in a column or a cell. */
export const LIST_SEPARATORS = { flags: ' ', files: '\n', hosts: ' ' } as const;

export const isList = (field: string): field is keyof typeof LIST_SEPARATORS => Object.hasOwn(LIST_SEPARATORS, field);

/** Marks a root step whose usage is the sum of model calls that the export left out. */
export const ROLLUP_FLAG = 'usage:rollup';

/** What `sessionHash` gives. It is here so that reading a trail does not load node:crypto. */
export const isSessionHash = (text: string): boolean => text.length === 15 && /^s-[\da-f]+$/.test(text);

/** What replaces an erased row, padded with spaces to the row's length. `leaf` is the row's Merkle leaf hash. */
export interface Tombstone {
  erased: string;
  leaf: string;
}

/** The verifier finds tombstones by these bytes, so no other spelling may erase an event. */
export const TOMBSTONE_START = '{"erased":"';

export const isTombstone = (row: unknown): row is Tombstone =>
  typeof (row as Tombstone | null)?.erased === 'string' && typeof (row as Tombstone).leaf === 'string';
