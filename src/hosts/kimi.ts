import { homeFolder, permission, plainHttp, TIMEOUT_SECONDS, TOOL_EVENTS } from './conventions.ts';
import type { HookHost } from './host.ts';
import { cmd } from './shells.ts';

export const kimi: HookHost = {
  id: 'kimi',
  title: 'Kimi Code',
  program: 'kimi',
  folder: homeFolder('.kimi-code', 'KIMI_CODE_HOME'),
  mcp: { user: ['mcp.json'], project: ['.kimi-code/mcp.json'], key: 'mcpServers', http: plainHttp },
  hooks: {
    user: ['config.toml'],
    // Any key but these and `matcher` makes the whole config fail to load.
    entries: ({ native }) =>
      TOOL_EVENTS.map((event) => ({ path: ['hooks'], value: { event, command: native, timeout: TIMEOUT_SECONDS } })),
    windowsShells: (place) => [cmd(place, { verbatim: true })],
    recognises: (payload) => payload.client_type === 'kimi_code_cli',
    deny: permission('deny'),
  },
};
