import type { Json } from '../event/json.ts';
import { homeFolder, nestedHooks, permission, TIMEOUT_SECONDS, TOOL_EVENTS } from './conventions.ts';
import type { HookHost, HookShell, Place } from './host.ts';
import { BASH, cmd, gitBashes, powershells } from './shells.ts';

/** A handler that names no shell gets that of the terminal in which Qwen was started. */
function windowsShells(place: Place, { shell }: Json): HookShell[] {
  const { MSYSTEM = '', TERM = '', ComSpec = '' } = place.env;
  if (shell === 'powershell') return [{ dialect: shell, program: shell, args: (line) => ['-Command', line] }];
  if (shell || /^(?:MINGW|MSYS)/.test(MSYSTEM) || /msys|cygwin/.test(TERM)) return [...gitBashes(place), ...BASH];
  return /(?:powershell|pwsh)\.exe$/i.test(ComSpec) ? powershells() : [cmd(place, { verbatim: false })];
}

export const qwen: HookHost = {
  id: 'qwen',
  title: 'Qwen Code',
  program: 'qwen',
  folder: homeFolder('.qwen', 'QWEN_HOME'),
  mcp: {
    user: ['settings.json'],
    project: ['.qwen/settings.json'],
    key: 'mcpServers',
    http: (httpUrl, headers) => ({ httpUrl, headers }),
  },
  reloads: true,
  hooks: {
    user: ['settings.json'],
    project: ['.qwen/settings.json'],
    // The unit changed to seconds, but every version reads 1000 and up as milliseconds.
    entries: ({ native, shell }) =>
      nestedHooks(TOOL_EVENTS, { command: native, ...(shell && { shell }), timeout: TIMEOUT_SECONDS * 1000 }),
    windowsShells,
    posixShells: BASH,
    offSwitches: [[['disableAllHooks'], true]],
    recognises: (payload) => 'timestamp' in payload && 'permission_mode' in payload,
    deny: permission('deny'),
    ask: permission('ask'),
  },
};
