// Runs a wired hook as its host would, with a call that must be denied and that leaves no row.
import { spawnSync } from 'node:child_process';
import { readText } from '../config/read.ts';
import type { HookHost } from '../hosts/host.ts';
import type { WiredHook } from './inspect.ts';
import { hookCommand, hookModule, shellOf, thisInstall } from './launch.ts';

const TOOL = 'org.sample.never.event';
const PAYLOAD = JSON.stringify({ hook_event_name: 'PreToolUse', tool_name: TOOL, tool_input: {}, kya_probe: true });

const RUN_MODULE = `
const { Kya } = await import('data:text/javascript,' + encodeURIComponent(process.argv[1]));
const hooks = await Kya({ directory: process.cwd() });
await hooks['tool.execute.before'](${PAYLOAD}, {}).catch((error) => {
  console.error(error.message);
  process.exitCode = 2;
});`;

/** A project's file may come from a cloned repository, so its hook is run only if this kya would have written it. */
export function mayProbe(host: HookHost, { scope, command, path }: WiredHook): boolean {
  if (scope === 'user') return true;
  const install = thisInstall();
  if (command === undefined) return readText(path) === hookModule(host.id, install);
  return hookCommand(host, install).native === command;
}

/** Why the hook does not work, or `undefined` if it does. */
export function probe(host: HookHost, { command, handler, path }: WiredHook): string | undefined {
  const options = { input: PAYLOAD, encoding: 'utf8', timeout: 15_000, windowsHide: true } as const;
  const shell = shellOf(host, handler);
  if (command && !shell.path) return `${host.title} runs it in ${shell.program}, which was not found`;
  const { status, stderr, error } = command
    ? spawnSync(shell.path!, shell.args(command, PAYLOAD), { ...options, windowsVerbatimArguments: shell.verbatim })
    : spawnSync(process.execPath, ['--input-type=module', '-e', RUN_MODULE, '--', readText(path)], options);
  if (status === 2 && stderr.includes(TOOL)) return undefined;
  if (status === null) return `it did not finish (${error?.message ?? 'killed'})`;
  const said = stderr.trim().split(/\r?\n/)[0];
  if (status === 0 && !said) return 'it let a forbidden test call through';
  return `it exited ${status}${said ? `: ${said}` : ''}`;
}
