// What investigations keep under ~/.kya: thresholds, acknowledgements and the last run's summary.

import { DETECTORS } from '../../detectors/registry.ts';
import { kyaPath } from '../config/home.ts';
import { namesIn, readJson, userConfig } from '../config/read.ts';
import { writeJson } from '../config/write.ts';
import { UserError } from '../errors.ts';
import { asObject, isObject } from '../event/json.ts';
import { redactLine } from '../event/redact.ts';
import type { Thresholds } from './detect.ts';
import type { InvestigateOptions } from './investigate.ts';
import type { Acknowledgement, Incident, Investigation } from './result.ts';

const NOTE_LIMIT = 500;
const SUMMARY_INCIDENTS = 20;

/** A file for each incident, so that two commands at once lose nothing. */
const acknowledgedPath = (...name: string[]) => kyaPath('acknowledged', ...name);

function readThresholds(): Thresholds {
  const { investigate: settings = {} } = userConfig();
  const refuse = (key: string, problem: string, fix?: string) =>
    new UserError(`investigate${key} in ${kyaPath('config.json')} ${problem}.`, fix);
  if (!isObject(settings)) throw refuse('', 'must be an object');
  for (const [id, own] of Object.entries(settings)) {
    const detector = DETECTORS.find((candidate) => candidate.id === id);
    if (!detector) throw refuse(`.${id}`, 'is no detector', `Use one of: ${DETECTORS.map((d) => d.id).join(', ')}.`);
    if (own === false) continue;
    if (!isObject(own)) throw refuse(`.${id}`, 'must be an object of thresholds, or false');
    const names = Object.keys(detector.thresholds);
    for (const [name, value] of Object.entries(own)) {
      if (!names.includes(name))
        throw refuse(`.${id}.${name}`, 'is no threshold', `It has: ${names.join(', ') || 'none'}.`);
      if (typeof value !== 'number' || value <= 0) throw refuse(`.${id}.${name}`, 'must be a positive number');
    }
  }
  return settings as Thresholds;
}

function readAcknowledgement(name: string): Acknowledgement {
  const { text, at, through } = asObject(readJson(acknowledgedPath(name)));
  if (typeof text === 'string' && typeof at === 'string' && typeof through === 'string' && Date.parse(through) >= 0) {
    return { text, at, through };
  }
  throw new UserError(`${acknowledgedPath(name)} is not an acknowledgement.`, 'Remove the file.');
}

/** The user's thresholds and acknowledgements. A project's config has no say, since it could hide findings. */
export function savedOptions(): Required<InvestigateOptions> {
  const names = namesIn(acknowledgedPath());
  const entries = names
    .filter((name) => name.endsWith('.json'))
    .map((name) => [name.slice(0, -'.json'.length), readAcknowledgement(name)]);
  return { thresholds: readThresholds(), acknowledgements: Object.fromEntries(entries) };
}

export function acknowledge({ id, lastSeen }: Incident, text: string): Acknowledgement {
  const acknowledgement = { text: redactLine(text, NOTE_LIMIT), at: new Date().toISOString(), through: lastSeen };
  writeJson(acknowledgedPath(`${id}.json`), acknowledgement);
  return acknowledgement;
}

export function saveSummary({ period, events, counts, incidents, briefs }: Investigation): void {
  writeJson(kyaPath('investigate-last.json'), {
    generatedAt: new Date().toISOString(),
    period,
    events,
    counts,
    incidents: incidents
      .slice(0, SUMMARY_INCIDENTS)
      .map(({ id, severity, detectors, title, subject, eventCount, lastSeen }) => ({
        id,
        severity,
        detectors,
        title,
        subject,
        eventCount,
        lastSeen,
      })),
    topBrief: briefs[0]?.markdown ?? null,
  });
}
