// What waits to be sent: a folder for each outlet and a file for each decision, removed once it has arrived.

import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { ensureFolder, kyaPath } from '../config/home.ts';
import { namesIn } from '../config/read.ts';
import { asObject, isObject } from '../event/json.ts';
import type { Ruling } from '../record/recorder.ts';
import type { Outlet } from './outlets.ts';

/** Its event is the trail's row, and so holds only masked text. */
export type Entry = Pick<Ruling, 'event' | 'effect' | 'judgeMs'>;

export const outboxPath = ({ key }: Outlet, ...name: string[]): string => kyaPath('outbox', key, ...name);

export function enqueue(outlet: Outlet, entry: Entry): void {
  const { ts, id, argsHash = '' } = entry.event;
  // Two hooks that see one call in the same second write the same file.
  const path = outboxPath(outlet, `${ts.slice(0, 19).replaceAll(':', '')}-${id}-${argsHash}.entry`);
  const draft = `${path}.${process.pid}`;
  ensureFolder(outboxPath(outlet));
  writeFileSync(draft, JSON.stringify(entry), { mode: 0o600 });
  renameSync(draft, path);
}

/** The names of the entries, oldest first. */
export const waiting = (outlet: Outlet): string[] =>
  namesIn(outboxPath(outlet)).filter((name) => name.endsWith('.entry'));

/** A file that a power cut left empty is left out. */
export const readEntries = (outlet: Outlet, names: string[]): Entry[] =>
  names
    .map((name): Partial<Entry> => asObject(readFileSync(outboxPath(outlet, name), 'utf8')))
    .filter((entry): entry is Entry => isObject(entry.event))
    .sort((a, b) => Date.parse(a.event.ts) - Date.parse(b.event.ts));

export function removeEntries(outlet: Outlet, names: string[]): void {
  for (const name of names) rmSync(outboxPath(outlet, name), { force: true });
}

/** Removes the copies of erased events, from every outlet's queue. */
export function dropErased(isErased: (id: string) => boolean): void {
  const paths = existsSync(kyaPath('outbox')) ? readdirSync(kyaPath('outbox'), { recursive: true }).map(String) : [];
  for (const path of paths) {
    const id = /-([\da-f]{16})-[\da-f]*\.entry/.exec(path)?.[1];
    if (id && isErased(id)) rmSync(kyaPath('outbox', path), { force: true });
  }
}
