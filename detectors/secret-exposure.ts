import { flaggedKinds } from '../src/event/secrets/shapes.ts';
import { plural } from '../src/text/format.ts';
import { defineDetector } from './detector.ts';
import { causeFrom } from './support/causes.ts';
import { sequences } from './support/group.ts';
import { eventsIn, flagged, flagsAmong } from './support/select.ts';

/** A flag is trail text, so only those that kya itself raises are named. */
const KINDS = flaggedKinds().map((kind) => `secret:${kind}`);
/** These often expire soon or open only a test system. */
const LESSER = ['jwt', 'credential', 'url-password'];

export default defineDetector({
  id: 'secret-exposure',
  description:
    "A key or token of a known format in a tool's arguments or output. It is high even if the call was stopped, " +
    'since the model had the value by then. A JSON Web Token is medium, as is a random-looking value in a URL or ' +
    'under a name such as `api_key`. Placeholders are left. kya cannot tell whether a key is still valid.',
  subject: ['toolId'],
  thresholds: {},

  detect: (table) =>
    sequences(table, eventsIn(flagged(table, 'args:secret', 'output:secret')), 'session', 'toolId').map((calls) => {
      const kinds = flagsAmong(table, calls, KINDS).map((flag) => flag.slice('secret:'.length));
      const places = flagsAmong(table, calls, ['args:secret', 'output:secret']);
      const place = places.map((flag) => (flag === 'args:secret' ? 'arguments' : 'output')).join(' or ');
      return {
        cause: causeFrom(table, calls[0]!, 'secret-exposure', 'project', 'toolId'),
        severity: kinds.length && kinds.every((kind) => LESSER.includes(kind)) ? 'medium' : 'high',
        events: calls,
        detail: `The ${place} of ${plural(calls.length, 'call')} held a credential (${kinds.join(', ') || 'other'}).`,
      };
    }),

  advice: {
    title: 'A credential passed through the model',
    likelyCause:
      'The credential is in a file, a variable or a log that the agent prints, or it was pasted in a prompt.',
    changes: [
      "Ask the credential's owner to rotate it. kya masked its own copy, but the provider and the transcript have it.",
      'Take the value out of the place that the evidence shows, and load it from a secret store at run time.',
      'Refer to it by variable name in commands, and never print it.',
    ],
  },

  finds: {
    'a token in a command': [{ flags: ['args:secret', 'secret:github-token'] }],
    'a key in a result': [{ flags: ['output:secret', 'secret:aws-key'] }],
  },
  leaves: { 'a read of a secret file that showed no credential': [{ flags: ['read:secret'] }] },
});
