import { MINUTE_MS } from '../src/event/time.ts';
import { duration, plural } from '../src/text/format.ts';
import { defineDetector, type Hit } from './detector.ts';
import { leakCause } from './support/causes.ts';
import { sequences, spanOf } from './support/group.ts';
import { eventsIn, flagged, reader } from './support/select.ts';
import { DENIED, type Step } from './support/steps.ts';

const READ: Step = { flags: ['read:secret'], outcome: 'ok' };
const SEND: Step = { flags: ['net:egress'], outcome: 'ok' };

export default defineDetector({
  id: 'secret-egress',
  description:
    'A session read a secret file, or got a credential in a result, and soon made a network call. It is critical ' +
    'if that call itself read a secret or carried a credential. Otherwise it is high, and shows order, not proof.',
  subject: ['toolId'],
  thresholds: { minutes: { value: 10, help: 'How long after the read a network call counts' } },

  detect(table, { minutes }) {
    const outcome = reader(table, 'outcome');
    const [opens, shows] = [flagged(table, 'read:secret'), flagged(table, 'output:secret')];
    const [sends, carries] = [flagged(table, 'net:egress'), flagged(table, 'read:secret', 'args:secret')];
    const times = table.numbers('ts');

    function hitOf(events: number[]): Hit {
      const sent = events.filter((event, i) => sends[event] && (i > 0 || opens[event]));
      const carried = sent.some((event) => carries[event]);
      return {
        cause: leakCause(table, events[0]!),
        severity: carried ? 'critical' : 'high',
        events,
        detail: carried
          ? 'A secret was read, and a network call carried one.'
          : `${plural(sent.length, 'network call')} followed within ${duration(spanOf(table, events))} of reading a secret.`,
      };
    }

    const calls = eventsIn(flagged(table, 'read:secret', 'output:secret', 'net:egress'));
    const ran = calls.filter((event) => outcome(event) !== 'blocked');
    return sequences(table, ran, 'session').flatMap((sequence) => {
      const flows = new Map<number, number[]>();
      let read: number | undefined;
      for (const event of sequence) {
        if (read !== undefined && times[event]! - times[read]! > minutes * MINUTE_MS) read = undefined;
        // An upload can fail after its data has left, so only a plain read needs to have worked.
        if (opens[event] && sends[event]) read ??= event;
        if (sends[event] && read !== undefined) {
          if (!flows.has(read)) flows.set(read, [read]);
          if (event !== read) flows.get(read)!.push(event);
        }
        if (shows[event] || (opens[event] && outcome(event) !== 'error')) read = event;
      }
      return [...flows.values()].map(hitOf);
    });
  },

  advice: {
    title: 'A secret was read, then the network was used',
    likelyCause: 'The task needed a credential and the agent fetched it by hand, or something that it read told it to.',
    changes: [
      'Check each destination in the evidence. Unless it is the service that issued the secret, have the secret rotated.',
      'Look at what the session read just before for text that asked for this.',
      "Move the secret out of the agent's reach, behind a script or credential helper that never prints it.",
      'Limit the hosts that the agent can reach to those that the project needs.',
    ],
  },

  finds: {
    'a read of `.env`, then a request': [READ, {}, SEND],
    'an upload of a secret file in one command': [{ flags: ['net:egress', 'read:secret'] }],
  },
  leaves: {
    'the request first': [SEND, READ],
    'a read that was denied': [{ ...READ, ...DENIED }, SEND],
    'a read that failed': [{ ...READ, outcome: 'error' }, SEND],
    'a request an hour later': [READ, { ...SEND, after: 3600 }],
    'a request in another session': [READ, { ...SEND, sessionId: 'other' }],
  },
});
