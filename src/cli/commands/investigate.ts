import { join } from 'node:path';
import { SEVERITIES, type Severity } from '../../../detectors/detector.ts';
import { writeJson, writePrivate } from '../../config/write.ts';
import { messageOf, UserError } from '../../errors.ts';
import { zoneOf } from '../../event/zone.ts';
import { checkFix } from '../../investigate/check.ts';
import { rankOf } from '../../investigate/detect.ts';
import { findIncident, investigate } from '../../investigate/investigate.ts';
import type { Investigation } from '../../investigate/result.ts';
import { investigationSarif } from '../../investigate/sarif.ts';
import { acknowledge, savedOptions, saveSummary } from '../../investigate/saved.ts';
import { plural, timeIn } from '../../text/format.ts';
import { parseInstant } from '../../trail/window.ts';
import { defineCommand, type Flags, JSON_OPTION, oneOf } from '../command.ts';
import { describeCheck, describeInvestigation } from '../investigation.ts';
import { print, printJson, warn } from '../output.ts';
import { openWindow, WINDOW_OPTIONS } from '../window.ts';

const options = {
  all: { help: 'List every incident, not only the worst ten' },
  brief: { value: 'id', help: "Print one incident's fix brief" },
  out: { value: 'dir', help: 'Write every brief and investigation.json to this folder' },
  sarif: { help: 'Print SARIF 2.1.0' },
  failOn: { value: 'severity', help: `Exit 1 on an open incident this bad or worse: ${SEVERITIES.join(', ')}` },
  ack: { value: 'id', help: 'Keep an incident quiet until it recurs; needs --text' },
  text: { value: 'note', help: 'With --ack: what was done, or why it is acceptable' },
  check: { value: 'id', help: 'Exit 0 if work went on without this incident; needs --after' },
  after: { value: 'time', help: 'With --check: when the fix was made' },
  ...WINDOW_OPTIONS,
  ...JSON_OPTION,
} as const;
type Given = Flags<typeof options>;

function refuseConflicts({ brief, ack, text, check, after, out, sarif, failOn, json }: Given): void {
  const modes = [brief, ack, check, out ?? failOn ?? (sarif || undefined)].filter((flag) => flag !== undefined);
  if (modes.length > 1) throw new UserError('--brief, --ack and --check each stand alone.', 'Run them one at a time.');
  if (sarif && json)
    throw new UserError('--sarif and --json both print to stdout.', 'Choose one. --out writes the JSON too.');
  if ((ack === undefined) === Boolean(text?.trim()))
    throw new UserError('--ack and --text go together.', 'For example: kya investigate --ack ID --text "Key rotated"');
  if ((check === undefined) !== (after === undefined))
    throw new UserError('--check and --after go together.', "An incident's brief ends with the whole command.");
}

function noSuchIncident(id: string): never {
  throw new UserError(`There is no incident ${id} in these events.`, 'kya investigate --all lists the ids.');
}

async function runCheck(id: string, after: number, flags: Given): Promise<number> {
  const check = checkFix(await openWindow(flags), id, after, savedOptions().thresholds) ?? noSuchIncident(id);
  if (flags.json) printJson(check);
  else print(describeCheck(check, zoneOf(flags.tz)));
  return check.status === 'fixed' ? 0 : 1;
}

async function runOne(id: string, flags: Given): Promise<void> {
  const { incident, findings, brief } = findIncident(await openWindow(flags), id, savedOptions()) ?? noSuchIncident(id);
  if (flags.text) {
    const acknowledgement = acknowledge(incident, flags.text);
    if (flags.json) printJson({ id, acknowledgement });
    else
      print(
        `Acknowledged ${id}. It stays quiet unless it happens again after ${timeIn(acknowledgement.through, zoneOf(flags.tz))}.`,
      );
  } else if (flags.json) printJson({ findings, incidents: [incident], briefs: [brief] });
  else print(brief.markdown.trimEnd());
}

function writeFolder(folder: string, result: Investigation, sarif: boolean): void {
  for (const { incidentId, markdown } of result.briefs) writePrivate(join(folder, `${incidentId}.md`), markdown);
  writeJson(join(folder, 'investigation.json'), result);
  if (sarif) writeJson(join(folder, 'investigation.sarif'), investigationSarif(result));
  warn(`Wrote ${plural(result.briefs.length, 'brief')} to ${folder}`);
}

async function runAll(failOn: Severity | undefined, flags: Given): Promise<number> {
  const result = investigate(await openWindow(flags), savedOptions());
  try {
    saveSummary(result);
  } catch (error) {
    warn(`kya: The summary was not saved: ${messageOf(error)}`);
  }
  if (flags.out !== undefined) writeFolder(flags.out, result, flags.sarif);
  if (flags.sarif) printJson(investigationSarif(result));
  else if (flags.json) printJson(result);
  else print(describeInvestigation(result, flags.all, zoneOf(flags.tz)));
  return failOn && result.incidents.some(({ severity }) => rankOf(severity) <= rankOf(failOn)) ? 1 : 0;
}

export default defineCommand({
  options,
  examples: [
    'kya investigate --days 30',
    'kya investigate --brief inc-3fa2c41b07',
    'kya investigate --ack inc-3fa2c41b07 --text "Key rotated"',
    'kya investigate --sarif --fail-on high > kya.sarif',
  ],
  run(_args, flags) {
    refuseConflicts(flags);
    if (flags.check !== undefined)
      return runCheck(flags.check, parseInstant(flags.after!, '--after', zoneOf(flags.tz)), flags);
    const id = flags.brief ?? flags.ack;
    if (id !== undefined) return runOne(id, flags);
    return runAll(flags.failOn === undefined ? undefined : oneOf('--fail-on', flags.failOn, SEVERITIES), flags);
  },
});
