import { asText } from '../event/json.ts';
import { CAMEL_TOOL_EVENTS, flatHooks, homeFolder, plainHttp, TIMEOUT_SECONDS } from './conventions.ts';
import type { HookHost } from './host.ts';
import { powershells } from './shells.ts';

/** On Windows the payload does not come on stdin. The line is the last element of a pipeline that holds it. */
const piped = (line: string, payload: string) =>
  `$OutputEncoding = [Text.Encoding]::UTF8; $OutputEncoding.GetString([Convert]::FromBase64String('${btoa(payload)}')) | & { $input | ${line} }`;

const OPENING_STATEMENT = /^(?:<#.*?#>\s*)?(try|if)\s*[{(]/i;

export const cursor: HookHost = {
  id: 'cursor',
  title: 'Cursor',
  program: 'cursor',
  folder: homeFolder('.cursor'),
  mcp: { user: ['mcp.json'], project: ['.cursor/mcp.json'], key: 'mcpServers', http: plainHttp },
  reloads: true,
  hooks: {
    user: ['hooks.json'],
    project: ['.cursor/hooks.json'],
    required: { version: 1 },
    entries: ({ native }) => flatHooks(CAMEL_TOOL_EVENTS, { command: native, timeout: TIMEOUT_SECONDS }),
    windowsShells: () => powershells(piped),
    refuses(line, { platform }) {
      const keyword = platform === 'win32' && OPENING_STATEMENT.exec(line)?.[1];
      return keyword ? `Cursor pipes the call into it, and nothing can be piped into "${keyword}"` : undefined;
    },
    borrowed: true,
    recognises: (payload) => 'cursor_version' in payload,
    call(call, payload) {
      const event = asText(payload.hook_event_name) ?? '';
      if (event.endsWith('ShellExecution')) return { tool: 'Shell', args: { command: payload.command } };
      if (event === 'beforeReadFile') return { tool: 'Read', args: { file_path: payload.file_path } };
      if (!event.endsWith('MCPExecution') && !call.tool.startsWith('MCP:')) return call;
      return { ...call, tool: call.tool.replace(/^MCP:/, ''), server: asText(payload.mcp_server_name) ?? '' };
    },
    deny: (reason) => ({ permission: 'deny', user_message: reason, agent_message: reason }),
    // Cursor is reported to block on a reply that is not JSON.
    pass: {},
  },
};
