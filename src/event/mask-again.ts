// Masks a row that an earlier kya, or another machine's, wrote with less knowledge of secrets.
import type { Event } from './event.ts';
import { MASKING_VERSION } from './event.ts';
import { redact } from './redact.ts';

/** The fields that quote a call or its result. */
const QUOTING_FIELDS = ['summary', 'preview', 'error'] as const;

/** More than any row that kya writes has in one field. */
export const LONGEST_TEXT = 2000;

/** The row itself if today's masking has nothing to add, or else a masked copy. */
export function maskedAgain(row: Event): Event {
  if ((row.masking ?? 0) >= MASKING_VERSION) return row;
  let masked = row;
  for (const field of QUOTING_FIELDS) {
    const text = row[field];
    const safe = text && redact(text, LONGEST_TEXT);
    if (safe !== text && /\[(?:secret|pii):/.test(safe ?? '')) masked = { ...masked, [field]: safe };
  }
  return masked;
}
