// The `command` condition: a pattern for a command's first words. A script is the same one by whichever path it is
// reached, and whether it runs by itself or is handed to an interpreter.
import { remembered } from '../event/remembered.ts';
import type { Command } from './effects.ts';
import { baseName, fitsPath, type Place, resolvePath } from './paths.ts';
import { among, parseOptions, programName } from './shell/options.ts';
import { fits } from './wildcard.ts';

const INTERPRETER =
  /^(?:(?:ba|z|da|k|a|fi|t?c)?sh|source|\.|python[\d.]*|node|bun|deno|tsx|ts-node|ruby|perl|php|rscript|pwsh|powershell)$/;
const INTERPRETER_OPTIONS = '-o -O -W -X -I -r --require --import --loader --env-file -ExecutionPolicy';

/** A program, named as it was written, and the rest of its line. */
interface Start {
  program: string;
  rest: string;
}

/** What an interpreter would run, unless it only checks the syntax. */
function scriptOf(name: string, args: string[]): Start | undefined {
  if (!INTERPRETER.test(name) || among(args[0], name.endsWith('sh') ? '-n' : '--check')) return undefined;
  const { operands } = parseOptions(args, INTERPRETER_OPTIONS, true);
  const [program, ...rest] =
    operands[0] === 'run' ? parseOptions(operands.slice(1), INTERPRETER_OPTIONS, true).operands : operands;
  return program ? { program, rest: rest.join(' ') } : undefined;
}

const readPattern = remembered((pattern) => {
  const words = pattern.match(/"[^"]*"|'[^']*'|\S+/g) ?? [];
  const [program = '', ...args] = words.map((word) => word.replace(/^(["'])(.*)\1$/, '$2'));
  // `python ops/wipe.py` is about that script, while `python *` and `bun test` are about the interpreter.
  const namesScript = /^(?!-)[^*]*[./][^*]*$/.test(args[0] ?? '');
  const script = namesScript ? scriptOf(programName(program), args) : undefined;
  return { own: { program, rest: args.join(' ') }, script };
});

const fitsFirstWords = (pattern: string, line: string) => fits(pattern, line) || fits(`${pattern} *`, line);

const isPath = (word: string) => /[\\/]/.test(word);

/** A bare name may be the program in such a folder, found through PATH. */
const ON_PATH = /^[/~].*bin\/[^*/]+$|\/\.bin\/[^*/]+$/;

/** Gives a test of patterns against one command. */
export function commandMatcher({ program, name, args, cwd }: Command, place: Place): (pattern: string) => boolean {
  const own = { program, rest: args.join(' ') };
  const line = own.rest ? `${name} ${own.rest}` : name;
  const script = scriptOf(name, args);

  function starts(wanted: Start | undefined, given: Start | undefined): boolean {
    if (!wanted || !given || (wanted.rest && !fitsFirstWords(wanted.rest, given.rest))) return false;
    if (!isPath(wanted.program)) return fits(programName(wanted.program), programName(given.program));
    if (given === own && !isPath(program)) return ON_PATH.test(wanted.program) && baseName(wanted.program) === name;
    return fitsPath(wanted.program, resolvePath(given.program, cwd), place);
  }

  return (pattern) => {
    if (fitsFirstWords(pattern, line)) return true;
    const wanted = readPattern(pattern);
    if (starts(wanted.own, own) || starts(wanted.own, script)) return true;
    return starts(wanted.script, script ?? (isPath(program) ? own : undefined));
  };
}
