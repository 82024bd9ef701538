// The hooks in a config, whatever the host's nesting.
import { isObject, type Json } from '../event/json.ts';
import { HOOK_MARK } from '../hosts/conventions.ts';
import type { ConfigDocument } from './document.ts';
import type { Path } from './syntax/syntax.ts';

/** Also matches a hook that the user wrote by hand. */
const RUNS_KYA = /(?<![\w-])kya(?:\.cjs|\.cmd)?['"]? hook\b/;

/** A comment, or a command that only prints. */
const MENTION = /(?:^|\s)#.*|\b(?:echo|printf) [^;&|\n]*/g;

export interface HookEntry {
  /** Where the handler is in its document. */
  at: Path;
  handler: Json;
  event: string;
  command: string;
  /** kya wrote it, so kya may change or remove it. */
  own: boolean;
}

/** Every handler that has a command, whoever wrote it. */
export function handlersIn(value: unknown, at: Path = ['hooks']): HookEntry[] {
  if (Array.isArray(value)) return value.flatMap((item, i) => handlersIn(item, [...at, i]));
  if (!isObject(value)) return [];
  const command = (process.platform === 'win32' ? value.powershell : undefined) ?? value.bash ?? value.command;
  if (typeof command !== 'string')
    return Object.entries(value).flatMap(([key, item]) => handlersIn(item, [...at, key]));
  return [
    { at, handler: value, event: String(value.event ?? at[1]), command, own: command.includes(` ${HOOK_MARK} `) },
  ];
}

/** Those that run kya. */
export const hooksIn = (document: ConfigDocument): HookEntry[] =>
  handlersIn(document.get(['hooks'])).filter(({ own, command }) => own || RUNS_KYA.test(command.replace(MENTION, '')));
