// Tokens and estimated cost, grouped.

import { DAY_MS, dayOf } from '../event/time.ts';
import { LOCAL, type Zone } from '../event/zone.ts';
import type { Table, Words } from '../trail/table.ts';
import { roundUsd } from '../trail/totals.ts';
import { type Period, periodOf } from '../trail/window.ts';

export const GROUPINGS = ['day', 'week', 'month', 'project', 'model', 'agent', 'session'] as const;
export type Grouping = (typeof GROUPINGS)[number];

const COUNTED = ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheWriteTokens'] as const;

export interface Spend {
  calls: number;
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  /** Null when none of the calls has a known cost. */
  costUsd: number | null;
}

export interface CostRow extends Spend {
  key: string;
  /** By session: the subagents' shares. They are part of this row, not in addition to it. */
  subagents?: CostRow[];
}

export interface CostReport {
  by: Grouping;
  period: Period;
  totals: Spend;
  rows: CostRow[];
  /** Models that used tokens and have no known price. Their tokens are in the totals; their cost is not. */
  unpriced: { model: string; tier?: string; calls: number; inputTokens: number; outputTokens: number }[];
}

/** Sums the calls by a number that `groupOf` gives each. Neighbours mostly share one, and each such run is summed at once. */
function spendBy(table: Table, calls: Uint32Array, groupOf: (event: number) => number): Map<number, Spend> {
  const groups = new Map<number, Spend>();
  const counted = COUNTED.map((field) => [field, table.numbers(field)] as const);
  const costs = table.numbers('costUsd');
  for (let start = 0, end = 1; start < calls.length; start = end++) {
    const group = groupOf(calls[start]!);
    while (end < calls.length && groupOf(calls[end]!) === group) end++;
    const spend = groups.get(group) ?? noSpend();
    groups.set(group, spend);
    spend.calls += end - start;
    for (const [field, values] of counted) spend[field] += sumAt(values, calls, start, end) ?? 0;
    const cost = sumAt(costs, calls, start, end);
    if (cost !== undefined) spend.costUsd = (spend.costUsd ?? 0) + cost;
  }
  for (const spend of groups.values()) spend.costUsd &&= roundUsd(spend.costUsd);
  return groups;
}

/** The sum of the known values of a stretch of calls, if any is known. */
function sumAt(values: Float64Array, calls: Uint32Array, start: number, end: number): number | undefined {
  let sum = 0;
  let known = false;
  for (let i = start; i < end; i++) {
    const value = values[calls[i]!]!;
    if (!(value >= 0)) continue;
    sum += value;
    known = true;
  }
  return known ? sum : undefined;
}

const noSpend = (): Spend => ({
  calls: 0,
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  costUsd: null,
});

const dearestFirst = (a: CostRow, b: CostRow) =>
  (b.costUsd ?? 0) - (a.costUsd ?? 0) || b.inputTokens - a.inputTokens || (a.key < b.key ? -1 : 1);

const NONE = '(none)';
const nameOf = ({ words }: Words, code: number) => words[code] || NONE;

function rowsByWord(table: Table, calls: Uint32Array, column: Words): CostRow[] {
  const groups = spendBy(table, calls, (i) => column.codes[i]!);
  return [...groups].map(([code, spend]) => ({ key: nameOf(column, code), ...spend })).sort(dearestFirst);
}

/** An event with no agent of its own belongs to its product's main agent. */
export function agentsOf(table: Table): Words {
  const own = table.words('agentId');
  const products = table.words('product');
  const words = [...new Set([...own.words, ...products.words])];
  const productCodes = products.words.map((product) => words.indexOf(product));
  return { words, codes: new Uint32Array(own.codes).map((code, i) => code || productCodes[products.codes[i]!]!) };
}

function rowsBySession(table: Table, calls: Uint32Array): CostRow[] {
  const sessions = table.words('sessionId');
  const agent = table.words('agentId');
  const width = agent.words.length;
  const shares = new Map<string, CostRow[]>();
  for (const [group, spend] of spendBy(table, calls, (i) => sessions.codes[i]! * width + agent.codes[i]!)) {
    const session = nameOf(sessions, Math.floor(group / width));
    if (!shares.has(session)) shares.set(session, []);
    shares.get(session)!.push({ key: agent.words[group % width]!, ...spend });
  }
  return rowsByWord(table, calls, sessions).map((row) => {
    const parts = shares.get(row.key)!;
    return parts.length > 1 ? { ...row, subagents: parts.filter((part) => part.key).sort(dearestFirst) } : row;
  });
}

/** Each gives the first day of the stretch that a day falls in. Days count from the epoch, which was a Thursday. */
const FIRST_DAYS = {
  day: (day: number) => day,
  week: (day: number) => Math.floor((day + 3) / 7) * 7 - 3,
  month: (day: number) => day + 1 - new Date(day * DAY_MS).getUTCDate(),
};

type Stretch = keyof typeof FIRST_DAYS;

export const isStretch = (by: Grouping): by is Stretch => by in FIRST_DAYS;

/** A week is named for its Monday. */
function rowsByStretch(table: Table, calls: Uint32Array, by: Stretch, zone: Zone): CostRow[] {
  const times = table.numbers('ts');
  let [day, first] = [Number.NaN, 0];
  const groups = spendBy(table, calls, (event) => {
    const own = Math.floor(zone.wall(times[event]!) / DAY_MS);
    if (own !== day) [day, first] = [own, FIRST_DAYS[by](own)];
    return first;
  });
  return [...groups]
    .sort((a, b) => a[0] - b[0])
    .map(([start, spend]) => ({ key: dayOf(start * DAY_MS).slice(0, by === 'month' ? 7 : 10), ...spend }));
}

function rowsOf(table: Table, calls: Uint32Array, by: Grouping, zone: Zone): CostRow[] {
  if (by === 'session') return rowsBySession(table, calls);
  if (isStretch(by)) return rowsByStretch(table, calls, by, zone);
  return rowsByWord(table, calls, by === 'agent' ? agentsOf(table) : table.words(by));
}

/** A model's standard price may be known where that of its tier is not, so each tier is listed apart. */
function unpricedOf(table: Table, calls: Uint32Array): CostReport['unpriced'] {
  const tiers = table.words('tier');
  return tiers.words.flatMap((tier, code) => {
    const inTier = calls.filter((i) => tiers.codes[i] === code);
    return rowsByWord(table, inTier, table.words('model')).map(({ key, calls, inputTokens, outputTokens }) => ({
      model: key === NONE ? '(no model name)' : key,
      ...(tier && { tier }),
      calls,
      inputTokens,
      outputTokens,
    }));
  });
}

export function costReport(table: Table, by: Grouping, zone = LOCAL): CostReport {
  const isModelCall = table.where('kind', (kind) => kind === 'llm');
  const [input, output, cost] = [table.numbers('inputTokens'), table.numbers('outputTokens'), table.numbers('costUsd')];
  const calls = table.indices((i) => isModelCall[i] || input[i] || output[i] || cost[i]);
  const withoutPrice = table.indices((i) => Number.isNaN(cost[i]) && (input[i] || output[i]));
  return {
    by,
    period: periodOf(table),
    totals: spendBy(table, calls, () => 0).get(0) ?? noSpend(),
    rows: rowsOf(table, calls, by, zone),
    unpriced: unpricedOf(table, withoutPrice),
  };
}
