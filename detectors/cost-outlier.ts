import { plural, usd } from '../src/text/format.ts';
import { atLeast } from '../src/trail/masks.ts';
import { defineDetector, type Hit } from './detector.ts';
import { largest, reaching, total, usualValue } from './support/baseline.ts';
import { spendCause } from './support/causes.ts';
import { groupBy, sequences } from './support/group.ts';
import { eventsIn } from './support/select.ts';
import { MODEL_CALL, type Step, times } from './support/steps.ts';

const call = (costUsd: number, sessionId = 's'): Step => ({ ...MODEL_CALL, costUsd, sessionId });
const sessions = (costUsd: number) => Array.from({ length: 10 }, (_, i) => call(costUsd, `s${i}`));

export default defineDetector({
  id: 'cost-outlier',
  description:
    "A session that cost far more than is usual in its project, or a call that cost far more than the project's " +
    'other calls to that model. Usual is what three in four stay within. Calls with no known price are left out.',
  subject: ['model'],
  thresholds: {
    factor: { value: 10, help: 'Times the usual cost' },
    usd: { value: 1, help: 'The smallest cost that counts' },
    samples: { value: 8, help: 'Sessions or calls that a baseline needs' },
  },

  detect(table, { factor, usd: least, samples }) {
    const costs = table.numbers('costUsd');
    const hit = (topic: string, events: number[], detail: string): Hit => ({
      cause: spendCause(table, events[0]!),
      severity: topic === 'session' ? 'medium' : 'low',
      events,
      detail,
      topic,
    });

    function costlySessions(calls: number[]): Hit[] {
      const all = sequences(table, calls, 'session');
      if (all.length < samples) return [];
      const totals = all.map((session) => total(costs, session));
      const usual = usualValue(totals, [...totals.keys()]);
      return all.flatMap((session, i) => {
        if (totals[i]! < Math.max(usual * factor, least)) return [];
        const spent = `${usd(totals[i])} in ${plural(session.length, 'call')}`;
        return hit('session', session, `One session cost ${spent}; a usual one costs up to ${usd(usual)}.`);
      });
    }

    function costlyCalls(calls: number[]): Hit[] {
      if (calls.length < samples) return [];
      const usual = usualValue(costs, calls);
      const costly = reaching(costs, calls, Math.max(usual * factor, least));
      return sequences(table, costly, 'session').map((events) => {
        const spent = `${plural(events.length, 'call')} cost up to ${usd(largest(costs, events))}`;
        return hit('call', events, `${spent}; a usual one costs up to ${usd(usual)}.`);
      });
    }

    return groupBy(table, eventsIn(atLeast(costs, 0)), 'project').flatMap((calls) => [
      ...costlySessions(calls),
      ...groupBy(table, calls, 'model').flatMap(costlyCalls),
    ]);
  },

  advice: (topic) =>
    topic === 'session'
      ? {
          title: 'A session cost far more than usual',
          likelyCause: 'The session ran on with no limit, and paid for its growing context on every turn.',
          changes: [
            'Set a limit on turns or spend for one run.',
            'Start a new session, or compact, between tasks. Give bulk reading to a cheaper model.',
          ],
          check: 'kya cost --by session',
        }
      : {
          title: 'A model call cost far more than usual',
          likelyCause: 'A very large file or tool result went into the prompt, or a long context was sent uncached.',
          changes: ['Find the step just before the call, and page, filter or clip what it returns.'],
        },

  finds: {
    'a $40 session among $0.50 sessions': [...sessions(0.5), ...times(80, call(0.5))],
    'a $4 call among 5-cent calls': [...times(20, call(0.05)), call(4)],
  },
  leaves: {
    'sessions that are all expensive': sessions(40),
    'an outlier that costs cents': [...sessions(0.001), call(0.2)],
    'a dearer model': [...times(40, call(0.05)), ...times(8, { ...call(2), model: 'claude-opus-4-1' })],
  },
});
