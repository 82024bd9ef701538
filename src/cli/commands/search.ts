import { clip } from '../../event/visible.ts';
import { type Zone, zoneOf } from '../../event/zone.ts';
import { installedModel } from '../../search/semantic/runtime.ts';
import { count, inlineScript, period, plural } from '../../text/format.ts';
import { BRIEF_STATUS, statusOf } from '../../trail/status.ts';
import type { ShownEvent } from '../../trail/table.ts';
import { periodOf } from '../../trail/window.ts';
import { defineCommand, JSON_OPTION, wholeNumber } from '../command.ts';
import { columns, print, printJson, warn } from '../output.ts';
import { runQuery } from '../query.ts';
import { openWindow, WINDOW_OPTIONS } from '../window.ts';

const SHOWN = 90;

/** The stretch of a call with the first word that was asked for, or else with the first part that a rule matched. */
function snippet({ summary, error, ruleId }: ShownEvent, asked: string[]): string {
  const text = summary ?? error ?? '';
  const [found] = asked.map((word) => text.toLowerCase().indexOf(word)).filter((at) => at >= 0);
  const start =
    found === undefined ? text.indexOf('…\n…') + 3 : found > SHOWN - 30 ? text.indexOf(' ', found - 30) + 1 : 0;
  const shown = start > 3 ? `…${text.slice(Math.min(start, found ?? start))}` : text;
  return `${ruleId ? `[${ruleId}] ` : ''}${clip(inlineScript(shown), SHOWN)}`;
}

const cells = (event: ShownEvent, asked: string[], zone: Zone) => [
  zone.spell(event.ts).slice(0, -3).replace('T', ' '),
  event.id,
  clip(event.project ?? '', 18),
  statusOf(event) === 'allowed' ? '' : BRIEF_STATUS[statusOf(event)],
  clip(event.toolId ?? event.model ?? event.kind, 30),
  snippet(event, asked),
];

export default defineCommand({
  usage: '<...query>',
  options: { limit: { value: 'n', help: 'How many results to show (default: 20)' }, ...WINDOW_OPTIONS, ...JSON_OPTION },
  examples: [
    'kya search dangerous',
    'kya search failed stripe transfers --days 7',
    `kya search 'tool:Bash project:shop "git push" -outcome:ok'`,
  ],
  async run(words, flags) {
    const limit = wholeNumber('--limit', flags.limit ?? '20');
    const zone = zoneOf(flags.tz);
    const table = await openWindow(flags);
    if (table.size === 0 && !flags.json)
      return print("There are no events to search. kya import brings in your agents' history.");
    const { events, partial, semantic } = await runQuery(table, words.join(' '));
    const results = Array.from(events.subarray(0, limit), (event) => table.event(event));
    const asked = (
      words
        .join(' ')
        .toLowerCase()
        .match(/"[^"]+"|\S+/g) ?? []
    ).map((word) => word.replaceAll('"', ''));
    const dates = periodOf(table);
    if (flags.json) printJson({ total: events.length, results, partial, semantic, period: dates });
    else {
      if (results.length) print(`${columns(results.map((event) => cells(event, asked, zone)))}\n`);
      const found = `${results.length < events.length ? `${count(results.length)} of ` : ''}${plural(events.length, 'match', 'matches')}`;
      print(`${found}${partial ? ' for some of the words' : ''} in ${period(dates, zone)}.`);
    }
    if (!installedModel()) warn('This searched by words. kya semantic install adds search by meaning.');
  },
});
