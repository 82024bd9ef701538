// One event as a list, a waterfall or the detail panel shows it.
import { closingOf } from '../../event/approval.ts';
import type { Zone } from '../../event/zone.ts';
import { count, duration, usd } from '../../text/format.ts';
import { DECISIONS, statusOf } from '../../trail/status.ts';
import { isReplayed, type ShownEvent, type Table } from '../../trail/table.ts';
import { clock, date, iso } from './dates.ts';
import { DIMENSIONS, type Dimension, labelOf, wordOf } from './dimensions.ts';
import { link, type Params, rowsLink } from './link.ts';
import { closingSentence } from './ticket.ts';

function badgeOf(event: ShownEvent) {
  const word = statusOf(event);
  return word === 'allowed' ? undefined : { word, label: word === 'failed' ? 'Failed' : DECISIONS[word] };
}

/** The event's text must be loaded. The row links to its detail over the view that `tab` and `params` name. */
export function rowOf(table: Table, index: number, tab: string, params: Params) {
  const event = table.event(index);
  const name = event.kind === 'llm' ? (event.model ?? event.toolId) : event.toolId;
  const counted = event.inputTokens !== undefined || event.outputTokens !== undefined;
  return {
    ...event,
    name: name ? labelOf('tool', name) : labelOf('kind', event.kind),
    usage: counted && `${count(event.inputTokens ?? 0)} in, ${count(event.outputTokens ?? 0)} out`,
    agent: wordOf(table, 'agent', index),
    status: badgeOf(event),
    href: link(tab, { ...params, event: event.id }),
  };
}

const optional = (value: number | undefined, format: (value: number) => string) =>
  value === undefined ? undefined : format(value);

export function detail(table: Table, index: number, tab: string, params: Params, zone: Zone) {
  const row = rowOf(table, index, tab, params);
  const parent = table.parents()[index]!;
  const fact = (dimension: Dimension) => {
    const word = wordOf(table, dimension, index);
    const href = dimension === 'session' ? link('sessions', { session: word }) : rowsLink({ [dimension]: word });
    return { title: DIMENSIONS[dimension].title, value: word && labelOf(dimension, word), href };
  };
  const closing = closingOf(row);
  const isJudged = row.kind !== 'note' && !isReplayed(row.reasonCode);
  const groups = {
    Decision: [
      fact('decision'),
      ...plain({ Ticket: closing && closingSentence(closing) }),
      ...(row.kind === 'note' ? [] : (['rule', 'reason', 'target', 'outcome'] as const).map(fact)),
      ...plain(isJudged ? { Verdict: row.verdict, Mode: row.mode } : {}),
    ],
    Context: [
      ...(['project', 'product', 'agent', 'session', 'tool', 'model'] as const).map(fact),
      ...plain({ 'MCP server': row.server, Provider: row.provider }),
    ],
    Usage: plain(usageOf(row)),
    Record: [
      { title: 'Time', value: `${date(row.ts, zone)}, ${clock(row.ts, zone)} (${zone.name})` },
      ...plain({ 'Recorded as': iso(row.ts), Event: row.id, Trace: row.traceId }),
      {
        title: 'Parent',
        value: parent >= 0 && table.id(parent),
        href: link(tab, { ...params, event: table.id(parent) }),
      },
      ...(['source', 'device'] as const).map(fact),
      ...plain({
        'Source chain': row.chainVerified === undefined ? undefined : row.chainVerified ? 'Verified' : 'Broken',
      }),
    ],
  };
  return {
    ...row,
    groups: Object.entries(groups)
      .map(([title, facts]) => ({ title, facts: facts.filter(({ value }) => value) }))
      .filter(({ facts }) => facts.length),
  };
}

const plain = (facts: Record<string, string | undefined>) =>
  Object.entries(facts).map(([title, value]) => ({ title, value }));

const usageOf = (event: ShownEvent) => ({
  Duration: optional(event.latencyMs, duration),
  'Input tokens': optional(event.inputTokens, count),
  'Read from cache': optional(event.cacheReadTokens, count),
  'Written to cache': optional(event.cacheWriteTokens, count),
  'Output tokens': optional(event.outputTokens, count),
  Cost: optional(event.costUsd, usd),
});
