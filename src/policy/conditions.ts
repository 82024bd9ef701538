// The conditions of project rules and of `guardAllow`, tested against one effect at a time.
import { commandMatcher } from './command-pattern.ts';
import type { Command, Effects, FileAccess } from './effects.ts';
import { fitsPath, type Place } from './paths.ts';
import { isChange } from './rules/rule.ts';
import type { Conditions } from './settings.ts';
import { fits } from './wildcard.ts';

/** The part of a call that a rule is about. */
export interface Subject {
  command?: Command;
  file?: FileAccess;
  host?: string;
  /** One statement of a query. */
  statement?: string;
}

export const subjectsOf = ({ commands, files, connections, contacts }: Effects): Subject[] => [
  ...files.map((file) => ({ file, command: file.by })),
  ...[...connections, ...contacts].map(({ host, by }) => ({ host, command: by })),
  ...commands.map((command) => ({ command })),
  {},
];

/** A command is asked about once for each file that it names, and its line grows with their number. */
const matchers = new WeakMap<Command, { test: (pattern: string) => boolean; answers: Map<string, boolean> }>();

function fitsCommand(pattern: string, command: Command, place: Place): boolean {
  if (!matchers.has(command)) matchers.set(command, { test: commandMatcher(command, place), answers: new Map() });
  const { test, answers } = matchers.get(command)!;
  if (!answers.has(pattern)) answers.set(pattern, test(pattern));
  return answers.get(pattern)!;
}

export function meets(conditions: Conditions, { command, file, host }: Subject, { tool, place }: Effects): boolean {
  const { path, write } = conditions;
  const toolNames = tool ? [tool.name, `mcp__${tool.server}__${tool.name}`] : [];
  return (
    (!conditions.tool || toolNames.some((name) => fits(conditions.tool!, name))) &&
    (!conditions.host || (host !== undefined && fits(conditions.host.toLowerCase(), host))) &&
    (!path || (file !== undefined && fitsPath(path, file.path, place))) &&
    (!write || (file !== undefined && isChange(file) && fitsPath(write, file.path, place))) &&
    (!conditions.command || (command !== undefined && fitsCommand(conditions.command, command, place)))
  );
}
