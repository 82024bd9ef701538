// The one resolver of the gate mode: flags, then the environment, then config, then observe.
import { isOn } from '../config/env.ts';
import { MODES, type Mode } from '../event/event.ts';
import { asText, type Json } from '../event/json.ts';

export interface ModeFlags {
  hold?: boolean;
  offline?: boolean;
}

export interface ResolvedMode {
  mode: Mode;
  from: 'flag' | 'environment' | 'config' | 'default';
  /** A call that needs approval waits for a person. */
  holds: boolean;
}

/** Only text counts. `String` can throw on what a cloned project's config holds, and the hook would then fail open. */
const modeIn = ({ gateMode = 'observe' }: Json) => asText(gateMode)?.trim().toLowerCase() ?? '';

export const modeProblems = (configs: readonly Json[]): string[] =>
  configs.every((config) => (MODES as readonly string[]).includes(modeIn(config)))
    ? []
    : [`config.json: "gateMode" must be one of ${MODES.join(', ')}.`];

/** Within one level hold wins, so a project's config can turn it on but never off. */
export function resolveMode(flags: ModeFlags, configs: readonly Json[]): ResolvedMode {
  const configured = (mode: Mode) => configs.some((config) => modeIn(config) === mode);
  const levels = [
    ['flag', flags.hold, flags.offline],
    ['environment', isOn('KYA_HOLD'), isOn('KYA_OFFLINE')],
    ['config', configured('hold'), configured('offline')],
  ] as const;
  for (const [from, hold, offline] of levels) {
    if (hold) return { mode: 'hold', from, holds: true };
    // People set KYA_OFFLINE once, to keep kya off the network, and approvals need none. It lifts no hold.
    if (offline) return { mode: 'offline', from, holds: from === 'environment' && configured('hold') };
  }
  return { mode: 'observe', from: 'default', holds: false };
}
