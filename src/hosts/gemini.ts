import { join } from 'node:path';
import { asObject, asText } from '../event/json.ts';
import { denyDecision, nestedHooks, splitMcpName, TIMEOUT_SECONDS, typedHttp } from './conventions.ts';
import type { HookHost } from './host.ts';
import { BASH, powershells } from './shells.ts';

const EVENTS = ['BeforeTool', 'AfterTool'];

export const gemini: HookHost = {
  id: 'gemini',
  title: 'Gemini CLI',
  program: 'gemini',
  folder: ({ home, env }) => join(env.GEMINI_CLI_HOME || home, '.gemini'),
  mcp: { user: ['settings.json'], project: ['.gemini/settings.json'], key: 'mcpServers', http: typedHttp },
  plugin: { file: 'extensions/kya' },
  hooks: {
    user: ['settings.json'],
    project: ['.gemini/settings.json'],
    entries: ({ native }) => nestedHooks(EVENTS, { name: 'kya', command: native, timeout: TIMEOUT_SECONDS * 1000 }),
    windowsShells: () => powershells((line) => `${line}; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }`),
    posixShells: BASH,
    offSwitches: [[['hooksConfig', 'enabled'], false]],
    recognises: (payload) => EVENTS.includes(asText(payload.hook_event_name) ?? ''),
    call(call, payload, servers) {
      const { server_name, tool_name } = asObject(payload.mcp_context);
      const [server, tool] = [asText(server_name), asText(tool_name)];
      if (server && tool) return { ...call, server, tool };
      return /^mcp_[^_]+_/.test(call.tool) ? splitMcpName({ ...call, tool: call.tool.slice(4) }, '_', servers) : call;
    },
    failure(result) {
      const { error, llmContent } = asObject(result);
      // A shell command that failed counts as a success; only its text says otherwise.
      return (
        asText(asObject(error).message) ?? asText(error) ?? asText(llmContent)?.match(/^Exit Code: [1-9]\d*$/m)?.[0]
      );
    },
    // There is no `ask`: it would replace a denial by Gemini's own policy.
    deny: denyDecision,
  },
};
