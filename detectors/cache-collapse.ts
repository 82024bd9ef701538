import { MINUTE_MS } from '../src/event/time.ts';
import { compact, plural, usd } from '../src/text/format.ts';
import { atLeast } from '../src/trail/masks.ts';
import { defineDetector } from './detector.ts';
import { total } from './support/baseline.ts';
import { spendCause } from './support/causes.ts';
import { sequences } from './support/group.ts';
import { eventsIn } from './support/select.ts';
import { MODEL_CALL, type Step, times } from './support/steps.ts';

/** The shares of a prompt read from cache above which it works, and below which it does not. */
const WARM = 0.5;
const COLD = 0.2;
/** Providers drop an idle prompt after about this long, so a miss after a longer pause is expected. */
const CACHE_LIFE_MS = 5 * MINUTE_MS;

const MISS: Step = { ...MODEL_CALL, inputTokens: 60_000 };
const HIT: Step = { ...MISS, cacheReadTokens: 57_000 };

export default defineDetector({
  id: 'cache-collapse',
  description:
    'An agent was reading most of its prompt from cache, and then read under a fifth for several calls in a row. ' +
    'Misses after a pause of five minutes or a change of model are expected, and are left.',
  subject: ['model'],
  thresholds: {
    calls: { value: 3, help: 'Misses in a row' },
    tokens: { value: 5000, help: 'The smallest prompt that counts' },
  },

  detect(table, { calls: least, tokens }) {
    const [input, cached, when] = [table.numbers('inputTokens'), table.numbers('cacheReadTokens'), table.numbers('ts')];

    function missesIn(calls: number[]): number[][] {
      const share = (event: number) => (cached[event] || 0) / input[event]!;
      const firstWarm = calls.findIndex((event) => share(event) >= WARM);
      if (firstWarm < 0) return [];
      const runs: number[][] = [[]];
      for (let i = firstWarm + 1; i < calls.length; i++) {
        const [event, run] = [calls[i]!, runs.at(-1)!];
        if (share(event) >= COLD) {
          if (run.length) runs.push([]);
        } else if (when[event]! - when[calls[i - 1]!]! <= CACHE_LIFE_MS) run.push(event);
      }
      return runs.filter((misses) => misses.length >= least);
    }

    const large = eventsIn(atLeast(input, tokens));
    return sequences(table, large, 'session', 'agentId', 'model')
      .flatMap(missesIn)
      .map((misses) => {
        const cost = total(table.numbers('costUsd'), misses);
        return {
          cause: spendCause(table, misses[0]!),
          severity: 'medium',
          events: misses,
          detail:
            `${plural(misses.length, 'call')} in a row missed a cache that had been working, ` +
            `and sent ${compact(total(input, misses))} tokens${cost ? ` for ${usd(cost)}` : ''}.`,
        };
      });
  },

  advice: {
    title: 'The prompt cache stopped working',
    likelyCause: 'Something near the start of the prompt now changes on every call: a time, an id or the tool list.',
    changes: [
      'Compare two requests in a row from the time in the evidence, and find the first byte that differs.',
      'Move what changes to the end of the prompt, and keep the tools in a fixed order.',
    ],
    check: 'kya cost --by day',
  },

  finds: { 'hits, then three misses in a row': [...times(4, HIT), ...times(3, MISS)] },
  leaves: {
    'one miss after compaction': [...times(4, HIT), MISS, ...times(4, HIT)],
    'an agent that never used the cache': times(8, MISS),
    'misses after long pauses': [...times(4, HIT), ...times(4, { ...MISS, after: 900 })],
    'a change of model': [...times(4, HIT), ...times(3, { ...MISS, model: 'gpt-5' })],
  },
});
