// A grant lets one exact call through once. It is a folder, so that creating a file in it claims it atomically.
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensureFolder, kyaPath } from '../config/home.ts';
import type { Event } from '../event/event.ts';
import { eventId } from '../event/ids.ts';

export const GRANT_MINUTES = 15;

/** What makes two calls the same one. The target is in it because one command means other things in other folders. */
export type ExactCall = Pick<Event, 'argsHash' | 'targetHash' | 'ruleId' | 'folder' | 'repository' | 'project'>;

const grantPath = ({ argsHash = '', targetHash = '', ruleId = '', folder, repository, project }: ExactCall) =>
  kyaPath('allow', eventId([argsHash, targetHash, ruleId, folder ?? repository ?? project ?? '']));

export function grantOnce(call: ExactCall): void {
  rmSync(grantPath(call), { recursive: true, force: true });
  ensureFolder(grantPath(call));
}

function isFirstToWrite(path: string, text: string): boolean {
  try {
    writeFileSync(path, text, { flag: 'wx', mode: 0o600 });
    return true;
  } catch {
    return false;
  }
}

/**
 * Uses up the call's grant, if it has one. One call can meet several checkpoints (a host may run another host's hook
 * beside its own, and an MCP call goes on to the gate, which sees no call id), and passes each of them once.
 */
export function claimGrant(event: Event, checkpoint: string): boolean {
  const grant = grantPath(event);
  const granted = statSync(grant, { throwIfNoEntry: false });
  if (!granted || Date.now() - granted.mtimeMs > GRANT_MINUTES * 60_000) return false;
  const owner = join(grant, 'call');
  const isOwner =
    isFirstToWrite(owner, event.id) || event.source === 'gate' || readFileSync(owner, 'utf8') === event.id;
  return isOwner && isFirstToWrite(join(grant, `at-${checkpoint}`), '');
}
