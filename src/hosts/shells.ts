// The shells in which hosts run a hook's line, started as the hosts start them.
import { win32 } from 'node:path';
import type { HookShell, Place } from './host.ts';

const posix = (program: string): HookShell => ({ dialect: 'posix', program, args: (line) => ['-c', line] });

export const SH = [posix('/bin/sh')];
export const BASH = [posix('bash'), posix('/bin/bash')];

/** PowerShell 7 or else the one that comes with Windows. `script` is what the host makes of the line. */
export const powershells = (script = (line: string, _payload: string) => line): HookShell[] =>
  ['pwsh', 'powershell'].map((program) => ({
    dialect: 'powershell',
    program,
    args: (line, payload) => ['-NoProfile', '-NonInteractive', '-Command', script(line, payload)],
  }));

/** Unless `verbatim`, the line's own quotes reach cmd.exe with backslashes before them, which it does not understand. */
export const cmd = ({ env }: Place, { verbatim }: { verbatim: boolean }): HookShell => ({
  dialect: 'cmd',
  program: env.ComSpec || 'cmd',
  args: (line) => ['/d', '/s', '/c', verbatim ? `"${line}"` : line],
  verbatim,
});

/** Where Git for Windows may have its bash. The `bash` on PATH is often WSL's. */
export function gitBashes({ env }: Place, chosen?: string): HookShell[] {
  const installs = [
    ...(env.PATH ?? '').split(';').flatMap((folder) => /^(.*\\Git)\\(?:cmd|bin|usr\\bin)\\?$/i.exec(folder)?.[1] ?? []),
    ...[env.ProgramFiles, env['ProgramFiles(x86)']].flatMap((folder) => (folder ? win32.join(folder, 'Git') : [])),
  ];
  return [...(chosen ? [chosen] : []), ...installs.map((git) => win32.join(git, 'bin', 'bash.exe'))].map(posix);
}
