import { DAY_MS, dayOf } from '../../event/time.ts';
import { plural } from '../../text/format.ts';
import { type Check, gap, pass, staleness } from '../check.ts';

function latestUpTo(times: Float64Array, limit: number): number | undefined {
  let latest = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < times.length; i++) if (times[i]! > latest && times[i]! <= limit) latest = times[i]!;
  return Number.isFinite(latest) ? latest : undefined;
}

export default {
  basis: 'record',
  wholeTrail: true,
  run(facts, options) {
    const { trail } = facts;
    const times = trail.numbers('ts');
    // One event from a wrong clock says nothing about today, unless there is no other.
    const newest = latestUpTo(times, facts.now + DAY_MS) ?? latestUpTo(times, Number.POSITIVE_INFINITY)!;
    const cited = { eventIds: [trail.id(times.lastIndexOf(newest))] };
    const stale = staleness('The newest event', newest, facts, options);
    return stale ? gap(stale, cited) : pass(`${plural(trail.size, 'event')}, the newest from ${dayOf(newest)}.`, cited);
  },
} satisfies Check;
