// What an alert says, before a template puts it into a vendor's payload.
import type { Event } from '../event/event.ts';
import { clip, visible } from '../event/visible.ts';
import { count, plural } from '../text/format.ts';
import type { Entry } from './outbox.ts';

const DIGEST = { groups: 10, examples: 5 };

/** What may leave the machine. Previews and keyed hashes stay behind. */
const SENT =
  'id ts verdict outcome mode reasonCode ruleId toolId server project product agentId sessionId source'.split(
    ' ',
  ) as (keyof Event)[];

const ACTIONS = { block: 'blocked', hold: 'held', run: 'flagged' } as const;

export type Alert = Partial<Event> & { action: (typeof ACTIONS)[Entry['effect']] };

export interface Message {
  /** The title and the lines hold event text, made inert. */
  title: string;
  lines: string[];
  /** What to do about it. Only kya's own words. */
  advice: string;
  alerts: Alert[];
  test: boolean;
}

const fullWidth = (char: string) => String.fromCharCode(char.charCodeAt(0) + 0xfee0);

/** Text that mentions nobody, links nowhere and has no markup: each such character becomes its full-width twin. */
export const inert = (text: string): string =>
  visible(text)
    .replace(/\s+/g, ' ')
    .replace(/[<>@*~`{}]|(?<=\])\(|&(?=#|\w{2,8};)|:(?=\/\/)|(?<=www)\./gi, fullWidth);

function alertOf({ event, effect }: Entry, terse: boolean): Alert {
  // Text that holds one secret may hold another that no pattern knows.
  const summary = terse || event.flags?.includes('args:secret') ? undefined : event.summary;
  return { action: ACTIONS[effect], ...Object.fromEntries(SENT.map((field) => [field, event[field]])), summary };
}

const ADVICE = {
  blocked: 'The call did not run. Run kya investigate on that machine for the context.',
  held: "The call needs a person's approval on that machine: at the prompt of its host, or in kya approvals.",
  flagged: 'The call was not stopped. In hold mode it would have waited for a person.',
};

function single(alert: Alert) {
  const facts = {
    Call: alert.summary,
    Verdict: `${alert.verdict} (${alert.reasonCode})`,
    Rule: alert.ruleId,
    Project: alert.project,
    Agent: alert.agentId ?? alert.product,
    Session: alert.sessionId,
    Time: alert.ts,
    Event: alert.id,
  };
  return {
    title: `kya ${alert.action} ${alert.toolId}${alert.project ? ` in ${alert.project}` : ''}`,
    lines: Object.entries(facts).flatMap(([name, value]) => (value ? `${name}: ${value}` : [])),
    advice: ADVICE[alert.action],
  };
}

/** Most first. */
function tally(alerts: Alert[], nameOf: (alert: Alert) => string): [string, number][] {
  const counts = new Map<string, number>();
  for (const name of alerts.map(nameOf)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

function digest(alerts: Alert[]) {
  const actions = tally(alerts, ({ action }) => action).map(([action, times]) => `${count(times)} ${action}`);
  const groups = tally(alerts, (a) => `${a.action}: ${a.toolId} (${a.ruleId ?? a.reasonCode}) in ${a.project ?? '?'}`);
  const others = groups.slice(DIGEST.groups).reduce((sum, [, times]) => sum + times, 0);
  const examples = alerts.slice(-DIGEST.examples).map((a) => `${a.id} ${a.toolId} ${a.summary ?? ''}`);
  return {
    title: `kya: ${plural(alerts.length, 'alert')} (${actions.join(', ')})`,
    lines: [
      `From ${alerts[0]!.ts} to ${alerts.at(-1)!.ts}`,
      ...groups.slice(0, DIGEST.groups).map(([name, times]) => `${count(times)} ${name}`),
      ...(others ? [plural(others, 'other')] : []),
      'Latest:',
      ...examples,
    ],
    advice: 'Run kya receipt on that machine for all of them.',
  };
}

/** One alert, or a digest of several. `terse` leaves out what the calls said. */
export function messageFor(entries: Entry[], terse = false): Message {
  const alerts = entries.map((entry) => alertOf(entry, terse));
  const { title, lines, advice } = alerts.length === 1 ? single(alerts[0]!) : digest(alerts);
  // With these lengths, the longest digest fits one Slack section.
  const fit = (text: string) => clip(inert(text), alerts.length === 1 ? 250 : 160);
  return { title: fit(title), lines: lines.map(fit), advice, alerts, test: false };
}

export const TEST_MESSAGE: Message = {
  title: 'kya test alert',
  lines: ['Sent by kya notify test. No call was blocked or held.'],
  advice: 'Alerts to this destination work.',
  alerts: [],
  test: true,
};
