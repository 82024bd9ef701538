// Sums and counts over a table.
import { type Decision, decisionsOf } from './status.ts';
import type { Table, WordField } from './table.ts';

export interface Totals {
  events: number;
  toolCalls: number;
  llmCalls: number;
  errors: number;
  blocked: number;
  /** By a person. These are not among `blocked`. */
  rejected: number;
  wouldBlock: number;
  inputTokens: number;
  outputTokens: number;
  /** Null when no event has a known cost. */
  costUsd: number | null;
}

/** The sum of the known values. */
export function sum(values: Float64Array | Uint8Array): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) if (values[i]! > 0) total += values[i]!;
  return total;
}

/** Rounds away the noise of adding many small prices. */
export const roundUsd = (usd: number): number => Math.round(usd * 1e9) / 1e9;

/** How many events have each word, most first. Events with no value, or outside `mask`, are left out. */
export function countBy(table: Table, field: WordField, mask?: Uint8Array): Map<string, number> {
  const { codes, words } = table.words(field);
  const counts = new Uint32Array(words.length);
  for (let i = 0; i < codes.length; i++) if (!mask || mask[i]) counts[codes[i]!]!++;
  const used = words.map((word, code) => [word, counts[code]!] as const).filter(([word, count]) => word && count);
  return new Map(used.sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)));
}

export function totalsOf(table: Table): Totals {
  const kinds = countBy(table, 'kind');
  const outcomes = countBy(table, 'outcome');
  const costs = table.numbers('costUsd');
  const { codes, words } = decisionsOf(table);
  const decisions = new Uint32Array(words.length);
  for (let i = 0; i < codes.length; i++) decisions[codes[i]!]!++;
  const decided = (decision: Decision) => decisions[words.indexOf(decision)]!;
  return {
    events: table.size,
    toolCalls: kinds.get('tool') ?? 0,
    llmCalls: kinds.get('llm') ?? 0,
    errors: outcomes.get('error') ?? 0,
    blocked: decided('blocked'),
    rejected: decided('rejected'),
    wouldBlock: decided('wouldBlock'),
    inputTokens: sum(table.numbers('inputTokens')),
    outputTokens: sum(table.numbers('outputTokens')),
    costUsd: costs.some((cost) => cost >= 0) ? roundUsd(sum(costs)) : null,
  };
}
