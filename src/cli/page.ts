// What the commands that write a page share.

import { resolve } from 'node:path';
import { kyaPath } from '../config/home.ts';
import { saveFile } from '../config/save.ts';
import { zoneOf } from '../event/zone.ts';
import { openInBrowser } from '../report/open.ts';
import type { Window } from '../trail/window.ts';
import { warn } from './output.ts';

export const PAGE_OPTIONS = {
  out: { value: 'file', help: 'Write the page here instead of under ~/.kya/receipts' },
  open: { help: 'Open the page in a browser' },
} as const;

/** The flags that narrowed the page, in words. */
export function scopeOf({ days, since, until, project, session, tz, q }: Window & { q?: string }): string[] {
  // The page may be read in another zone than these dates were given in.
  const zoned = (time?: string) =>
    time && !/Z$|:\d\d(?:\.\d+)?[+-]/i.test(time) ? `${time} (${zoneOf(tz).name})` : time;
  const parts = {
    'Last days': days,
    Since: zoned(since),
    Until: zoned(until),
    Project: project,
    Session: session,
    Matching: q,
  };
  return Object.entries(parts)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) =>
      name === 'Last days' ? `Last ${value} ${value === '1' ? 'day' : 'days'}` : `${name} ${value}`,
    );
}

/** Gives the page's path. */
export async function deliverPage(
  name: string,
  page: AsyncIterable<string> | string,
  { out, open }: { out?: string; open: boolean },
): Promise<string> {
  const path = out === undefined ? kyaPath('receipts', `${name}.html`) : resolve(out);
  await saveFile(path, page);
  if (open && !(await openInBrowser(path))) warn('There is no browser to open here. Open the file yourself.');
  return path;
}
