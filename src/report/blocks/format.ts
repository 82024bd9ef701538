// How a page carries its events: oldest first, as named blocks that are each gzipped and base64-encoded.
//   words:FIELD   JSON: the field's dictionary          codes:FIELD   varints: each event's place in it
//   numbers:FIELD varints: 0, or the scaled value + 1   times         varints: milliseconds since the event before
//   parents       varints: 0, or a zigzag distance      ids:N         JSON: the ids of one run of events
//   text:N        JSON: free text of one run of events  cited         JSON: the events that each finding cites
import type { NumberField, WordField } from '../../trail/table.ts';

export const CODED_FIELDS = [
  ...['sessionId', 'agentId', 'project', 'product', 'device', 'host', 'source', 'kind', 'toolId', 'server'],
  ...['targetClass', 'verdict', 'reasonCode', 'ruleId', 'mode', 'outcome', 'provider', 'model', 'flags'],
  ...['decidedBy', 'decidedVia'],
] as const satisfies WordField[];

export const TEXT_FIELDS = ['summary', 'files', 'hosts', 'error', 'preview', 'traceId'] as const satisfies WordField[];

/** Each number is multiplied by its scale and rounded. The keyed hashes are not here, so no page can hold one. */
export const SCALES = {
  latencyMs: 1,
  inputTokens: 1,
  outputTokens: 1,
  cacheReadTokens: 1,
  cacheWriteTokens: 1,
  costUsd: 1e9,
  chainVerified: 1,
} satisfies Partial<Record<NumberField, number>>;

export const SCALED_FIELDS = Object.keys(SCALES) as (keyof typeof SCALES)[];

export const EVENTS_PER_TEXT_BLOCK = 1024;
export const EVENTS_PER_ID_BLOCK = 32_768;

export type TextField = (typeof TEXT_FIELDS)[number];

/** A field that no event of the run has is left out. */
export type TextBlock = Partial<Record<TextField, string[]>>;

/** By the id of an incident or a requirement: the events that it points at, and an incident's brief. */
export type Cited = Record<string, { title: string; events: number[]; brief?: string }>;

export interface Manifest {
  size: number;
  /** The time that `times` counts from. */
  start: number;
}

let scratch = new Uint8Array();

/** `size` whole numbers from 0 to 2^53, seven bits a byte. */
export function packVarints(size: number, valueAt: (i: number) => number): Uint8Array {
  // Only the part that is written to takes memory.
  if (scratch.length < size * 8) scratch = new Uint8Array(size * 8);
  const bytes = scratch;
  let at = 0;
  for (let i = 0; i < size; i++) {
    let value = valueAt(i);
    for (; value > 127; value = Math.floor(value / 128)) bytes[at++] = 128 | (value & 127);
    bytes[at++] = value;
  }
  return bytes.slice(0, at);
}

export function unpackVarints<T extends Float64Array | Uint32Array>(bytes: Uint8Array, into: T): T {
  for (let at = 0, i = 0; at < bytes.length; i++) {
    let value = 0;
    let weight = 1;
    for (; bytes[at]! > 127; weight *= 128) value += (bytes[at++]! & 127) * weight;
    into[i] = value + bytes[at++]! * weight;
  }
  return into;
}
