// Command-line options as getopt reads them: in any order, clustered, and with attached or separate values.
import { checkLimit } from '../limits.ts';

const sets = new Map<string, Set<string>>();

/** Whether `word` is in a space-separated list. Lists are constants, and split on first use to keep loading cheap. */
export function among(word: string | undefined, list: string): boolean {
  if (!word) return false;
  let set = sets.get(list);
  if (!set) {
    set = new Set(list.split(' '));
    sets.set(list, set);
  }
  return set.has(word);
}

/** A command's first word without its folder, its letter case, a Windows extension or a package's version. */
export const programName = (word: string) =>
  /^[a-z\d-]*$/.test(word)
    ? word
    : word
        .slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1)
        .toLowerCase()
        .replace(/\.(?:exe|cmd)$|(?<=.)@[^@]*$/, '');

export interface Options {
  operands: string[];
  has(names: string): boolean;
  values(names: string): string[];
}

/** `valued` lists the options that take a value. With `leading`, options end at the first operand. */
export function parseOptions(args: readonly string[], valued = '', leading = false): Options {
  const found: { name: string; value: string | undefined }[] = [];
  const operands: string[] = [];
  let ended = false;
  for (let i = 0; i < args.length; i++) {
    const arg = args[i]!;
    if (ended || arg[0] !== '-' || arg === '-') {
      operands.push(arg);
      ended ||= leading;
    } else if (arg === '--') ended = true;
    else if (among(arg, valued)) found.push({ name: arg, value: args[++i] });
    else if (arg[1] === '-') {
      const equals = arg.indexOf('=');
      found.push({
        name: equals < 0 ? arg : arg.slice(0, equals),
        value: equals < 0 ? undefined : arg.slice(equals + 1),
      });
    } else {
      for (let at = 1; at < arg.length && arg[at] !== '='; at++) {
        checkLimit(found.length);
        const name = `-${arg[at]}`;
        const takesValue = among(name, valued);
        found.push({ name, value: takesValue ? arg.slice(at + 1) || args[++i] : undefined });
        if (takesValue) break;
      }
    }
  }
  return {
    operands,
    has: (names) => found.some(({ name, value }) => among(name, names) && value !== 'false'),
    values: (names) =>
      found.filter(({ name, value }) => value !== undefined && among(name, names)).map(({ value }) => value!),
  };
}

/** Whether these words stand side by side in `args`. Finds a subcommand without knowing the program's options. */
export function hasPhrase(args: readonly string[], phrase: string): boolean {
  const words = phrase.split(' ');
  return args.some((_, start) => words.every((word, i) => args[start + i] === word));
}

/**
 * The values of these options, as in `-h x`, `-hx` and `--host=x`, for a program whose other options are not known.
 * It reads no clusters, as the `h` in `-pmyhorse` is part of a password.
 */
export function valuesOf(args: readonly string[], names: string): string[] {
  return args.flatMap((arg, i) => {
    if (arg[0] !== '-') return [];
    if (among(arg, names)) return args[i + 1]?.[0] === '-' ? [] : args.slice(i + 1, i + 2);
    const name = arg[1] === '-' ? arg.split('=', 1)[0]! : arg.slice(0, 2);
    return among(name, names) ? [arg.slice(name.length).replace(/^=/, '')] : [];
  });
}
