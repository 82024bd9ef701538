import { UserError } from '../../errors.ts';
import { redactLine } from '../../event/redact.ts';
import { zoneOf } from '../../event/zone.ts';
import { savedPages } from '../../prune/derived.ts';
import { eraseAgain, finishErasures } from '../../prune/journal.ts';
import { erase, planErasure, planMasking } from '../../prune/prune.ts';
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
    secrets: { help: 'Erase only the secrets that older rows hold unmasked; their events stay' },
    again: { help: 'Repeat every earlier erasure, after a restore of the trail' },
    reason: { value: 'text', help: 'Why, for the signed list' },
    dryRun: { help: 'Only count what would be erased' },
    ...KEY_OPTION,
    ...JSON_OPTION,
  },
  examples: ['kya prune --before 2026-06-01 --dry-run', 'kya prune --session 7d1c09 --reason "Erasure request 41"'],
  async run(_, flags) {
    const { session, secrets, again, dryRun } = flags;
    const zone = zoneOf(flags.tz);
    const before = flags.before === undefined ? undefined : parseInstant(flags.before, '--before', zone);
    const choices = [before !== undefined || session !== undefined, secrets, again].filter(Boolean);
    if (session === '' || choices.length !== 1) {
      throw new UserError(
        'Say what to erase.',
        'Give --before DATE, --session ID or both; or else --secrets or --again.',
      );
    }
    if (again && dryRun)
      throw new UserError('--again has no dry run.', 'kya verify FILE --trail counts the rows that are back.');
    if (finishErasures() > 0) warn('Finished an earlier prune first.');
    if (again) {
      const lists = eraseAgain();
      return flags.json ? printJson({ lists }) : print(`Carried out ${plural(lists.length, 'erasure list')} again.`);
    }
    if (!dryRun) endLastLine();
    const snapshot = await readSnapshot();
    const plan = secrets ? planMasking(snapshot) : planErasure(snapshot, { before, session });
    const note = {
      // A cut within one session says nothing about how long the trail is kept.
      before: before === undefined || session ? undefined : new Date(before).toISOString(),
      reason: flags.reason ? redactLine(flags.reason, 500) : secrets ? 'Replaced by masked copies' : undefined,
    };
    const { signed, unsigned } = plan.size ? savedPages() : { signed: [], unsigned: [] };
    const reach = Math.min(before ?? Number.POSITIVE_INFINITY, Date.now());
    const lists = dryRun || plan.size === 0 ? [] : erase(plan, snapshot.tree, announcedKey(flags.key), note, reach);

    const left = snapshot.table.badLines - plan.torn;
    if (left) warn(`Left ${plural(left, 'unreadable line')} of the trail that could not be tied to these events.`);
    for (const page of signed)
      warn(`Kept the signed ${page}, which may quote these events. Delete it if they must go.`);
    const { events, size: rows, torn } = plan;
    const amount = `${plural(events, 'event')} (${plural(rows, 'row')}${torn ? `, ${torn} torn` : ''})`;
    const cut = before === undefined ? '' : ` from before ${timeIn(before, zone)}`;
    const erased = `${secrets ? 'the secrets of ' : ''}${amount}${cut}, with the cache${unsigned.map((page) => `\n  and ${page}`).join('')}`;
    const receipts = { deleted: unsigned, kept: signed };
    if (flags.json) printJson({ events, rows, torn, dryRun, lists, receipts });
    else if (rows === 0)
      print(`No ${secrets ? 'row holds an unmasked secret' : 'event matches'}, so nothing was erased.`);
    else if (dryRun) print(`Would erase ${erased}`);
    else {
      print(`Erased ${erased}\nSigned list:\n  ${lists.join('\n  ')}`);
      print("Exports, pages saved elsewhere and the hosts' own transcripts are unchanged.");
    }
  },
});
