import type { Decision } from '../event/decision.ts';
import type { Event } from '../event/event.ts';
import { oneLine, visible } from '../event/visible.ts';

/** A call that has no row has no `id`. */
interface Refused {
  decision: Decision;
  event: Partial<Pick<Event, 'id' | 'toolId'>>;
}

/** Why a call was stopped, on one line, for the agent: the rule, the reason and a safer way. */
export function refusal({ decision: { reasonCode, ruleId, reason, safer }, event }: Refused): string {
  const sentences = [
    `KYA denied ${event.toolId}: ${reasonCode}${ruleId ? ` (rule ${ruleId})` : ''}.`,
    reason,
    safer && `Safer: ${safer}`,
    // A grant would not supply the missing sandbox.
    reasonCode !== 'MISSING_SANDBOX_ID' &&
      event.id &&
      `If this is intended, ask the user to run "kya allow ${event.id}" in their own terminal.`,
  ];
  return visible(oneLine(sentences.filter(Boolean).join(' ')));
}
