import { UserError } from '../../errors.ts';
import { redactLine } from '../../event/redact.ts';
import { zoneOf } from '../../event/zone.ts';
import { savedPages } from '../../prune/derived.ts';
import { finishErasures } from '../../prune/journal.ts';
import { erase, planErasure } from '../../prune/prune.ts';
import { endLastLine } from '../../prune/torn.ts';
import { readSnapshot } from '../../seal/snapshot.ts';
import { plural, timeIn } from '../../text/format.ts';
import { parseInstant } from '../../trail/window.ts';
import { defineCommand, JSON_OPTION } from '../command.ts';
import { announcedKey, KEY_OPTION } from '../key.ts';
import { print, printJson, warn } from '../output.ts';
import { TZ_OPTION } from '../window.ts';

export default defineCommand({
  options: {
    before: { value: 'date', help: 'Erase events that began before this date or time' },
    ...TZ_OPTION,
    session: { value: 'id', help: "Erase this session's events" },
    reason: { value: 'text', help: 'Why, for the signed list' },
    dryRun: { help: 'Only count what would be erased' },
    ...KEY_OPTION,
    ...JSON_OPTION,
  },
  examples: ['kya prune --before 2026-06-01 --dry-run', 'kya prune --session 7d1c09 --reason "Erasure request 41"'],
  async run(_, flags) {
    const { session, dryRun } = flags;
    const zone = zoneOf(flags.tz);
    const before = flags.before === undefined ? undefined : parseInstant(flags.before, '--before', zone);
    if (session === '' || (before === undefined && session === undefined)) {
      throw new UserError('Say what to erase.', 'Give --before DATE, --session ID or both.');
    }
    if (finishErasures() > 0) warn('Finished an earlier prune first.');
    if (!dryRun) endLastLine();
    const snapshot = await readSnapshot();
    const plan = planErasure(snapshot, { before, session });
    const note = {
      // A cut within one session says nothing about how long the trail is kept.
      before: before === undefined || session ? undefined : new Date(before).toISOString(),
      reason: flags.reason && redactLine(flags.reason, 500),
    };
    const { signed, unsigned } = plan.rows.length ? savedPages() : { signed: [], unsigned: [] };
    const lists =
      dryRun || plan.rows.length === 0 ? [] : erase(plan.rows, snapshot.tree, announcedKey(flags.key), note);

    const left = snapshot.table.badLines - plan.torn;
    if (left) warn(`Left ${plural(left, 'unreadable line')} of the trail that could not be tied to these events.`);
    for (const page of signed)
      warn(`Kept the signed ${page}, which may quote these events. Delete it if they must go.`);
    const { events, rows, torn } = plan;
    const amount = `${plural(events, 'event')} (${plural(rows.length, 'row')}${torn ? `, ${torn} torn` : ''})`;
    const cut = before === undefined ? '' : ` from before ${timeIn(before, zone)}`;
    const erased = `${amount}${cut}, with the cache${unsigned.map((page) => `\n  and ${page}`).join('')}`;
    const receipts = { deleted: unsigned, kept: signed };
    if (flags.json) printJson({ events, rows: rows.length, torn, dryRun, lists, receipts });
    else if (rows.length === 0) print('No event matches, so nothing was erased.');
    else if (dryRun) print(`Would erase ${erased}`);
    else {
      print(`Erased ${erased}\nSigned list:\n  ${lists.join('\n  ')}`);
      print("Exports, pages saved elsewhere and the hosts' own transcripts are unchanged.");
    }
  },
});
