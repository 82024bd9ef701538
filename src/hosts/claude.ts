import { join } from 'node:path';
import {
  homeFolder,
  nestedHooks,
  PLUGIN_ID,
  permission,
  TIMEOUT_SECONDS,
  TOOL_EVENTS,
  typedHttp,
} from './conventions.ts';
import type { HookHost } from './host.ts';
import { gitBashes, powershells } from './shells.ts';

export const claude: HookHost = {
  id: 'claude',
  title: 'Claude Code',
  program: 'claude',
  folder: homeFolder('.claude', 'CLAUDE_CONFIG_DIR'),
  mcp: {
    user: ({ home, env }) => [join(env.CLAUDE_CONFIG_DIR || home, '.claude.json')],
    project: ['.mcp.json'],
    key: 'mcpServers',
    projectsKey: 'projects',
    http: typedHttp,
  },
  plugin: { file: 'settings.json', enabled: ['enabledPlugins', PLUGIN_ID] },
  hooks: {
    user: ['settings.json'],
    project: ['.claude/settings.json'],
    // Git Bash may be missing, and the hosts that borrow these hooks run them in PowerShell in any case.
    entries: ({ native, shell }) =>
      nestedHooks(TOOL_EVENTS, { command: native, ...(shell && { shell }), timeout: TIMEOUT_SECONDS }),
    windowsShells: (place, { shell }) => [
      ...(shell === 'powershell' ? [] : gitBashes(place, place.env.CLAUDE_CODE_GIT_BASH_PATH)),
      ...(shell === 'bash' ? [] : powershells()),
    ],
    offSwitches: [[['disableAllHooks'], true]],
    borrowed: true,
    deny: permission('deny'),
    ask: permission('ask'),
  },
};
