// Files that a program creates, stages, runs or inspects. The trail lists them, but no rule is about them.
import { byName } from '../../event/by-name.ts';
import type { Command } from '../effects.ts';
import { gitCall } from './files.ts';
import { among, parseOptions, valuesOf } from './options.ts';

type Names = (args: string[]) => string[];

const operands =
  (valued = ''): Names =>
  (args) =>
    parseOptions(args, valued).operands;

/** An interpreter's first operand, if it has an extension and no option gives the code in its place. */
const script: Names = (args) => {
  const options = parseOptions(args, '-c -m -e -p -r -W -X --eval --print --import --require', true);
  if (options.has('-c -m -e -p --eval --print')) return [];
  return options.operands.slice(0, 1).filter((word) => /^\S+\.[a-z]+$/.test(word));
};

const git: Names = (words) => {
  const { action, args, locate } = gitCall(words);
  let paths: string[] = [];
  if (among(action, 'add rm mv restore')) paths = parseOptions(args, '-s --source').operands;
  else if (among(action, 'checkout reset diff show') && args.includes('--')) paths = args.slice(args.indexOf('--') + 1);
  return paths.filter((path) => path[0] !== ':').map(locate);
};

const NAMES = byName<Names>({
  touch: operands('-d --date -t -r --reference'),
  'mkdir rmdir mkfifo': operands('-m --mode'),
  'wc md5sum sha1sum sha256sum gunzip': operands(),
  'gzip bzip2 xz shasum': operands('-S -T -a'),
  'zip unzip': (args) => operands('-P -d')(args).slice(0, 1),
  tar: ([first = '', ...rest]) =>
    parseOptions([first.replace(/^(?!-)/, '-'), ...rest], '-f --file').values('-f --file'),
  sort: (args) => valuesOf(args, '-o --output'),
  'python python3 node tsx ruby php sh bash zsh': script,
  git,
});

export function filesNamedBy({ name, args }: Command): string[] {
  return (NAMES.get(name)?.(args) ?? []).filter((path) => path && path !== '-');
}
