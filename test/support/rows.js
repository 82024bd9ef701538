// Trail rows and tables for tests.
import { tableFrom } from '../../src/trail/open.ts';
import { Segment } from '../../src/trail/segment.ts';
import { jsonl } from './kya.js';

export const START = Date.parse('2026-12-01T09:00:00Z');

let made = 0;

/** A live tool call, with any field replaced. `at` is seconds after START. */
export function row({ at = made, ...fields } = {}) {
  return {
    v: 1,
    id: (++made).toString(16).padStart(16, '0'),
    ts: new Date(START + at * 1000).toISOString(),
    sessionId: 's1',
    host: 'ide',
    source: 'hook',
    kind: 'tool',
    toolId: 'Bash',
    verdict: 'ALLOW',
    ...fields,
  };
}

export const imported = (fields) => row({ host: 'import', source: 'claude', reasonCode: 'IMPORTED', ...fields });

export const modelCall = (fields) =>
  imported({ kind: 'llm', toolId: undefined, model: 'claude-sonnet-4-5', outcome: 'ok', ...fields });

/** The table of these rows, without touching the disk. */
export const tableOf = (rows) => tableFrom([Segment.parse(Buffer.from(jsonl(rows)))]);

export const eventsOf = (table) => Array.from({ length: table.size }, (_, i) => table.event(i));
