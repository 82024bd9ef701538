import { MINUTE_MS } from '../src/event/time.ts';
import { duration, plural } from '../src/text/format.ts';
import type { Table } from '../src/trail/table.ts';
import { defineDetector } from './detector.ts';
import { causeFrom, denialCause, failureCause } from './support/causes.ts';
import { failureOf } from './support/failures.ts';
import { sequences, spanOf } from './support/group.ts';
import { eventsIn, is, reader } from './support/select.ts';
import { times } from './support/steps.ts';
import { WAITING_TOOL } from './support/tools.ts';

const [A, B, C] = [{ argsHash: 'a' }, { argsHash: 'b' }, { argsHash: 'c' }];

/** The stretches of at least `length` calls in which each call repeats the one `period` before it. */
function cycles(table: Table, calls: number[], period: number, length: number, gapMs: number): number[][] {
  const [hashes, when] = [table.numbers('argsHash'), table.numbers('ts')];
  const found: number[][] = [];
  let start = 0;
  for (let i = period; i <= calls.length; i++) {
    const repeats = i < calls.length && hashes[calls[i]!] === hashes[calls[i - period]!];
    if (repeats && when[calls[i]!]! - when[calls[i - 1]!]! <= gapMs) continue;
    if (i - start >= length) found.push(calls.slice(start, i));
    start = i - period + 1;
  }
  // One call over and over has every period, and belongs to the first.
  return found.filter((loop) => period === 1 || loop.some((event) => hashes[event] !== hashes[loop[0]!]));
}

/** A loop that retries a denial, a hold or a known failure belongs to that incident. */
function causeOf(table: Table, round: number[]): string {
  const first = round[0]!;
  if (reader(table, 'outcome')(first) === 'blocked') {
    const held = reader(table, 'verdict')(first) === 'REQUIRE_APPROVE';
    return held ? causeFrom(table, first, 'held', 'project', 'toolId') : denialCause(table, round);
  }
  const failure = failureOf(reader(table, 'error')(first));
  if (failure) return failureCause(table, first, failure);
  return ['call-loop', ...round.map((event) => table.numbers('argsHash')[event]).sort()].join('\0');
}

export default defineDetector({
  id: 'call-loop',
  description:
    'One agent made the same call, or the same two or three calls in turn, with identical arguments and nothing ' +
    'else between. Tools made for polling are left. Results are not stored, so a poll by other means is reported.',
  subject: ['toolId'],
  thresholds: {
    repeats: { value: 5, help: 'Identical calls in a row' },
    rounds: { value: 4, help: 'Rounds of two or three calls in turn' },
    minutes: { value: 5, help: 'The longest pause within a loop' },
  },

  detect(table, { repeats, rounds, minutes }) {
    const waits = table.where('toolId', (tool) => WAITING_TOOL.test(tool));
    return sequences(table, eventsIn(is(table, 'kind', 'tool')), 'session', 'agentId').flatMap((calls) =>
      [1, 2, 3].flatMap((period) =>
        cycles(table, calls, period, Math.max(period === 1 ? repeats : rounds, 2) * period, minutes * MINUTE_MS)
          .filter((loop) => !loop.some((event) => waits[event]))
          .map((loop) => ({
            cause: causeOf(table, loop.slice(0, period)),
            severity: 'medium',
            events: loop,
            detail:
              `${period === 1 ? 'The same call was made' : `The same ${period} calls were made in turn`} ` +
              `${plural(Math.floor(loop.length / period), 'time')} in ${duration(spanOf(table, loop))}.`,
          })),
      ),
    );
  },

  advice: {
    title: 'An agent went round in a loop',
    likelyCause: 'The result does not tell the agent what to change, and nothing limits its attempts.',
    changes: [
      'Make the call once yourself and fix what keeps it from giving the result that the agent waits for.',
      'Make its failure message say what to do next.',
      'Stop after three identical attempts: in the agent loop if you own it, otherwise in AGENTS.md or CLAUDE.md.',
    ],
  },

  finds: {
    'one call five times': times(5, A),
    'two calls in turn': times(4, A, B),
    'three in turn': times(4, A, B, C),
  },
  leaves: {
    'a test run after each new edit': ['1', '2', '3', '4', '5', '6'].flatMap((argsHash) => [{ argsHash }, A]),
    'an hourly check': times(8, { ...A, after: 3600 }),
    'polling a background job': times(8, { ...A, toolId: 'BashOutput' }),
    'subagents that read the same file': ['1', '2', '3', '4', '5'].map((agentId) => ({ ...A, agentId })),
    'calls whose arguments were not exported': times(8, {}),
  },
});
