import { dayOf } from '../../event/time.ts';
import { type Check, gap, insufficient, pass, staleness } from '../check.ts';

export default {
  basis: 'setup',
  run(facts, options) {
    if (facts.trail.size === 0) return insufficient('The record is empty, so there is nothing to report.');
    const [newest] = facts.receipts().sort((a, b) => b.time - a.time);
    if (!newest) return insufficient('No receipt is saved in this home. One written elsewhere with --out is not seen.');
    const cited = { files: [newest.path] };
    const stale = staleness('The last receipt', newest.time, facts, options);
    return stale ? gap(stale, cited) : pass(`A receipt was made on ${dayOf(newest.time)}.`, cited);
  },
} satisfies Check;
