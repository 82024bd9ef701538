// An approval ticket as its card in the live report shows it.
import type { PublicTicket } from '../../approvals/describe.ts';
import { type Closing, describeClosing } from '../../event/approval.ts';
import type { Zone } from '../../event/zone.ts';
import { clock } from './dates.ts';
import { labelOf } from './dimensions.ts';

const RESULTS = {
  approved: { word: 'approved', label: 'Approved' },
  rejected: { word: 'rejected', label: 'Rejected' },
  expired: { word: 'idle', label: 'Expired' },
};

/** `Approved in the live report by ada`. */
export const closingSentence = (closing: Closing): string =>
  describeClosing(closing).replace(/^./, (first) => first.toUpperCase());

/** Whether the call has run, and what it still takes. */
function progressOf({ status, caller, answer, decidedBy, decidedVia, expiresAt }: PublicTicket, zone: Zone): string {
  const end = clock(expiresAt, zone);
  if (answer === 'expired') return 'Nobody answered in time, so the call did not run.';
  if (!answer) {
    if (caller === 'waiting') return `The caller is waiting, and gives up at ${end}.`;
    return `${caller === 'gone' ? 'The caller has stopped waiting, and' : 'The caller'} must repeat the call once it is approved. Expires at ${end}.`;
  }
  const decided = `${closingSentence({ answer, decidedBy, decidedVia })}.`;
  if (answer === 'rejected') return `${decided} The call did not run.`;
  if (status === 'used') return `${decided} The call went ahead.`;
  if (status === 'expired') return `${decided} It was not repeated in time, so it did not run.`;
  return caller === 'waiting' ? decided : `${decided} Nothing has run yet: repeat the call by ${end}.`;
}

export const ticketCard = (ticket: PublicTicket, zone: Zone) => ({
  ...ticket,
  name: labelOf('tool', ticket.toolId ?? ''),
  place: ticket.folder ?? ticket.project,
  progress: progressOf(ticket, zone),
  result: ticket.answer && RESULTS[ticket.answer],
});
