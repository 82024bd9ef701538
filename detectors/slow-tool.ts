import { duration, plural } from '../src/text/format.ts';
import { atLeast } from '../src/trail/masks.ts';
import { defineDetector } from './detector.ts';
import { largest, reaching, usualValue } from './support/baseline.ts';
import { causeFrom } from './support/causes.ts';
import { groupBy, sequences } from './support/group.ts';
import { eventsIn, heldTest, reader } from './support/select.ts';
import { type Step, times } from './support/steps.ts';
import { SHELL_TOOL, WAITING_TOOL } from './support/tools.ts';

const QUERY: Step = { toolId: 'mcp__db__query', latencyMs: 200 };

export default defineDetector({
  id: 'slow-tool',
  description:
    "Calls that took far longer than is usual for that tool: the time that three in four of the tool's calls stay " +
    'within. A shell command that is always slow is left, as are held calls and tools that wait for a person or ' +
    "a subagent. Time at a host's own permission prompt cannot be told from run time.",
  subject: ['toolId'],
  thresholds: {
    factor: { value: 10, help: 'Times the usual duration' },
    seconds: { value: 3, help: 'The shortest call that counts as slow' },
    samples: { value: 8, help: 'Timed calls that a baseline needs' },
  },

  detect(table, { factor, seconds, samples }) {
    const latencies = table.numbers('latencyMs');
    const hashes = table.numbers('argsHash');
    const [kind, tool, held] = [reader(table, 'kind'), reader(table, 'toolId'), heldTest(table)];

    /** A shell runs anything, so a command that ran more than once is held to its own time. */
    function slowForCommand(slow: number[], calls: number[]): number[] {
      const commands = new Set(slow.map((event) => hashes[event]));
      const runs = calls.filter((event) => hashes[event] && commands.has(hashes[event]));
      const steady = groupBy(table, runs, (event) => hashes[event]!).flatMap((same) => {
        const limit = same.length > 1 ? factor * usualValue(latencies, same) : 0;
        return same.filter((event) => latencies[event]! < limit);
      });
      const usual = new Set(steady);
      return slow.filter((event) => !usual.has(event));
    }

    return groupBy(table, eventsIn(atLeast(latencies, 0)), 'toolId', 'kind').flatMap((calls) => {
      if (calls.length < samples || kind(calls[0]!) !== 'tool' || WAITING_TOOL.test(tool(calls[0]!))) return [];
      const usual = usualValue(latencies, calls);
      const limit = Math.max(usual * factor, seconds * 1000);
      let slow = reaching(latencies, calls, limit).filter((event) => !held(event));
      if (slow.length && SHELL_TOOL.test(tool(calls[0]!))) slow = slowForCommand(slow, calls);
      return sequences(table, slow, 'session').map((events) => ({
        cause: causeFrom(table, events[0]!, 'slow-tool', 'toolId'),
        severity: 'low',
        events,
        detail:
          `${plural(events.length, 'call')} took up to ${duration(largest(latencies, events))}; ` +
          `the tool usually answers within ${duration(usual)}.`,
      }));
    });
  },

  advice: {
    title: 'A tool ran far slower than usual',
    likelyCause: 'These calls ask for much more than the others, or the service behind the tool was struggling.',
    changes: [
      'Compare the slow calls with a fast one. Add the limit, filter or index that they lack.',
      'Give the tool a timeout near its usual duration, so that a stall fails early.',
    ],
  },

  finds: {
    'a 40 s call among 200 ms calls': [...times(12, QUERY), { ...QUERY, latencyMs: 40_000 }],
    'one that observe mode marked for review': [
      ...times(12, QUERY),
      { ...QUERY, latencyMs: 40_000, verdict: 'REQUIRE_APPROVE', mode: 'observe' },
    ],
  },
  leaves: {
    'a tool that is always slow': [...times(40, QUERY), ...times(10, { toolId: 'render', latencyMs: 40_000 })],
    'a test suite among quick commands': [
      ...times(20, { latencyMs: 50, argsHash: 'a' }),
      ...times(3, { latencyMs: 40_000, argsHash: 'b' }),
    ],
    'too few calls for a baseline': [...times(3, QUERY), { ...QUERY, latencyMs: 40_000 }],
    'a wait for approval': [
      ...times(12, QUERY),
      { ...QUERY, latencyMs: 40_000, verdict: 'REQUIRE_APPROVE', mode: 'hold' },
    ],
  },
});
