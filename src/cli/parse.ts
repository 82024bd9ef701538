// Parses one command's arguments with cac.
import { cac } from 'cac';
import { messageOf, UserError } from '../errors.ts';
import { didYouMean } from '../text/suggest.ts';
import type { Command, Flags, Options } from './command.ts';

/** cac turns `0123` and `12e4` into numbers and drops `-`. A mark in front of each value keeps it text. */
const MARK = '\0';
const unmark = (value: unknown) => String(value).replace(MARK, '');

const flagOf = (name: string) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

function prepare(arg: string, { options, usage = '' }: Command, command: string): string {
  if (!/^--?[a-z]/i.test(arg)) return MARK + arg;
  if (arg === '-h' || arg === '--help') return arg;
  const [flag = ''] = arg.split('=');
  const names = Object.keys(options);
  const option = options[names.find((name) => flagOf(name) === flag) ?? ''];
  if (!option) {
    const hint =
      didYouMean(flag, names.map(flagOf)) ||
      (usage.includes('...') ? 'If it is an argument, put -- before the arguments. ' : '');
    throw new UserError(`kya ${command} has no option ${flag}.`, `${hint}See kya ${command} --help.`);
  }
  if (option.value) return arg.replace('=', `=${MARK}`);
  if (arg !== flag) throw new UserError(`${flag} takes no value.`);
  // cac lets a switch with a hyphen in its name swallow the next argument, unless it has a value already.
  return flag.startsWith('--no-') ? arg : `${arg}=true`;
}

/** Gives `undefined` after printing the command's help. */
export function parseArguments(name: string, summary: string, command: Command, argv: string[]) {
  const cli = cac('kya').help((sections) => [{ body: summary }, ...sections.slice(1)]);
  const definition = cli.command(`${name} ${command.usage ?? ''}`.trim(), summary, { ignoreOptionDefaultValue: true });
  for (const [key, { value, help }] of Object.entries(command.options)) {
    definition.option(value ? `${flagOf(key)} <${value}>` : flagOf(key), help);
  }
  for (const example of command.examples) definition.example(`  ${example}`);

  const end = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const own = argv.slice(0, end).map((arg) => prepare(arg, command, name));
  const rest = argv.slice(end + 1).map((arg) => MARK + arg);
  const { args, options } = cli.parse(['', '', name, ...own], { run: false });
  if (options.help) return undefined;
  cli.args = [...args, ...rest];
  const missing = definition.args.filter((arg) => arg.required)[cli.args.length];
  if (missing) throw new UserError(`kya ${name} needs <${missing.value}>.`, `For example: ${command.examples[0]}`);
  try {
    definition.checkOptionValue();
    definition.checkUnusedArgs();
  } catch (error) {
    throw new UserError(`${messageOf(error).replaceAll(MARK, '')}.`, `See kya ${name} --help.`);
  }

  const flags = Object.entries(command.options).map(([key, { value, repeat }]) => {
    if (/^no[A-Z]/.test(key)) return [key, own.includes(flagOf(key))];
    const given = [options[key] ?? []].flat().map(unmark);
    return [key, repeat ? given : value ? given.at(-1) : given.length > 0];
  });
  return { args: cli.args.map(unmark), flags: Object.fromEntries(flags) as Flags<Options> };
}
