// What a command prints, as far as its words tell.

import { byName } from '../../event/by-name.ts';
import type { Command, Flow } from '../effects.ts';
import { baseName, FOUND, MARK, parentOf, resolvePath, UNKNOWN } from '../paths.ts';
import { fdPaths, foundPaths } from './find.ts';
import { among, parseOptions } from './options.ts';
import { type Scope, spend } from './scope.ts';

type Printer = (command: Command, scope: Scope) => string | Flow;

const ENVIRONMENT: Flow = { text: UNKNOWN, taint: { environment: true } };
const unescaped = (text: string) => text.replaceAll('\\n', '\n').replaceAll('\\t', '\t');
const operand = ({ args }: Command) => parseOptions(args).operands[0];

function printf({ args }: Command, { session }: Scope): string {
  const [format = '', ...values] = args[0] === '--' ? args.slice(1) : args;
  let text = '';
  let used = 0;
  do {
    spend(session, format.length);
    text += unescaped(format).replace(/%[-\d.]{0,8}[sbdq]/g, () => values[used++] ?? '');
  } while (used > 0 && used < values.length);
  return text;
}

/** The lines that come out are among those that went in. */
const someLines: Printer = ({ input }) => input.text || UNKNOWN;

/** Paths from `find` are still those paths after a filter has quoted them or cut a column off. */
const foundIn = ({ text }: Flow) => (text.includes(FOUND) ? text : undefined);

/** A pattern picks some of a folder's names, unless it only leaves some out. */
function grep({ args, input }: Command): Flow {
  const picksNames = input.text === '*' && !parseOptions(args).has('-v --invert-match');
  return { text: (!picksNames && input.text) || UNKNOWN, taint: { filter: args.join(' ') } };
}

function ls({ args, cwd }: Command, { session }: Scope): string {
  const { operands, has } = parseOptions(args);
  if (has('-d') || operands.some((path) => path.includes('*'))) return operands.join('\n');
  // `*` stands for the names in any folder that it is joined to, so it is given only where little else is meant.
  const isHereOrHome = operands.every((path) => resolvePath(path, cwd) === session.effects.place.home);
  return isHereOrHome && !has('-l -t') ? '*' : UNKNOWN;
}

/** The script may put text of its own into the output. */
const filtered: Printer = ({ name, args, input }) => {
  const filter = args.join(' ');
  const own = name === 'sed' ? args.map(replacementsIn).join('\n') : filter;
  const text = own.trim() ? `${UNKNOWN}${own.replace(/\s+/g, ',')}` : input.text || UNKNOWN;
  return { text: foundIn(input) ?? text, taint: { filter } };
};

/** What a `sed` or `perl` script adds: all of it, but for the text that it looks for. */
export function replacementsIn(script: string): string {
  if (/^\/.*\/d$/.test(script)) return '';
  return script.replace(/(?<![a-z])s([/|#@,:~!])(?:\\.|(?!\1)[^\\\n]){0,2000}\1/g, ' ');
}

const PRINTERS = byName<Printer>({
  echo: ({ args }) => `${unescaped(args.slice(/^-[neE]+$/.test(args[0] ?? '') ? 1 : 0).join(' '))}\n`,
  printf,
  cat: (command, { session, cwd }) => {
    const file = operand(command);
    return file && file !== '-' ? (session.written.get(resolvePath(file, cwd))?.text ?? UNKNOWN) : command.input.text;
  },
  'tee sort tac uniq head tail tr envsubst': someLines,
  'grep egrep': grep,
  cut: ({ input }) => foundIn(input) ?? UNKNOWN,
  sed: filtered,
  'jq yq': (command, scope) => (among(operand(command), 'env $ENV') ? ENVIRONMENT : filtered(command, scope)),
  'awk gawk mawk': ({ args, input }) =>
    foundIn(input) ?? [UNKNOWN, ...(args.join(' ').match(/(?<=\bprintf? ?\(?")[^"]*/g) ?? [])].join(''),
  base64: ({ args, input }) =>
    parseOptions(args).has('-d -D --decode') && /^[\w+/=\s]+$/.test(input.text)
      ? Buffer.from(input.text, 'base64').toString()
      : (input.text.match(/¤\w+¤/g)?.join('') ?? UNKNOWN),
  'cd pushd popd true : mkdir': () => '',
  pwd: ({ cwd }) => cwd,
  whoami: (_, { session }) => baseName(session.effects.place.home),
  dirname: (command) => {
    const path = operand(command) ?? UNKNOWN;
    return path.includes(MARK) || !path.includes('/') ? UNKNOWN : parentOf(path);
  },
  'realpath readlink': (command) => resolvePath(operand(command) ?? UNKNOWN, command.cwd),
  'which command': (command) => `/usr/bin/${operand(command) ?? UNKNOWN}`,
  mktemp: () => `/tmp/${UNKNOWN}`,
  find: ({ args }) => foundPaths(args).join('\n'),
  'fd fdfind': ({ args }) => fdPaths(args).join('\n'),
  ls,
  git: ({ args }, { session }) => (args.includes('--show-toplevel') ? session.effects.place.project : UNKNOWN),
  kubectl: ({ args }) =>
    /\bget (?:ns|namespaces?) .{0,200}\bname$/.test(args.slice(0, 16).join(' ')) ? `namespace/${UNKNOWN}` : UNKNOWN,
  env: () => ENVIRONMENT,
  printenv: (command) => (operand(command) ? command.args.map((name) => MARK + name + MARK).join('\n') : ENVIRONMENT),
  set: ({ args }) => (args.length ? '' : ENVIRONMENT),
  'export declare typeset compgen': (command) => (operand(command) ? '' : ENVIRONMENT),
});

export function outputOf(command: Command, scope: Scope): Flow {
  const output = PRINTERS.get(command.name)?.(command, scope) ?? UNKNOWN;
  return typeof output === 'string' ? { text: output } : output;
}
