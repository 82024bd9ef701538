import { zoneOf } from '../../event/zone.ts';
import { filterEvents } from '../../report/view/filter.ts';
import { graphOf } from '../../report/view/graph.ts';
import { period, plural } from '../../text/format.ts';
import { narrow, periodOf } from '../../trail/window.ts';
import { defineCommand, JSON_OPTION } from '../command.ts';
import { print, printJson } from '../output.ts';
import { deliverPage, PAGE_OPTIONS, scopeOf } from '../page.ts';
import { openWindow, WINDOW_OPTIONS } from '../window.ts';

export default defineCommand({
  options: { ...PAGE_OPTIONS, ...WINDOW_OPTIONS, ...JSON_OPTION },
  examples: ['kya map --open', 'kya map --days 7 --project api --out map.html', 'kya map --json'],
  async run(_args, flags) {
    const trail = await openWindow({});
    const table = narrow(trail, flags);
    const calls = filterEvents(table, { kind: 'tool' });
    let path: string | undefined;
    if (flags.out !== undefined || flags.open || !flags.json) {
      const { receiptPage } = await import('../../report/receipt.ts');
      const page = receiptPage(table, { trail, scope: scopeOf(flags), tz: flags.tz, home: 'map' });
      path = await deliverPage('map', page, flags);
    }
    if (flags.json) return printJson({ period: periodOf(table), ...graphOf(table, calls), path });
    print(`${plural(calls.length, 'tool call')}, ${period(periodOf(table), zoneOf(flags.tz))}.\nWrote ${path}`);
  },
});
