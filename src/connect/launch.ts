// How a host starts this kya: by full paths, since a host's PATH may be bare, and harmlessly once kya has gone.
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { shellJoin } from '../event/action.ts';
import { asList, unwrapJson } from '../event/json.ts';
import type { Install } from '../gate/entry.ts';
import { HOOK_MARK } from '../hosts/conventions.ts';
import type { HookCommand } from '../hosts/host.ts';

/** Exit 2 is a denial and anything else is 0, because some hosts deny on any failure. Any login shell can start it. */
const FAIL_OPEN = '[ -x "$1" ] && [ -f "$2" ] || exit 0; "$@"; [ $? != 2 ] || exit 2';

/** Each program of this name on PATH. */
export const onPath = (name: string): string[] =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .flatMap((folder) =>
      (process.platform === 'win32' ? ['.exe', '.cmd'] : ['']).map((end) => join(folder, name + end)),
    )
    .filter((path) => existsSync(path));

/** A package manager's link outlives an upgrade of Node, which the real path does not. fnm's links last one shell. */
const stableNode = () =>
  onPath('node').find((path) => !/multishell|node_modules/.test(path) && realpathSync(path) === process.execPath) ??
  process.execPath;

export function thisInstall(): Install {
  const kyaHome = resolve(process.env.KYA_HOME || homedir());
  return {
    node: stableNode(),
    bin: fileURLToPath(new URL('kya.cjs', import.meta.url)),
    ...(kyaHome !== resolve(homedir()) && { kyaHome }),
    platform: process.platform,
  };
}

const hookArgv = (host: string, { node, bin, kyaHome }: Install) =>
  [node, bin, 'hook', '--host', host].concat(kyaHome ? ['--kya-home', kyaHome] : []);

export function hookCommand(host: string, install: Install, flags: string[] = []): HookCommand {
  const argv = [...hookArgv(host, install), ...flags];
  const posix = shellJoin(['/bin/sh', '-c', FAIL_OPEN, HOOK_MARK, ...argv]);
  const words = argv.map((word) => (/^[\w-]+$/.test(word) ? word : `'${word.replace(/['‘’]/g, '$&$&')}'`));
  const powershell = `<# ${HOOK_MARK} #> try { & ${words.join(' ')} } catch {}; if ($LASTEXITCODE -eq 2) { exit 2 }; exit 0`;
  return { posix, powershell, native: install.platform === 'win32' ? powershell : posix };
}

/** The hook for a host that runs JavaScript modules in its own process, where a throw is a denial. */
export const hookModule = (host: string, install: Install): string => `\
// ${HOOK_MARK}: written by kya connect, and removed by kya disconnect.
import { execFile } from 'node:child_process';

const [node, ...args] = ${JSON.stringify(hookArgv(host, install))};

const denial = (payload) =>
  new Promise((resolve) => {
    const done = (error, _stdout, stderr) => resolve(error?.code === 2 && stderr.trim());
    execFile(node, args, { timeout: 10000 }, done).stdin.on('error', () => {}).end(JSON.stringify(payload));
  }).catch(() => false);

export const Kya = async ({ directory: cwd }) => ({
  'tool.execute.before': async (input, { args }) => {
    const reason = await denial({ ...input, args, cwd, hook_event_name: 'tool.execute.before' });
    if (reason) throw new Error(reason);
  },
  'tool.execute.after': async (input, output) => {
    await denial({ ...input, output, cwd, hook_event_name: 'tool.execute.after' });
  },
});
`;

const SHELL_WORD = String.raw`((?:'[^']*'|\\'|[^\s'\\])+)`;
const COMMAND_PATHS = new RegExp(` ${HOOK_MARK} ${SHELL_WORD} ${SHELL_WORD} hook `);
const MODULE_ARGV = /^const \[node, \.\.\.args\] = (.*);$/m;

const unquoted = (word: string) => word.replace(/'([^']*)'|\\(')/g, '$1$2');

/** Whether a POSIX command or a module from above names a Node or a kya that has gone, and so lets every call pass. */
export function hasGone(hook: string): boolean {
  const argv = COMMAND_PATHS.exec(hook)?.slice(1).map(unquoted) ?? asList(unwrapJson(MODULE_ARGV.exec(hook)?.[1]));
  const paths = argv.slice(0, 2).map(String);
  return paths.some((path) => isAbsolute(path) && !existsSync(path));
}
