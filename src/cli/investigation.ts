// An investigation as the terminal shows it.

import { SEVERITIES } from '../../detectors/detector.ts';
import { clip } from '../event/visible.ts';
import type { Zone } from '../event/zone.ts';
import type { Check } from '../investigate/check.ts';
import type { Incident, Investigation } from '../investigate/result.ts';
import { count, dayIn, period, plural, timeIn } from '../text/format.ts';

const SHOWN = 10;
const INDENT = ' '.repeat('critical  '.length);

function describeIncident(incident: Incident, zone: Zone): string {
  const { id, severity, status, title, subject, projects, eventCount, lastSeen } = incident;
  const about = [clip(subject, 40), clip(projects.join(', '), 40)].filter(Boolean).join(' in ');
  const facts = [about, plural(eventCount, 'event'), `last on ${dayIn(lastSeen, zone)}`].filter(Boolean);
  const heading = `${severity.padEnd(INDENT.length)}${title}${status === 'recurred' ? ' (recurred)' : ''}`;
  const others =
    incident.findingCount > 1
      ? ` ${plural(incident.findingCount - 1, 'more finding has', 'more findings have')} this cause.`
      : '';
  return [heading, incident.detail + others, `${id}  ${facts.join(', ')}`].join(`\n${INDENT}`);
}

export function describeInvestigation(result: Investigation, all: boolean, zone: Zone): string {
  const { counts, incidents, acknowledged, omitted, events } = result;
  if (events === 0) return 'There are no events to investigate. Bring some in with kya import, or widen the window.';
  const total = incidents.length + omitted;
  const shown = all ? incidents : incidents.slice(0, SHOWN);
  const tally = SEVERITIES.map((severity) => `${count(counts[severity])} ${severity}`).join(', ');
  const scope = `in ${plural(events, 'event')}, ${period(result.period, zone)}`;
  const quiet = acknowledged.map(({ id, title, acknowledgement }) => `\n  ${id}  ${title}: ${acknowledgement?.text}`);
  return [
    total ? `${plural(total, 'incident')} ${scope}: ${tally}` : `No open incidents ${scope}.`,
    ...shown.map((incident) => describeIncident(incident, zone)),
    total > shown.length &&
      `${count(total - shown.length)} more. ${all ? 'Narrow the window to see them.' : '--all lists them.'}`,
    quiet.length && `${count(quiet.length)} acknowledged, and quiet since.${all ? quiet.join('') : ''}`,
    total && `For a brief to paste into your coding agent: kya investigate --brief ${incidents[0]!.id}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function describeCheck({ id, after, status, newerEvents, lastSeen }: Check, zone: Zone): string {
  const since = timeIn(after, zone);
  return {
    fixed: `${id} has not recurred in ${plural(newerEvents, 'event')} after ${since}.`,
    recurred: `${id} recurred, last at ${timeIn(lastSeen, zone)}.`,
    unconfirmed: `${id} is unconfirmed: its projects have no events after ${since}. Let the agent work, then check again.`,
  }[status];
}
