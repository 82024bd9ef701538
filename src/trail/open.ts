// Opens the trail as a table.
import { userConfig } from '../config/read.ts';
import type { Kind } from '../event/event.ts';
import { FORMAT_VERSION } from '../event/event.ts';
import { isoOf } from '../event/time.ts';
import type { PriceList } from '../prices/prices.ts';
import { loadSegments } from './cache.ts';
import { Role } from './fields.ts';
import { Groups } from './groups.ts';
import { inheritAgents, inheritSessions } from './inherit.ts';
import { keyOf } from './key-index.ts';
import { addText, hasNumber, mergedLatencies, mergedNumbers, mergedParents, mergedWords } from './merged.ts';
import { resolveProjects } from './projects.ts';
import { Rows } from './rows.ts';
import type { Segment } from './segment.ts';
import { type NumberField, type ShownEvent, Table, USAGE_FIELDS, WOULD_BLOCK, type WordField } from './table.ts';
import { addListPrices, countedUsage, demoteWrappers } from './usage.ts';
import { type LazyWords, unpacked, type Words } from './words.ts';

/** What an event shows when none of its rows says. */
const DEFAULTS = { verdict: 'ALLOW', outcome: 'unknown' } as const;

const LATENCY = ['latencyMs'] as const;
const AMOUNTS = [...LATENCY, ...USAGE_FIELDS];

function withDefault({ codes, words }: Words, word: string): Words {
  const code = words.includes(word) ? words.indexOf(word) : words.push(word) - 1;
  for (let i = 0; i < codes.length; i++) codes[i] ||= code;
  return { codes, words };
}

function keepOnly(values: Float64Array, mask: Uint8Array): void {
  for (let i = 0; i < values.length; i++) if (mask[i] === 0) values[i] = Number.NaN;
}

const hasPlaces = ({ rows }: Groups) => rows.has('folder') || rows.has('repository') || rows.has('remote');

function showEvent(table: Table, groups: Groups, index: number, priced: boolean): ShownEvent {
  const event = { v: FORMAT_VERSION, id: '', ts: isoOf(table.numbers('ts')[index]!) } as ShownEvent;
  addText(event, groups, index);
  // Nothing judges a note, and one that tells of a rejection must not read as allowed.
  if (event.kind !== 'note') event.verdict ??= DEFAULTS.verdict;
  event.outcome ??= DEFAULTS.outcome;
  // What depends on other events is read from the whole column, but only where it can differ.
  const derived = (field: WordField) => table.words(field).words[table.words(field).codes[index]!] || undefined;
  if (event.kind === 'llm') event.kind = derived('kind') as Kind;
  if (hasPlaces(groups) && derived('project')) event.project = derived('project');
  if (!event.sessionId && derived('sessionId')) event.sessionId = derived('sessionId');
  if (!event.agentId && event.parentId && derived('agentId')) event.agentId = derived('agentId');
  // Pricing the whole table is left until an event that has usage is asked for.
  const hasUsage = priced || USAGE_FIELDS.some((field) => hasNumber(groups, index, field));
  for (const field of hasUsage ? AMOUNTS : LATENCY) {
    const value = table.numbers(field)[index];
    if (!Number.isNaN(value)) event[field] = value;
  }
  if (event.costUsd !== undefined && !hasNumber(groups, index, 'costUsd')) event.costEstimated = true;
  const chain = table.numbers('chainVerified')[index];
  if (!Number.isNaN(chain)) event.chainVerified = chain === 1;
  if (WOULD_BLOCK.every(([field, test]) => test(event[field] ?? ''))) event.wouldBlock = true;
  return event;
}

function tableOf(groups: Groups, prices: PriceList): Table {
  let counted: Uint8Array | undefined;
  let blank: Float64Array | undefined;
  const unknown = () => (blank ??= new Float64Array(table.size).fill(Number.NaN));

  function numbers(field: NumberField): Float64Array {
    if (!groups.rows.has(field) && field !== 'latencyMs' && field !== 'costUsd') return unknown();
    if (field === 'latencyMs') return mergedLatencies(groups);
    const values = mergedNumbers(groups, field);
    if (!USAGE_FIELDS.some((usage) => usage === field)) return values;
    counted ??= countedUsage(table);
    if (groups.rows.has(field)) keepOnly(values, counted);
    return field === 'costUsd' ? addListPrices(values, table, prices) : values;
  }

  function words(field: WordField): LazyWords {
    const column = mergedWords(groups, field);
    if (field === 'kind') return demoteWrappers(unpacked(column), () => table.parents());
    if (field === 'sessionId') return inheritSessions(unpacked(column), table);
    if (field === 'project' && hasPlaces(groups)) return resolveProjects(unpacked(column), table);
    if (field === 'agentId') return inheritAgents(unpacked(column), table);
    return field === 'verdict' || field === 'outcome' ? withDefault(unpacked(column), DEFAULTS[field]) : column;
  }

  const table: Table = new Table({
    size: groups.heads.length,
    badLines: groups.badLines,
    exposedLines: () => groups.rows.role.reduce((lines, role) => lines + +Boolean(role & Role.exposed), 0),
    numbers,
    words,
    parents: () => mergedParents(groups),
    find: (id) => groups.eventOf(...keyOf(id)),
    isErased: (id) => groups.isErased(...keyOf(id)),
    id(event) {
      const [segment, place] = groups.rows.locate(groups.heads[event]!);
      return segment.id(place);
    },
    event: (event) => showEvent(table, groups, event, counted !== undefined),
  });
  return table;
}

/** The price table takes a moment to load, so a trail with no model call does without it. */
export async function pricedTable(groups: Groups): Promise<Table> {
  if (!groups.rows.has('model')) return tableOf(groups, () => undefined);
  return tableOf(groups, (await import('../prices/prices.ts')).priceList(userConfig().prices));
}

/** A table of any segments, cached or not. */
export const tableFrom = (segments: readonly Segment[]): Promise<Table> => pricedTable(new Groups(new Rows(segments)));

/** The whole trail as it is now. */
export const openTable = async (): Promise<Table> => tableFrom(await loadSegments());

/** For a process that stays up: each call gives the trail as it is then, reading only what was appended. */
export function followTable(): () => Promise<Table> {
  let segments: Segment[] = [];
  return async () => {
    segments = await loadSegments(segments);
    return tableFrom(segments);
  };
}
