import { visible } from '../event/visible.ts';
import type { Ruling } from './recorder.ts';

/** Why a call was stopped, on one line, for the agent: the rule, the reason and a safer way. */
export function refusal({ decision: { reasonCode, ruleId, reason, safer }, event }: Ruling): string {
  const sentences = [
    `KYA denied ${event.toolId}: ${reasonCode}${ruleId ? ` (rule ${ruleId})` : ''}.`,
    reason,
    safer && `Safer: ${safer}`,
    // A grant would not supply the missing sandbox.
    reasonCode !== 'MISSING_SANDBOX_ID' &&
      `If this is intended, ask the user to run "kya allow ${event.id}" in their own terminal.`,
  ];
  return visible(sentences.filter(Boolean).join(' ').replace(/\s+/g, ' '));
}
