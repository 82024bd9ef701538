// What is wrong with the outlets of a folder, found without sending anything.
import { projectPath } from '../config/home.ts';
import { projectsAround, readProjectFile } from '../config/surroundings.ts';
import { messageOf } from '../errors.ts';
import { mapAttrs } from '../otlp/map-attrs.ts';
import { attempt } from '../record/policy.ts';
import { claimOf, SUBJECTS } from '../trust/trust.ts';
import { outletsIn, stateOf } from './flush.ts';
import { KEYS, type Outlet } from './outlets.ts';
import { addressOf, headersOf, hostOf } from './post.ts';
import { templateOf } from './templates/index.ts';

export interface Warning {
  text: string;
  fix?: string;
}

/** The projects' destinations that are passed over. */
export const untrusted = (folder: string): Warning[] =>
  projectsAround(folder).flatMap((project) =>
    [SUBJECTS.alerts, SUBJECTS.spans].flatMap((subject) => {
      // A config that cannot be read is reported where the policy is loaded.
      const claim = attempt(
        () => {},
        () => (readProjectFile(projectPath(project, subject.file)) ? claimOf(project, subject) : undefined),
      );
      if (!claim || claim.trusted) return [];
      return { text: `"${subject.key}" in ${claim.path} is not trusted.`, fix: `Run kya trust in ${project}.` };
    }),
  );

/** With `event` for `events`, every unknown tool would open an issue. */
export const unknownKeys = (outlet: Outlet): Warning[] =>
  Object.keys(outlet.settings)
    .filter((key) => !KEYS[outlet.kind].includes(key))
    .map((key) => ({
      text: `"${key}" is ignored in the ${outlet.kind} for ${hostOf(outlet)}.`,
      fix: `The keys are ${KEYS[outlet.kind].join(', ')}.`,
    }));

function checkOutlet(outlet: Outlet): Warning[] {
  const { kind, host, waiting, error } = stateOf(outlet);
  const name = `The ${kind} for ${host}`;
  try {
    addressOf(outlet);
    headersOf(outlet, kind === 'alerts' ? templateOf(outlet).headers?.() : {});
  } catch (problem) {
    return [{ text: `${name} cannot be sent.`, fix: messageOf(problem) }];
  }
  if (error)
    return [{ text: `${name} failed last time (${error}); ${waiting} wait.`, fix: 'Run kya notify-flush --now.' }];
  const ignored = kind === 'spans' && mapAttrs(outlet.settings).ignored;
  return ignored ? [{ text: `"mapAttrs" is ignored: ${ignored}.` }] : [];
}

export const checkOutlets = (folder: string): Warning[] => [
  ...untrusted(folder),
  ...outletsIn(folder).flatMap((outlet) => [...unknownKeys(outlet), ...checkOutlet(outlet)]),
];
