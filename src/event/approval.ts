// How a held call's wait ended, as rows record it and as people read it.
import type { Event } from './event.ts';

export type Answer = 'approved' | 'rejected';

export interface Closing extends Pick<Event, 'decidedBy' | 'decidedVia'> {
  answer: Answer | 'expired';
}

const PLACES = {
  terminal: 'at a terminal',
  report: 'in the live report',
  script: 'from a command with no terminal',
} as const;

export const approvalFlag = (answer: Closing['answer']): string => `approval:${answer}`;

export function closingOf({ flags, decidedBy, decidedVia }: Pick<Event, 'flags' | 'decidedBy' | 'decidedVia'>) {
  const answer = (['rejected', 'approved', 'expired'] as const).find((one) => flags?.includes(approvalFlag(one)));
  return answer && { answer, decidedBy, decidedVia };
}

/** `approved in the live report by ada`. */
export function describeClosing({ answer, decidedBy, decidedVia }: Closing): string {
  if (answer === 'expired') return 'expired with no answer';
  return [answer, decidedVia && PLACES[decidedVia], decidedBy && `by ${decidedBy}`].filter(Boolean).join(' ');
}
