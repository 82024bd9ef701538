import { plural } from '../src/text/format.ts';
import { atLeast } from '../src/trail/masks.ts';
import { defineDetector } from './detector.ts';
import { causeFrom } from './support/causes.ts';
import { sequences } from './support/group.ts';
import { eventsIn } from './support/select.ts';
import { IMPORTED } from './support/steps.ts';

export default defineDetector({
  id: 'tampered-chain',
  description: "An imported log's own hash chain did not hold. For kya's own trail, use `kya verify --trail`.",
  subject: ['source'],
  thresholds: {},

  detect(table) {
    const verified = table.numbers('chainVerified');
    const broken = eventsIn(atLeast(verified, 0)).filter((event) => !verified[event]);
    return sequences(table, broken, 'source').map((rows) => ({
      cause: causeFrom(table, rows[0]!, 'tampered-chain', 'source'),
      severity: 'critical',
      events: rows,
      detail: `${plural(rows.length, 'row')} came from a log whose hash chain is broken.`,
    }));
  },

  advice: {
    title: 'An imported audit log was altered',
    likelyCause: 'A row was edited, removed or reordered after it was written, or two writers shared one file.',
    changes: [
      'Keep the file as it is, and compare it with a backup. Do not repair the chain.',
      'Find out who could write to it, and do not rely on these rows as evidence.',
      'Send the log to storage that the agent cannot write to.',
    ],
  },

  finds: { 'a row of a broken chain': [{ ...IMPORTED, source: 'agt', chainVerified: false }] },
  leaves: {
    'an intact chain': [{ ...IMPORTED, source: 'agt', chainVerified: true }],
    'a log with no chain': [IMPORTED],
  },
});
