import { homeFolder, nestedHooks, PLUGIN_ID, permission, TIMEOUT_SECONDS } from './conventions.ts';
import type { HookHost } from './host.ts';
import { powershells } from './shells.ts';

export const codex: HookHost = {
  id: 'codex',
  title: 'Codex',
  program: 'codex',
  folder: homeFolder('.codex', 'CODEX_HOME'),
  mcp: {
    user: ['config.toml'],
    project: ['.codex/config.toml'],
    key: 'mcp_servers',
    http: (url, headers) => ({ url, http_headers: headers }),
  },
  plugin: { file: 'config.toml', enabled: ['plugins', PLUGIN_ID, 'enabled'] },
  hooks: {
    user: ['hooks.json'],
    project: ['.codex/hooks.json'],
    entries: ({ native }) => nestedHooks(['PreToolUse', 'PostToolUse'], { command: native, timeout: TIMEOUT_SECONDS }),
    windowsShells: () => powershells(),
    trustStep: 'Open /hooks in Codex and trust the kya hooks: it runs none until you do.',
    recognises: (payload) => 'turn_id' in payload && 'model' in payload && !('prompt_id' in payload),
    // Calls made from inside a code-mode script.
    privateIds: /^exec-/,
    // There is no `ask`: Codex takes it for an error and runs the tool.
    deny: permission('deny'),
  },
};
