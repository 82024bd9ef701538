// `find` and `fd`: what they could list, and what they run on that.
import type { Command } from '../effects.ts';
import { checkLimit, fillIn, sizeOf } from '../limits.ts';
import { FOUND } from '../paths.ts';
import { among, parseOptions } from './options.ts';
import type { Call } from './wrappers.ts';

const ACTIONS = '-exec -execdir -ok -okdir';

/** One path, with a wildcard for a name, for each starting folder and each name that is asked for. */
export function foundPaths(args: string[]): string[] {
  const first = args.findIndex((arg) => !/^-[HLPEXdsx]$/.test(arg));
  const words = args.slice(Math.max(first, 0));
  const expression = words.findIndex((word) => /^[-(!]/.test(word));
  const roots = expression < 0 ? words : words.slice(0, expression);
  const names = words.filter(
    (_, i) =>
      i > 0 && among(words[i - 1], '-name -iname') && !among(words[i - 2], '! -not') && words[i + 1] !== '-prune',
  );
  const [starts, patterns] = [roots.length ? roots : ['.'], names.length ? names : ['*']];
  checkLimit(sizeOf(starts) * patterns.length + sizeOf(patterns) * starts.length);
  const paths: string[] = [];
  for (const root of starts) for (const name of patterns) paths.push(`${root}/${FOUND}/${name}`);
  return paths;
}

export function findCalls({ args }: Command): Call[] {
  const templates = args.includes('-delete') ? [['rm', '{}']] : [];
  let open: string[] | undefined;
  for (const arg of args) {
    if (open && (arg === ';' || arg === '+')) open = undefined;
    else if (open) open.push(arg);
    else if (among(arg, ACTIONS)) {
      open = [];
      templates.push(open);
    }
  }
  if (!templates.length) return [];
  const paths = foundPaths(args);
  checkLimit(templates.length * sizeOf(paths) + sizeOf(args) * paths.length);
  const calls: Call[] = [];
  for (const words of templates) for (const argv of fillIn(words, '{}', paths)) calls.push({ argv });
  return calls;
}

const FD_OPTIONS = '-e --extension -t --type -E --exclude -d --max-depth -S --size --changed-within --changed-before';

/** Its first operand is the pattern. */
export const fdPaths = (args: string[]): string[] => foundPaths(parseOptions(args, FD_OPTIONS).operands.slice(1));

export function fdCalls({ args }: Command): Call[] | undefined {
  const at = args.findIndex((arg) => among(arg, '-x -X --exec --exec-batch'));
  if (at < 0) return undefined;
  const words = args.slice(at + 1);
  const template = words.some((word) => word.includes('{}')) ? words : [...words, '{}'];
  return fillIn(template, '{}', fdPaths(args.slice(0, at))).map((argv) => ({ argv }));
}
