// The flags that narrow the trail, shared by every command that reads it.
import { plural } from '../text/format.ts';
import { openTable } from '../trail/open.ts';
import type { Table } from '../trail/table.ts';
import { narrow, type Window } from '../trail/window.ts';
import { warn } from './output.ts';

export const TZ_OPTION = {
  tz: { value: 'zone', help: "The time zone of dates and times, such as Europe/Berlin (default: this machine's)" },
} as const;

export const WINDOW_OPTIONS = {
  days: { value: 'n', help: 'Only the last N days' },
  since: { value: 'date', help: 'Only from this date or time' },
  until: { value: 'date', help: 'Only up to and including this date or time' },
  project: { value: 'name', help: 'Only this project' },
  session: { value: 'id', help: 'Only this session' },
  ...TZ_OPTION,
} as const;

export async function openWindow(window: Window): Promise<Table> {
  const table = await openTable();
  if (table.badLines) warn(`Left out ${plural(table.badLines, 'line')} of the trail that could not be read as rows.`);
  const narrowed = narrow(table, window);
  if (table.size && !narrowed.size)
    warn(`None of the trail's ${plural(table.size, 'event')} is in this window. Check the dates and names.`);
  return narrowed;
}
