// The conditions of project rules and of `guardAllow`, tested against one effect at a time.
import type { Command, Effects, FileAccess } from './effects.ts';
import { type Place, resolveToolPath } from './paths.ts';
import { isChange } from './rules/rule.ts';
import type { Conditions } from './settings.ts';
import { fits } from './wildcard.ts';

/** The part of a call that a rule is about. */
export interface Subject {
  command?: Command;
  file?: FileAccess;
  host?: string;
}

export const subjectsOf = ({ commands, files, connections }: Effects): Subject[] => [
  ...files.map((file) => ({ file, command: file.by })),
  ...connections.map(({ host, by }) => ({ host, command: by })),
  ...commands.map((command) => ({ command })),
  {},
];

/** A relative pattern fits at any depth, and a folder covers what it holds. */
function fitsPath(pattern: string, path: string, place: Place): boolean {
  const rooted = resolveToolPath(pattern.replaceAll('**/', '*'), { ...place, cwd: '*' }).replace(/^\/\*\//, '*/');
  return fits(rooted, path) || fits(`${rooted}/*`, path);
}

/** A command is asked about once for each file that it names, and its line grows with their number. */
const answers = new WeakMap<Command, Map<string, boolean>>();

/** A pattern need only fit the first words. */
function fitsCommand(pattern: string, command: Command): boolean {
  const known = answers.get(command) ?? new Map<string, boolean>();
  if (!known.has(pattern)) {
    const line = [command.name].concat(command.args).join(' ');
    answers.set(command, known.set(pattern, fits(pattern, line) || fits(`${pattern} *`, line)));
  }
  return known.get(pattern)!;
}

export function meets(conditions: Conditions, { command, file, host }: Subject, { tool, place }: Effects): boolean {
  const { path, write } = conditions;
  const toolNames = tool ? [tool.name, `mcp__${tool.server}__${tool.name}`] : [];
  return (
    (!conditions.tool || toolNames.some((name) => fits(conditions.tool!, name))) &&
    (!conditions.host || (host !== undefined && fits(conditions.host.toLowerCase(), host))) &&
    (!path || (file !== undefined && fitsPath(path, file.path, place))) &&
    (!write || (file !== undefined && isChange(file) && fitsPath(write, file.path, place))) &&
    (!conditions.command || (command !== undefined && fitsCommand(conditions.command, command)))
  );
}
