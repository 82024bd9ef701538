// The role of each argument: which are files that a program shows, copies, changes or deletes.
// A program that is not listed opens nothing as far as the guard knows, so `ssh -i key` and `test -f .env` pass.
import { changesInPatch } from '../../event/action.ts';
import { byName } from '../../event/by-name.ts';
import type { Command, FileAccess } from '../effects.ts';
import { checkLimit, sizeOf } from '../limits.ts';
import { baseName, FOUND, resolvePath, UNKNOWN, underHome } from '../paths.ts';
import { secretKind } from '../secret-files.ts';
import { accesses, type Roles } from './accesses.ts';
import { editsInPlace, lineEditor, scripted, sd } from './editors.ts';
import { among, parseOptions } from './options.ts';
import { turnsOn } from './rehearsal.ts';
import { expandBraces } from './words.ts';

export const GIT_OPTIONS = '-C -c --git-dir --work-tree --namespace';
export const RSYNC_OPTIONS =
  '-e --rsh --exclude --include --filter -f --exclude-from --include-from --files-from --rsync-path --port --chmod --chown --bwlimit --password-file';
const GREP_OPTIONS =
  '-e --regexp -f --file -A -B -C -m --max-count --context --include --exclude --exclude-dir --exclude-from --label --group-separator --after-context --before-context';
const RG_OPTIONS = `${GREP_OPTIONS} -g --glob --iglob -t --type -T --type-not -r --replace -M -j --max-depth --ignore --ignore-file --context-separator --color --sort --sortr --max-columns --max-filesize --encoding --threads`;

const each =
  (op: FileAccess['op'], valued = ''): Roles =>
  ({ args }) =>
    accesses(op, parseOptions(args, valued).operands);

function grep({ name, args }: Command): FileAccess[] {
  const { operands, has, values } = parseOptions(args, name.endsWith('grep') ? GREP_OPTIONS : RG_OPTIONS);
  const paths = has('-e --regexp -f --file --files') ? operands : operands.slice(1);
  const globs = values('--include -g --glob --iglob').filter((glob) => glob[0] !== '!');
  let size = 0;
  const chosen = globs.flatMap((glob) => {
    const alternatives = expandBraces(`${paths[0] ?? '.'}/${glob}`);
    size += sizeOf(alternatives);
    checkLimit(size);
    return alternatives;
  });
  const showsNothing = has('-q --quiet --silent -c --count -l --files-with-matches --files-without-match --files');
  const op = showsNothing || (name === 'grep' && has('-L')) ? 'use' : 'read';
  return accesses(op, paths).concat(accesses(op, chosen, { guessed: true }));
}

function jq({ args }: Command): FileAccess[] {
  const named = (i: number) => among(args[i], '--arg --argjson --slurpfile --rawfile');
  const rest = args.filter((_, i) => !named(i) && !named(i - 1) && !named(i - 2));
  const loaded = args.filter((_, i) => among(args[i - 2], '--slurpfile --rawfile'));
  return accesses('read', parseOptions(rest, '--indent').operands.slice(1).concat(loaded));
}

const copy: Roles = ({ name, args, cwd }, place, written) => {
  const valued = name === 'rsync' ? RSYNC_OPTIONS : `-t --target-directory -S ${name === 'install' ? '-m -o -g' : ''}`;
  const { operands, values, has } = parseOptions(args, valued);
  const [folder] = values('-t --target-directory');
  const target = folder ?? operands.pop();
  if (!target || (name === 'install' && has('-d'))) return [];
  const intoFolder = folder !== undefined || operands.length > 1 || /(?:^|\/)\.{0,2}$/.test(target);
  // Mirroring a folder's contents deletes whatever else the target holds.
  const mirrors = has('--delete') && operands.some((source) => source.endsWith('/'));
  const deleted = accesses('delete', mirrors ? [`${target}/${FOUND}/*`] : []);
  const copied = operands.flatMap((source): FileAccess[] => {
    const from = resolvePath(source, cwd);
    const inside = `${target}/${baseName(from)}`;
    const added = written.get(from) ?? { text: UNKNOWN };
    // A copy that is guarded in its turn exposes nothing: a backup of .env, or one for a new worktree.
    const staysSecret =
      secretKind(resolvePath(intoFolder ? inside : target, cwd), place) && !underHome(from, place)?.startsWith('/.');
    const op = name === 'mv' ? 'move' : staysSecret || name === 'ln' ? 'use' : 'read';
    const taint = secretKind(from, place) ? { secretFile: from } : added.taint;
    // Without the disk, a target may be either a file or a folder.
    const more = { added: { ...added, taint } };
    const onlyContents = source.endsWith('/.') || (name === 'rsync' && source.endsWith('/'));
    return [
      { path: source, op },
      ...(intoFolder ? accesses('use', onlyContents ? [target] : []) : accesses('write', [target], more)),
      ...accesses('write', [inside], { ...more, guessed: !intoFolder || onlyContents }),
    ];
  });
  return deleted.concat(copied);
};

