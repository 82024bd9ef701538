// The ways a page slices events. Each name is also a filter in the URL. Like all of view/, this runs in browsers too.

import { agentsOf } from '../../cost/report.ts';
import { ALLOWED, DECISIONS, decisionsOf } from '../../trail/status.ts';
import type { Table, WordField, Words } from '../../trail/table.ts';

function flagged(table: Table): Words {
  const codes = columnOf(table, 'decision').codes.slice();
  for (let i = 0; i < codes.length; i++) codes[i] = codes[i]! > ALLOWED ? 2 : 1;
  return { codes, words: ['', 'no', 'yes'] };
}

/** Model calls and other steps have a name in `toolId` too, but they are not tools. */
function tools(table: Table): Words {
  const isTool = table.where('kind', (kind) => kind === 'tool');
  const { codes, words } = table.words('toolId');
  const own = new Uint32Array(table.size);
  for (let i = 0; i < own.length; i++) own[i] = codes[i]! * isTool[i]!;
  return { codes: own, words };
}

interface Definition {
  title: string;
  column: WordField | ((table: Table) => Words);
  /** Words for people, where the stored ones are terse. */
  labels?: Record<string, string>;
}

const definitions = {
  decision: { title: 'Decision', column: decisionsOf, labels: DECISIONS },
  flagged: { title: 'Flagged', column: flagged, labels: { yes: 'By the guard', no: 'No' } },
  outcome: {
    title: 'Outcome',
    column: 'outcome',
    labels: { ok: 'Succeeded', error: 'Failed', blocked: 'Stopped', unknown: 'Not reported' },
  },
  kind: { title: 'Kind', column: 'kind', labels: { tool: 'Tool call', llm: 'Model call', span: 'Step', note: 'Note' } },
  project: { title: 'Project', column: 'project' },
  agent: { title: 'Agent', column: agentsOf },
  product: { title: 'Product', column: 'product' },
  tool: { title: 'Tool', column: tools },
  model: { title: 'Model', column: 'model' },
  rule: { title: 'Rule', column: 'ruleId' },
  reason: { title: 'Reason', column: 'reasonCode' },
  target: { title: 'Target', column: 'targetClass' },
  source: { title: 'Source', column: 'source' },
  device: { title: 'Device', column: 'device' },
  session: { title: 'Session', column: 'sessionId' },
} satisfies Record<string, Definition>;

export type Dimension = keyof typeof definitions;

export const DIMENSIONS: Record<Dimension, Definition> = definitions;
export const DIMENSION_NAMES = Object.keys(DIMENSIONS) as Dimension[];

const derived = new WeakMap<Table, Partial<Record<Dimension, Words>>>();

export function columnOf(table: Table, dimension: Dimension): Words {
  const { column } = DIMENSIONS[dimension];
  if (typeof column === 'string') return table.words(column);
  const known = derived.get(table) ?? {};
  derived.set(table, known);
  known[dimension] ??= column(table);
  return known[dimension];
}

export function wordOf(table: Table, dimension: Dimension, event: number): string {
  const { codes, words } = columnOf(table, dimension);
  return words[codes[event]!]!;
}

export function labelOf(dimension: Dimension, word: string): string {
  const { title, labels = {} } = DIMENSIONS[dimension];
  if (dimension === 'tool' && word) return word.replace(/^mcp__(.+?)__/, '$1 · ');
  return Object.hasOwn(labels, word) ? labels[word]! : word || `No ${title.toLowerCase()}`;
}
