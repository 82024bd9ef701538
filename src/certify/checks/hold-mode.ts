import { type Check, gap, pass } from '../check.ts';

/** The mode comes from the resolver that the hook and the gate use. */
export default {
  basis: 'setup',
  run({ policy }) {
    const { mode, from, holds } = policy();
    const summary = `The gate mode is ${mode}, ${from === 'default' ? 'by default' : `set by the ${from}`}.`;
    if (!holds) return gap(summary);
    return pass(mode === 'hold' ? summary : `${summary} Calls are still held, as the config asks.`);
  },
} satisfies Check;
