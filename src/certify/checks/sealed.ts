import { checkpointPath } from '../../seal/checkpoint.ts';
import { plural } from '../../text/format.ts';
import { type Check, gap, insufficient, pass, staleness } from '../check.ts';

/** `sha256:` and sixteen digits. */
const SHORT_KEY = 23;

/** Its basis is the set-up, so that a trail emptied after it was sealed is a gap and not merely an empty record. */
export default {
  basis: 'setup',
  run(facts, options) {
    const seal = facts.seal();
    const files = [checkpointPath()];
    const [problem] = seal?.problems ?? [];
    if (problem) return gap(problem.message, { files, causes: [problem.code] });
    if (facts.trail.size === 0) return insufficient('The record is empty.');
    if (!seal?.signedAt || seal.rows === 0) return gap('No row of the trail has been sealed.');
    const stale = staleness('The last checkpoint', seal.signedAt, facts, options);
    if (stale) return gap(stale, { files });
    const sealed = `${plural(seal.rows, 'row')} sealed on ${seal.signedAt.slice(0, 10)} by the key ${seal.signer?.slice(0, SHORT_KEY)}`;
    const state = 'unchanged, but for any that this key erased, at the last run of kya certify or kya seal';
    return pass(`${sealed}, and ${state}.`, { files });
  },
} satisfies Check;
