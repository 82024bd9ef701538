// The built-in commands that change the shell's own state, and the variables that change a program's arguments.

import { byName } from '../../event/by-name.ts';
import type { Command } from '../effects.ts';
import { FOUND, resolvePath, UNKNOWN } from '../paths.ts';
import { among, parseOptions } from './options.ts';
import { assign, lookUp, type Scope, spend } from './scope.ts';

const MAX_LINE = 4096;

/** The lines of a text, for a loop or an array. */
export function linesOf(text: string, { session }: Scope): string[] {
  spend(session, text.length);
  return text.split('\n').filter(Boolean);
}

function read({ args, input }: Command, scope: Scope): void {
  const { operands } = parseOptions(args, '-d -p -t -n -u');
  const line = input.text.length > MAX_LINE ? undefined : /^[^\n]+(?=\n?$)/.exec(input.text)?.[0];
  // Any of several fields may be the path that `find` printed.
  const value = line && (operands.length < 2 || line.includes(FOUND)) ? line : UNKNOWN;
  for (const name of operands.length ? operands : ['REPLY'])
    assign(scope, name, { values: [value], taint: input.taint });
}

function readArray({ args, input }: Command, scope: Scope): void {
  const [name = 'MAPFILE'] = parseOptions(args, '-d -n -O -s -u -C -c').operands;
  assign(scope, name, { values: linesOf(input.text || UNKNOWN, scope), taint: input.taint });
}

function changeFolder({ name, args }: Command, scope: Scope): void {
  const [target = name === 'cd' ? scope.session.effects.place.home : '-'] = parseOptions(args).operands;
  const next = resolvePath(target === '-' ? (lookUp(scope, 'OLDPWD')?.values[0] ?? UNKNOWN) : target, scope.cwd);
  assign(scope, 'OLDPWD', { values: [scope.cwd] });
  scope.cwd = next.length > MAX_LINE ? `/${UNKNOWN}` : next;
}

/** Terraform adds `TF_CLI_ARGS` to every subcommand's arguments, and `TF_CLI_ARGS_apply` to those of `apply`. */
function addTerraformArguments(command: Command, scope: Scope): void {
  const action = command.args.find((arg) => arg[0] !== '-' && !among(arg, 'run-all run'));
  const text = ['TF_CLI_ARGS', `TF_CLI_ARGS_${action}`].map((name) => lookUp(scope, name)?.values[0] ?? '').join(' ');
  spend(scope.session, text.length);
  command.args = command.args.concat(text.match(/[^\s"']+/g) ?? []);
}

const STEPS = byName<(command: Command, scope: Scope) => void>({
  read,
  'mapfile readarray': readArray,
  'cd pushd popd': changeFolder,
  'terraform tofu terragrunt tf': addTerraformArguments,
});

export const applyState = (command: Command, scope: Scope): void => STEPS.get(command.name)?.(command, scope);
