// What else under `~/.kya` quotes the trail, with the drafts that a killed writer leaves beside it.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { listTickets } from '../approvals/tickets.ts';
import { kyaPath } from '../config/home.ts';
import { readText } from '../config/read.ts';
import { under } from '../discover/paths.ts';
import { unwrapJson } from '../event/json.ts';
import { verifySigned } from '../evidence/verify.ts';
import { dropErased } from '../notify/outbox.ts';
import { purgeCache } from '../trail/cache.ts';

const BUNDLE = '.bundle.json';

const own = (pattern: string) => under(kyaPath(), pattern);

function isSigned(page: string): boolean {
  if (!existsSync(page + BUNDLE)) return false;
  const readCovered = (name: string) => (name === basename(page) ? readFileSync(page) : undefined);
  return verifySigned(unwrapJson(readText(page + BUNDLE)), { pinned: [], readCovered }).ok;
}

/** A signed page is evidence that nobody can make again, so only its owner deletes it. A bundle quotes no row. */
export function savedPages(): { signed: string[]; unsigned: string[] } {
  const pages = own('receipts/*').filter((path) => !path.endsWith(BUNDLE));
  const signed = pages.filter(isSigned);
  return { signed, unsigned: pages.filter((page) => !signed.includes(page)) };
}

function remove(patterns: string[], paths: string[] = []): void {
  for (const path of [...patterns.flatMap(own), ...paths]) rmSync(path, { recursive: true, force: true });
}

/** A ticket or an unsent alert holds its call's row, and goes only with that row: the others are still wanted. */
export function purgeCopiesOf(erasedIds: ReadonlySet<string>): void {
  dropErased((id) => erasedIds.has(id));
  remove(listTickets().flatMap(({ id, event }) => (erasedIds.has(event.id) ? `approvals/${id}.*` : [])));
}

/** All that may quote any row. */
export function purgeDerived(): void {
  purgeCache();
  remove(['investigate-last.json*', 'approvals/*.ticket.json.*'], savedPages().unsigned);
}
