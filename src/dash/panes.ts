// The dashboard's panes: a snapshot in, lines out.

import type { Zone } from '../event/zone.ts';
import { describeScan } from '../ioc/describe.ts';
import { moment } from '../report/view/dates.ts';
import { compact, count, inlineScript, plural, usd } from '../text/format.ts';
import { BRIEF_STATUS, type Status, statusOf } from '../trail/status.ts';
import type { Cell, Line, Style } from './line.ts';
import type { Snapshot } from './snapshot.ts';

export interface Pane {
  /** The key that shows it alone. */
  key: string;
  title: string;
  note: string;
  rows: Line[];
  /** How many rows there are in all, listed or not. */
  total: number;
  empty: string;
}

const SEVERITY_STYLES = { critical: 'red', high: 'magenta', medium: 'yellow', low: 'dim' } as const;
const STATUS_STYLES: Record<Status, Style> = {
  allowed: 'green',
  approved: 'green',
  held: 'yellow',
  denied: 'magenta',
  rejected: 'yellow',
  wouldBlock: 'magenta',
  blocked: 'red',
  failed: 'cyan',
};

const styled = (style: Style, text: string): Cell => ({ text, style });
const number = (text: string): Cell => ({ text, right: true });

const statusCell = (status: Status) => styled(STATUS_STYLES[status], BRIEF_STATUS[status]);

const approvalsPane = ({ approvals }: Snapshot) => ({
  title: 'Approvals',
  note: approvals.length ? `${count(approvals.length)} pending; decide with kya approve ID or kya reject ID` : '',
  rows: approvals.map(({ id, expiresAt, project = '', folder = project, toolId = '', summary = '' }) => [
    styled('yellow', id),
    number(`${Math.ceil((Date.parse(expiresAt) - Date.now()) / 60_000)} min left`),
    folder,
    toolId,
    inlineScript(summary),
  ]),
  total: approvals.length,
  empty: 'No call waits for approval.',
});

const decisionsPane = ({ decisions, totals }: Snapshot, zone: Zone) => ({
  title: 'Decisions',
  note: `newest first, ${zone.label}`,
  rows: decisions.map((event) => [
    styled('dim', moment(event.ts, zone)),
    statusCell(statusOf(event)),
    event.project ?? '',
    event.toolId ?? '',
    [event.ruleId && `[${event.ruleId}]`, inlineScript(event.summary ?? '')].filter(Boolean).join(' '),
  ]),
  total: totals.toolCalls,
  empty: 'No tool call yet. kya start wires your agents, and kya import reads their history.',
});

function findingsPane({ findings: { counts, incidents } }: Snapshot) {
  const present = Object.entries(counts).filter(([, open]) => open);
  return {
    title: 'Findings',
    note: present.map(([severity, open]) => `${count(open)} ${severity}`).join(', '),
    rows: incidents.map(({ id, severity, title, subject, eventCount }) => [
      styled(SEVERITY_STYLES[severity], severity),
      styled('dim', id),
      number(plural(eventCount, 'event')),
      `${title}: ${subject}`,
    ]),
    total: present.reduce((sum, [, open]) => sum + open, 0),
    empty: 'No open incident.',
  };
}

const costPane = ({ cost: { rows, models, unpriced }, totals }: Snapshot) => ({
  title: 'Cost',
  note: models ? `${usd(totals.costUsd)} estimated${unpriced.length ? `, ${unpriced.length} unpriced` : ''}` : '',
  rows: rows.map(({ key, costUsd, calls, inputTokens, outputTokens }) => [
    number(usd(costUsd)),
    number(plural(calls, 'call')),
    number(`${compact(inputTokens)} in`),
    number(`${compact(outputTokens)} out`),
    key,
  ]),
  total: models,
  empty: 'No model call with usage.',
});

function indicatorsPane({ indicators }: Snapshot, zone: Zone) {
  const findings = indicators?.findings ?? [];
  return {
    title: 'Indicators',
    note: findings.length ? 'kya doctor says what to do' : '',
    rows: findings.map(({ level, title, indicator, path }) => [
      styled(level === 'finding' ? 'red' : 'yellow', level),
      title,
      `${indicator} at ${path}`,
    ]),
    total: findings.length,
    empty: describeScan(indicators ?? undefined, zone).split('\n')[0]!,
  };
}

export const panesOf = (snapshot: Snapshot, zone: Zone): Pane[] =>
  [decisionsPane, approvalsPane, findingsPane, costPane, indicatorsPane].map((pane, i) => ({
    key: String(i + 1),
    ...pane(snapshot, zone),
  }));
