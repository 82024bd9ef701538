// Makes a row that another kya wrote fit to store.
import type { Event } from './event.ts';
import { eventId } from './ids.ts';
import { LONGEST_TEXT } from './mask-again.ts';
import { redact, redactLine, redactName } from './redact.ts';
import schema from './schema.ts';

/** A row from another kya, with unknown keys dropped and its text masked again. A sound row comes back as it was. */
export function remask(event: Event): Event {
  const safe = (field: string, value: unknown): unknown => {
    if (typeof value !== 'string') return Array.isArray(value) ? value.map((item) => safe(field, item)) : value;
    if (field === 'flags' && /^[a-z:-]{1,40}$/.test(value)) return value;
    if (field === 'ts') return new Date(value).toISOString();
    if (field === 'id' || field === 'parentId') return /^[\da-f]{16}$/.test(value) ? value : eventId([value]);
    if (field === 'log') return /^[\da-f]{6}$/.test(value) ? value : undefined;
    if (field.endsWith('Hash')) return /^[\da-f]{13}$/.test(value) ? value : undefined;
    if (field === 'summary' || field === 'preview' || field === 'error') return redact(value, LONGEST_TEXT);
    return (field === 'files' || field === 'hosts' ? redactLine : redactName)(value, LONGEST_TEXT);
  };
  const { readAt, log, asOf, modified, ...said } = event;
  const known = Object.entries({ ...said, readAt, log, asOf, modified }).filter(
    ([field, value]) => value !== undefined && Object.hasOwn(schema.properties, field),
  );
  return Object.fromEntries(known.map(([field, value]) => [field, safe(field, value)])) as Event;
}
