// Whether the record could have shown a problem at all. Finding nothing counts only where it could.
import { count, plural } from '../text/format.ts';
import { both, known } from '../trail/masks.ts';
import type { Table } from '../trail/table.ts';
import { countBy, sum } from '../trail/totals.ts';
import { insufficient, type Judgement, pass } from './check.ts';

/** The fewest calls from which a detector draws a baseline. */
const BASELINE = 8;
const CITED = 5;

interface Coverage {
  /** 1 for each event that could show the problem. */
  able: Uint8Array;
  what: string;
  enough: boolean;
}

const tools = (table: Table) => table.where('kind', (kind) => kind === 'tool');
const finished = (table: Table) => table.where('outcome', (outcome) => outcome !== 'unknown');

/** At least half of `all` must qualify. */
function mostOf(all: Uint8Array, qualifies: Uint8Array, what: string): Coverage {
  const able = both(all, qualifies);
  const [some, total] = [sum(able), sum(all)];
  return { able, what: `${count(some)} of ${count(total)} ${what}`, enough: some > 0 && some * 2 >= total };
}

function atLeast(least: number, able: Uint8Array, noun: string, quality: string): Coverage {
  return { able, what: `${plural(sum(able), noun)} ${quality}`, enough: sum(able) >= least };
}

const NEEDS = {
  arguments: (table) => mostOf(tools(table), known(table.numbers('argsHash')), 'tool calls with arguments'),
  outputs(table) {
    const ran = table.where('outcome', (outcome) => outcome !== 'blocked' && outcome !== 'error');
    // What OpenShell's importer hands in as a result is the address that was called.
    const real = table.where('source', (source) => source !== 'openshell');
    return mostOf(
      both(tools(table), ran),
      both(real, known(table.numbers('outputScanned'))),
      'tool calls with results',
    );
  },
  outcomes: (table) =>
    mostOf(
      table.where('kind', (kind) => kind === 'tool' || kind === 'llm'),
      finished(table),
      'calls with a known outcome',
    ),
  latencies(table) {
    const able = both(tools(table), known(table.numbers('latencyMs')));
    const [most = 0] = countBy(table, 'toolId', able).values();
    return { able, what: `${plural(most, 'timed call')} of the busiest tool`, enough: most >= BASELINE };
  },
  costs: (table) => atLeast(BASELINE, known(table.numbers('costUsd')), 'call', 'with a known cost'),
  guarded(table) {
    const live = table.where('host', (host) => host !== 'import');
    return atLeast(1, both(tools(table), live), 'call', 'judged live by the guard');
  },
  hold(table) {
    const held = table.where('mode', (mode) => mode === 'hold');
    return atLeast(1, both(tools(table), held), 'call', 'made in hold mode');
  },
  chains: (table) => atLeast(1, known(table.numbers('chainVerified')), 'event', 'from a hash-chained log'),
} satisfies Record<string, (table: Table) => Coverage>;

export type Need = keyof typeof NEEDS;

/** The ids of the last few events in a mask, or in the table. */
export function sampleIds(table: Table, mask?: Uint8Array): string[] {
  const ids: string[] = [];
  for (let i = table.size - 1; i >= 0 && ids.length < CITED; i--) if (!mask || mask[i]) ids.push(table.id(i));
  return ids;
}

/** For a check that found nothing: a pass if the record meets every need. */
export function nothingFound(table: Table, needs: readonly Need[], found: string): Judgement {
  const coverage = needs.map((need) => NEEDS[need](table));
  const lacking = coverage.find(({ enough }) => !enough);
  if (lacking) return insufficient(`The record could not have shown this: it has ${lacking.what}.`);
  const examined = coverage.map(({ what }) => what).join(' and ') || plural(table.size, 'event');
  return pass(`${found} in ${examined}.`, { eventIds: sampleIds(table, coverage[0]?.able) });
}
