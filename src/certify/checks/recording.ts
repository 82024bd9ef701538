import { DAY_MS, dayOf } from '../../event/time.ts';
import { plural } from '../../text/format.ts';
import { type Check, gap, pass, staleness } from '../check.ts';

export default {
  basis: 'record',
  wholeTrail: true,
  run(facts, options) {
    const { trail } = facts;
    const times = trail.numbers('ts');
    // One event from a wrong clock says nothing about today, unless there is no other.
    const past = times.filter((time) => time - facts.now <= DAY_MS);
    const newest = (past.length ? past : times).reduce((a, b) => Math.max(a, b));
    const cited = { eventIds: [trail.id(times.lastIndexOf(newest))] };
    const stale = staleness('The newest event', newest, facts, options);
    return stale ? gap(stale, cited) : pass(`${plural(trail.size, 'event')}, the newest from ${dayOf(newest)}.`, cited);
  },
} satisfies Check;
