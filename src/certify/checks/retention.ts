import { DAY_MS } from '../../event/time.ts';
import { erasuresFolder } from '../../prune/lists.ts';
import { plural } from '../../text/format.ts';
import { periodOf } from '../../trail/window.ts';
import { type Check, gap, insufficient, pass } from '../check.ts';

/** A young trail is no fault. One that was cut short is. */
export default {
  basis: 'record',
  wholeTrail: true,
  run({ trail, now, cutOffs }, { days = 184 }) {
    const due = now - days * DAY_MS;
    const oldest = Date.parse(periodOf(trail).from!);
    const eventIds = [trail.id(trail.numbers('ts').indexOf(oldest))];
    const span = `The record reaches back ${plural(Math.max(Math.floor((now - oldest) / DAY_MS), 0), 'day')}`;
    if (oldest <= due) return pass(`${span}.`, { eventIds });
    const cut = cutOffs()
      .sort()
      .findLast((before) => Date.parse(before) > due);
    return cut
      ? gap(`${span}: events before ${cut.slice(0, 10)} were erased.`, { eventIds, files: [erasuresFolder()] })
      : insufficient(`${span}, too short a time to show that it is kept for ${days}.`, { eventIds });
  },
} satisfies Check;
