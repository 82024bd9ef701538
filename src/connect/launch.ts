// How a host starts this kya: by full paths, since a host's PATH may be bare, and harmlessly once kya has gone.
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { asList, type Json, unwrapJson } from '../event/json.ts';
import type { Install } from '../gate/entry.ts';
import { HOOK_MARK } from '../hosts/conventions.ts';
import type { HookCommand, HookShell, Host, ShellDialect } from '../hosts/host.ts';
import { SH } from '../hosts/shells.ts';
import { dialectOfLine, LINE_FORMS } from './lines.ts';
import { thisPlace } from './place.ts';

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

/** The shell in which a host would run a handler here. `path` is missing if none of its choices is installed. */
export function shellOf({ hooks }: Host, handler: Json, platform = process.platform): HookShell & { path?: string } {
  const choices = (platform === 'win32' ? hooks?.windowsShells?.(thisPlace(), handler) : hooks?.posixShells) ?? SH;
  const found = choices.map((shell) => {
    const paths = isAbsolute(shell.program) ? [shell.program] : onPath(shell.program);
    return { ...shell, path: paths.find((path) => existsSync(path) && !path.endsWith('.cmd')) };
  });
  return found.find(({ path }) => path) ?? found.at(-1) ?? SH[0]!;
}

export function hookCommand(host: Host, install: Install, flags: string[] = []): HookCommand {
  const line = (dialect: ShellDialect) => LINE_FORMS[dialect].write([...hookArgv(host.id, install), ...flags]);
  const { dialect } = shellOf(host, { shell: 'powershell' }, install.platform);
  const shell = dialect === 'powershell' ? dialect : undefined;
  return { posix: line('posix'), powershell: line('powershell'), native: line(dialect), shell };
}

/** The hook for a host that runs JavaScript modules in its own process, where a throw is a denial. */
export const hookModule = (host: string, install: Install): string => `\
// ${HOOK_MARK}: written by kya connect, and removed by kya disconnect.
import { execFile } from 'node:child_process';

const [node, ...args] = ${JSON.stringify(hookArgv(host, install))};

const denial = (payload) =>
  new Promise((resolve) => {
    const done = (error, _stdout, stderr) => resolve(error?.code === 2 && stderr.trim());
    const options = { timeout: 10000, env: { ...process.env, NODE_OPTIONS: '' } };
    execFile(node, args, options, done).stdin.on('error', () => {}).end(JSON.stringify(payload));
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

const MODULE_ARGV = /^const \[node, \.\.\.args\] = (.*);$/m;

/** What a line or a module that kya wrote names: Node and kya's script, and the KYA_HOME if there is one. */
export function namedIn(hook: string): { programs: string[]; kyaHome?: string } {
  const list = MODULE_ARGV.exec(hook)?.[1];
  const words = list ? asList(unwrapJson(list)).map(String) : LINE_FORMS[dialectOfLine(hook)].read(hook);
  return { programs: words.slice(0, 2), kyaHome: words.find((_, i) => words[i - 1] === '--kya-home') };
}