function tar({ args }: Command): FileAccess[] {
  const dashed = args.map((arg, i) => (i === 0 && arg[0] !== '-' ? `-${arg}` : arg));
  const { operands, has, values } = parseOptions(dashed, '-f --file -C --directory --exclude -X --exclude-from -T');
  const folder = values('-C --directory')[0] ?? '.';
  if (!has('-c --create -r --append -u')) return [];
  const paths = operands.map((path) => (path[0] === '/' ? path : `${folder}/${path}`));
  return accesses('read', paths).concat(accesses('write', values('-f --file')));
}

function zip({ args }: Command): FileAccess[] {
  const excluded = args.findIndex((arg) => among(arg, '-x --exclude'));
  const { operands } = parseOptions(excluded < 0 ? args : args.slice(0, excluded), '-P');
  return accesses('read', operands.slice(1));
}

function openssl({ args }: Command): FileAccess[] {
  const printsKey =
    among(args[0], 'rsa ec pkey pkcs8') &&
    (args.includes('-text') || !args.some((arg) => among(arg, '-pubout -pubin -noout -out')));
  const inputs = args.filter((_, i) => args[i - 1] === '-in');
  return accesses(printsKey || among(args[0], 'base64 enc') ? 'read' : 'use', inputs);
}

/** A unified diff, or a patch in Codex's format, given as text. */
function patched(command: Command): FileAccess[] {
  const { args, input } = command;
  if (turnsOn(command, '-R --reverse --dry-run --check') && !args.includes('--apply')) return [];
  const text = args.find((arg) => arg.startsWith('*** Begin Patch')) ?? input.text;
  const headed = text.replace(/^--- .*\n\+\+\+ (?:b\/)?(\S+).*/gm, '*** Update File: $1');
  return changesInPatch(headed).map(({ path, op, content, removed }) => ({
    path,
    op,
    added: { text: content },
    removed,
  }));
}

/** git's subcommand with its arguments. `locate` puts a path in the folder that `-C` names. */
export function gitCall(words: string[]): { action?: string; args: string[]; locate: (path: string) => string } {
  const { operands, values } = parseOptions(words, GIT_OPTIONS, true);
  const [action, ...args] = operands;
  const folder = values('-C').at(-1);
  if (folder) checkLimit(folder.length * args.length);
  return { action, args, locate: (path) => (folder && !/^(?:\/|[a-z]:|¤)/i.test(path) ? `${folder}/${path}` : path) };
}

