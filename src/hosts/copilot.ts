import { asObject, asText } from '../event/json.ts';
import {
  CAMEL_TOOL_EVENTS,
  flatHooks,
  homeFolder,
  PLUGIN_ID,
  splitMcpName,
  TIMEOUT_SECONDS,
  typedHttp,
  typedStdio,
} from './conventions.ts';
import type { HookHost } from './host.ts';
import { BASH, powershells } from './shells.ts';

export const copilot: HookHost = {
  id: 'copilot',
  title: 'Copilot CLI',
  program: 'copilot',
  folder: homeFolder('.copilot', 'COPILOT_HOME'),
  mcp: {
    user: ['mcp-config.json'],
    project: ['.github/mcp.json'],
    key: 'mcpServers',
    stdio: (launch) => ({ ...typedStdio(launch), tools: ['*'] }),
    http: (url, headers) => ({ ...typedHttp(url, headers), tools: ['*'] }),
  },
  plugin: { file: 'settings.json', enabled: ['enabledPlugins', PLUGIN_ID], onWindows: true },
  hooks: {
    user: ['hooks/kya.json'],
    project: ['.github/hooks/kya.json'],
    required: { version: 1 },
    entries: ({ posix, powershell }) =>
      flatHooks(CAMEL_TOOL_EVENTS, { type: 'command', bash: posix, powershell, timeoutSec: TIMEOUT_SECONDS }),
    windowsShells: () => powershells(),
    posixShells: BASH,
    // A hook from Claude Code's settings gets Claude Code's spelling, less the call id.
    recognises: (payload, env) => 'toolArgs' in payload || Boolean(env.COPILOT_CLI && !payload.tool_use_id),
    call: (call, _payload, servers) => splitMcpName(call, '-', () => ['github-mcp-server', ...servers()]),
    failure(result) {
      const { resultType, result_type, textResultForLlm, text_result_for_llm } = asObject(result);
      const text = asText(textResultForLlm ?? text_result_for_llm) ?? '';
      if ((resultType ?? result_type ?? 'success') !== 'success') return text || 'failed';
      return text.slice(-80).match(/exit code [1-9]\d*(?=>\s*$)/)?.[0];
    },
    deny: (permissionDecisionReason) => ({ permissionDecision: 'deny', permissionDecisionReason }),
    ask: (permissionDecisionReason) => ({ permissionDecision: 'ask', permissionDecisionReason }),
  },
};
