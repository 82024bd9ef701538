import type { ToolCall } from '../../event/action.ts';
import type { Decision } from '../../event/decision.ts';
import type { Command, Connection, Effects, FileAccess } from '../effects.ts';
import type { Switch } from '../settings.ts';

/**
 * A shell command or a tool call, made in `/home/dev/work/app` by the user `dev`.
 * `<aws-key>` and the like stand for a credential of that kind.
 */
export type Example = string | ToolCall;

/** A rule matches when any of its tests does. */
export interface Rule {
  id: string;
  /** What is wrong and what to do instead, for the agent and the user. */
  reason: string;
  safer: string;
  reasonCode?: string;
  /** Its tests and its documentation. */
  match: Example[];
  pass: Example[];

  /** The programs that `command` is asked about, separated by spaces. */
  programs?: string;
  command?(command: Command, effects: Effects): boolean;
  /** A file that is written, deleted, moved or given other permissions. */
  change?(file: FileAccess, effects: Effects): boolean;
  /** A file that is shown, copied or uploaded. */
  exposure?(file: FileAccess, effects: Effects): boolean;
  connection?(connection: Connection): boolean;
  query?(sql: string): boolean;
  call?(effects: Effects): boolean;
}

export interface Family {
  title: string;
  /** The key in the user's config that turns the family off. */
  setting?: Switch;
  /** Its rules ask for a review instead of denying. */
  reviews?: true;
  /** A quick test that spares its rules most files. It must pass every file that one of them would match. */
  concerns?(file: FileAccess): boolean;
  rules: Rule[];
}

export const verdictOf = (rule: Rule, family: Family): Pick<Decision, 'verdict' | 'reasonCode'> =>
  family.reviews
    ? { verdict: 'REQUIRE_APPROVE', reasonCode: 'RISKY_COMMAND' }
    : { verdict: 'DENY', reasonCode: rule.reasonCode ?? 'NEVER_EVENT' };

/** The last few commands that the same call runs before this one. */
export function commandsBefore(command: Command, { commands }: Effects): Command[] {
  return commands.slice(Math.max(command.index - 32, 0), command.index);
}

export const isWrite = ({ op }: FileAccess): boolean => op === 'write' || op === 'edit';
export const isExposure = ({ op }: FileAccess): boolean => op === 'read' || op === 'send';
export const isChange = (file: FileAccess): boolean => file.op !== 'use' && !isExposure(file);