/** Tells `src/a.ts`, `docs/` and `HEAD:a/b` from `origin/main`, `v1.2` and `main..fix.it`. */
const isSurelyPath = (word: string) =>
  word.includes(':') || (/^\.{0,2}\/|\/$|\.[a-z]\w*$/i.test(word) && !/[^./]\.\.|\.\.[^./]|^origin\//.test(word));

function git(command: Command): FileAccess[] {
  const { action, args, locate } = gitCall(command.args);
  if (action === 'apply') return patched(command);
  if (action === 'grep') return grep({ ...command, name: 'grep', args: args.filter((arg) => arg[0] !== ':') });
  if (!among(action, 'show diff blame cat-file log')) return [];
  const { operands, has } = parseOptions(args, '-S -G -L -n --grep --author');
  const omitsPatch = action === 'log' || has('--stat');
  if (has('--name-only --name-status --quiet -e') || (omitsPatch && !has('-p --patch'))) return [];
  return operands.flatMap((word) => {
    const path = word.slice(word.indexOf(':') + 1);
    if (/^:[!^(]/.test(word) || !/[./]/.test(path)) return [];
    return accesses('read', [locate(path)], { guessed: !isSurelyPath(word) });
  });
}

/** The first operand is the mode, the owner or the flags, unless an option such as `-x` or `--reference` gave that. */
const permissions: Roles = ({ name, args }) => {
  const { operands, has } = parseOptions(args, '--reference');
  const isMode = /^(?:[0-7]+$|[ugoa]*[-+=])/.test(operands[0] ?? '');
  const leads = among(name, 'chmod chattr') ? isMode && operands.length > 1 : !has('--reference');
  return accesses('chmod', operands.slice(leads ? 1 : 0));
};

const remove: Roles = ({ name, args }) => {
  const { operands, has } = parseOptions(args);
  return accesses('delete', operands, { recursive: name === 'rimraf' || has('-r -R --recursive') });
};

/** `dotenv list` and `dotenv get` print values. With any other verb, it runs a command. */
function dotenv(args: string[]): FileAccess[] {
  const { operands, values } = parseOptions(args, '-f --file --env-file');
  return among(operands[0], 'list get') ? accesses('read', [values('-f --file --env-file')[0] ?? '.env']) : [];
}

function python({ args }: Command): FileAccess[] {
  const [flag, module] = args;
  if (flag !== '-m' || !among(module, 'dotenv json.tool base64')) return [];
  const rest = args.slice(2);
  return module === 'dotenv' ? dotenv(rest) : accesses('read', parseOptions(rest, '--indent').operands.slice(0, 1));
}

const PERL = scripted('-M -I -r', '-e -E');

const VIEWERS =
  'cat tac nl less more most bat batcat strings xxd od hexdump hd base64 base32 rev fold fmt pr column paste comm expand zcat zless uniq sdiff colordiff iconv view pv pygmentize glow';

const ROLES = byName<Roles>({
  [VIEWERS]: each('read'),
  'head tail': each('read', '-n -c'),
  sort: each('read', '-k -t -o'),
  cut: each('read', '-d -f -c -b'),
  diff: ({ args }) => {
    const { operands, has } = parseOptions(args, '-x --exclude -I -X -L --label');
    return accesses(has('-q --brief') ? 'use' : 'read', operands);
  },
  'grep egrep fgrep zgrep rg ag ack': grep,
  'sed gsed': scripted('', '-e --expression -f'),
  perl: PERL,
  ruby: (command, ...rest) => (editsInPlace(command.args) ? PERL(command, ...rest) : []),
  'awk gawk mawk': scripted('-F -v', '-f'),
  yq: scripted('-o -p', '--from-file'),
  jq,
  'cp mv install ln rsync': copy,
  tar,
  zip,
  openssl,
  git,
  'patch apply_patch': patched,
  sqlite3: ({ args }) => accesses('read', parseOptions(args, '-cmd -separator').operands.slice(0, 1)),
  'python python3': python,
  'gzip bzip2 xz zstd': ({ args }) => {
    const { operands, has } = parseOptions(args);
    return has('-c --stdout') ? accesses('read', operands) : [];
  },
  'rm unlink shred rimraf trash': remove,
  'tee sponge': ({ args, input }) => {
    const { operands, has } = parseOptions(args);
    return accesses(has('-a --append') ? 'edit' : 'write', operands, { added: input });
  },
  truncate: ({ args }) => accesses('write', parseOptions(args, '-s --size -r').operands, { added: { text: '' } }),
  dd: ({ args, input }) => {
    const named = (key: string) => args.filter((arg) => arg.startsWith(key)).map((arg) => arg.slice(key.length));
    return accesses('read', named('if=')).concat(accesses('write', named('of='), { added: input }));
  },
  'vi vim nvim ex ed': lineEditor,
  'nano emacs': each('edit'),
  sd,
  'dotenv dotenvx': ({ args }) => dotenv(args),
  'chmod chown chattr chflags': permissions,
  'source .': ({ args }) => accesses('use', args.slice(0, 1)),
});

/** Options that take a value in most versions of a program. In another, the next word may be a file after all. */
const LIKELY_VALUED = byName({
  'nl pr': '-b -n -s -w -v -i -l -h',
  'xxd od hexdump hd strings': '-l -s -n -g -A -t -N -j -w',
  'base64 base32 fold fmt expand uniq sdiff': '-w -b -t -f --wrap --width',
  column: '-s -ts -c -o -N',
  paste: '-d -sd',
  iconv: '-f -t',
  'bat batcat': '-l -r -H --language --line-range --style --theme --paging --color',
  'head tail': '--lines --bytes -s --pid',
  'sort cut': '-S -T --key --field-separator --delimiter --fields --characters',
  'diff colordiff': '-U -C -W',
  shred: '-n -s',
});

/** Words among a program's operands that are probably no files: values, `+10`, and awk's `name=value`. */
function unlikelyFiles({ name, args }: Command): Set<string> {
  const valued = LIKELY_VALUED.get(name) ?? '';
  const isValue = (arg: string, i: number) => among(args[i - 1], valued) && !/\.[a-z]|\/\w/i.test(arg);
  const isSetting = (arg: string) =>
    name.endsWith('awk') ? /^\w+=/.test(arg) : among(name, 'tail less more nano emacs') && arg[0] === '+';
  return new Set(args.filter((arg, i) => isValue(arg, i) || isSetting(arg) || arg === ':memory:'));
}

export const filesOf: Roles = (command, place, written) => {
  const files = ROLES.get(command.name)?.(command, place, written) ?? [];
  if (!files.length) return files;
  const unlikely = unlikelyFiles(command);
  return files.map((file) => (unlikely.has(file.path) ? { ...file, guessed: true } : file));
};

/** Whether a program prints what it gets on standard input. The empty name is bash's `$(< file)`. */
export const showsInput = (name: string): boolean =>
  (ROLES.has(name) && !among(name, 'python python3 ruby')) ||
  name === '' ||
  among(name, 'tr xargs mapfile readarray envsubst pbcopy xclip xsel wl-copy');
