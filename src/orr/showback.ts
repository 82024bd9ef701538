// Tokens and estimated cost by agent and by run, from a usage file or else from the project's events in the trail.
import { basename } from 'node:path';
import { readJson } from '../config/read.ts';
import { costReport } from '../cost/report.ts';
import { UserError } from '../errors.ts';
import { eventBuilder } from '../event/build.ts';
import type { Draft } from '../event/draft.ts';
import { randomId } from '../event/ids.ts';
import { asObject, isObject, type Json } from '../event/json.ts';
import { openTable, tableFrom } from '../trail/open.ts';
import { Segment } from '../trail/segment.ts';
import type { Table } from '../trail/table.ts';
import { narrow } from '../trail/window.ts';
import type { Showback } from './store.ts';

const EXAMPLE = '[{"agentId": "a", "runId": "r1", "model": "gpt-5", "inputTokens": 1200, "outputTokens": 300}]';

interface Usage extends Draft {
  run?: string;
  parent?: string;
}

function toUsage(record: Json, place: string): Usage {
  const own = new Map(Object.entries(record).map(([key, value]) => [key.replaceAll('_', '').toLowerCase(), value]));
  const text = (...keys: string[]) => {
    const value = keys.map((key) => own.get(key)).find((value) => value != null && value !== '');
    return value === undefined ? undefined : String(value);
  };
  const amount = (...keys: string[]) => {
    const value = text(...keys);
    if (value === undefined) return undefined;
    if (Number(value) >= 0) return Number(value);
    throw new UserError(`${place} has an amount that is not a plain number of 0 or more.`);
  };
  return {
    kind: 'llm',
    time: Date.parse(text('ts', 'timestamp') ?? '') || Date.now(),
    agentId: text('agentid', 'agent'),
    run: text('runid', 'sessionid'),
    parent: text('parentrunid'),
    model: text('model'),
    inputTokens: amount('inputtokens', 'tokensin', 'prompttokens'),
    outputTokens: amount('outputtokens', 'tokensout', 'completiontokens'),
    cacheReadTokens: amount('cachereadtokens'),
    cacheWriteTokens: amount('cachewritetokens'),
    costUsd: amount('costusd'),
  };
}

function readUsage(path: string): Usage[] {
  const file = readJson(path);
  if (file === undefined) throw new UserError(`--usage ${path} does not exist.`);
  const records = [file, ...Object.values(asObject(file))].find(Array.isArray);
  if (!records?.every(isObject)) throw new UserError(`${path} must hold a list of usage records.`, `Like: ${EXAMPLE}`);
  const usage = records.map((record, i) => toUsage(record, `${path}, record ${i + 1},`));
  if (usage.length === 0 || usage.some((one) => (one.inputTokens ?? one.outputTokens ?? one.costUsd) !== undefined)) {
    return usage;
  }
  throw new UserError(`No record in ${path} has a token count or a cost.`, `Write them like: ${EXAMPLE}`);
}

/** Gives a function from a run to its outermost ancestor. A cycle ends where it closes. */
function rootFinder(usage: readonly Usage[]): (run?: string) => string | undefined {
  const parents = new Map(usage.filter(({ run, parent }) => run && parent).map(({ run, parent }) => [run, parent]));
  return (run) => {
    const climbed = new Set<string | undefined>();
    let root = run;
    for (; parents.has(root) && !climbed.has(root); root = parents.get(root)) climbed.add(root);
    parents.delete(root);
    for (const below of climbed) if (below !== root) parents.set(below, root);
    return root;
  };
}

/** The records as events, so that they are masked and priced like the trail's. */
function tableOf(drafts: Draft[]): Promise<Table> {
  const build = eventBuilder({ host: 'import', source: 'usage', hashKey: randomId(), previews: false });
  const bytes = Buffer.from(drafts.map((draft) => `${JSON.stringify(build(draft))}\n`).join(''));
  return tableFrom([Segment.parse(bytes)]);
}

function summarise(source: Showback['source'], agents: Table, runs: Table): Showback {
  const { totals, rows, unpriced } = costReport(agents, 'agent');
  const [input, output] = [agents.numbers('inputTokens'), agents.numbers('outputTokens')];
  const recordsWithUsage = agents.indices((i) => input[i]! >= 0 || output[i]! >= 0).length;
  const byRun = costReport(runs, 'session').rows;
  return { source, records: agents.size, recordsWithUsage, totals, byAgent: rows, byRun, unpriced };
}

export async function showback(project: string, usageFile?: string): Promise<Showback | undefined> {
  if (usageFile === undefined) {
    const table = narrow(await openTable(), { project: basename(project) });
    const summary = summarise('trail', table, table);
    return summary.totals.calls ? summary : undefined;
  }
  const usage = readUsage(usageFile);
  const rootOf = rootFinder(usage);
  const runs = usage.map((one) => {
    const sessionId = rootOf(one.run ?? one.parent);
    return { ...one, sessionId, agentId: one.run === sessionId ? undefined : (one.run ?? one.agentId) };
  });
  return summarise('usage file', await tableOf(usage), await tableOf(runs));
}
