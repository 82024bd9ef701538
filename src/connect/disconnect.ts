// Takes out what kya put in. A file that only kya has changed gets its old bytes back; any other keeps the changes.
import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { asList } from '../event/json.ts';
import { fromShim, GATE_SERVER_KEY } from '../gate/entry.ts';
import { HOOK_MARK } from '../hosts/conventions.ts';
import type { Host } from '../hosts/host.ts';
import type { ConfigDocument } from './document.ts';
import { configPath, documentOf, readConfig } from './files.ts';
import type { Touched } from './homes.ts';
import { hooksIn } from './hooks.ts';
import { backUp, hashOf, remember, save, targetOf, touchedFiles } from './ledger.ts';
import { type Change, Outcome } from './outcome.ts';
import { isOwnServer, serversIn, setLaunch } from './servers.ts';
import type { Path } from './syntax/syntax.ts';

/** Edits `document` so that it has none of kya's parts. `original` says what was there before kya. */
function takeOut(host: Host, document: ConfigDocument, original: ConfigDocument): void {
  function remove(path: Path): void {
    document.remove(path);
    const above = path.slice(0, -1);
    const isEmpty = Object.keys(document.get(above) ?? {}).length === 0;
    if (above.length && isEmpty && original.get(above) === undefined) remove(above);
  }

  for (const server of serversIn(document, host.mcp)) {
    const { at, launchAt, name, launch } = server;
    const real = launch && fromShim(launch);
    if (real) {
      setLaunch(document, server, real);
      const args = [...launchAt, 'args'];
      if (real.args.length === 0 && original.get(args) === undefined) document.remove(args);
    } else if (name === GATE_SERVER_KEY || isOwnServer(server)) {
      if (original.get(at) === undefined) remove(at);
      else document.set(at, original.get(at));
    }
  }

  const hooks = hooksIn(document).filter(({ own }) => own);
  for (const { at } of hooks.reverse()) {
    const aloneInGroup = at.length === 5 && asList(document.get(at.slice(0, -1))).length === 1;
    remove(aloneInGroup ? at.slice(0, -2) : at);
  }
  // Hooks that the user has added since may rely on the keys that kya's needed.
  if (hooks.length === 0 || (document.get(['hooks']) && !original.get(['hooks']))) return;
  for (const [key, value] of Object.entries(host.hooks?.required ?? {})) {
    if (original.get([key]) === undefined && isDeepStrictEqual(document.get([key]), value)) document.remove([key]);
  }
}

/** The text with none of kya's parts. Of kya's own module nothing is left but `original`. */
function stripped(host: Host, path: string, text: string, original?: string): string | undefined {
  if (path.endsWith('.js')) return text.includes(HOOK_MARK) ? original : text;
  const document = documentOf(host, path, text);
  return document.changedBy(() => takeOut(host, document, documentOf(host, path, original))) ? document.text() : text;
}

/** The text that the file should have, or `undefined` if it should go. */
function withoutKya(host: Host, path: string, text: string, touched?: Touched): string | undefined {
  const backup = touched?.original && readConfig(touched.original);
  // The backup can hold an earlier install's entries, from another KYA_HOME or from synced dotfiles.
  const original = backup && stripped(host, path, backup);
  const created = touched && !touched.original;
  if (touched?.written === hashOf(text) && (created || original !== undefined)) return original;
  const rest = stripped(host, path, text, original);
  return created && rest !== text && /^[\s{}]*$/.test(rest ?? '') ? undefined : rest;
}

function restore(host: Host, path: string, touched: Touched | undefined, dryRun: boolean): Change | undefined {
  const before = readConfig(path);
  const after = before === undefined ? undefined : withoutKya(host, path, before, touched);
  let change: Change | undefined;
  if (before !== undefined && before !== after) {
    change = { path, action: after === undefined ? 'remove' : 'change', parts: [] };
    const target = targetOf(path);
    if (!dryRun) change.backup = after === undefined ? backUp(path, before) : save(path, before, after).backup;
    if (!dryRun && after === undefined) rmSync(target);
  }
  if (touched && !dryRun) remember(path, undefined);
  return change;
}

function removeEmptyFolders(folder: string, outermost: string): void {
  if (!folder.startsWith(outermost) || (existsSync(folder) && readdirSync(folder).length)) return;
  if (existsSync(folder)) rmdirSync(folder);
  removeEmptyFolders(dirname(folder), outermost);
}

/** With `project`, that project's files alone. Without, the user's and every other that kya has changed. */
export function disconnectHosts(hosts: readonly Host[], { project = '', dryRun = false }): Outcome[] {
  const touched = touchedFiles();
  const outcomes = hosts.map((host) => {
    const outcome = new Outcome(host);
    const usual = [host.mcp, host.hooks].flatMap((files) => (files && configPath(host, files, project)) ?? []);
    const changed = project ? [] : Object.keys(touched).filter((path) => touched[path]!.host === host.id);
    for (const path of new Set([...usual, ...changed]))
      outcome.attempt(() => restore(host, path, touched[path], dryRun));
    return outcome;
  });
  const removed = outcomes.flatMap(({ changes }) => changes).filter(({ action }) => action === 'remove' && !dryRun);
  const folders = removed.flatMap(({ path }) => touched[path]?.folder ?? []);
  for (const { path } of removed) for (const folder of folders) removeEmptyFolders(dirname(path), folder);
  return outcomes;
}
