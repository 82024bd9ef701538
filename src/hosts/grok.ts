import { asObject, asText } from '../event/json.ts';
import {
  denyDecision,
  exitFailure,
  homeFolder,
  nestedHooks,
  plainHttp,
  splitMcpName,
  TIMEOUT_SECONDS,
  TOOL_EVENTS,
} from './conventions.ts';
import type { HookHost, Place } from './host.ts';
import { cmd, gitBashes, powershells } from './shells.ts';

/** Input over 128 KiB arrives as the start of its JSON text. Closing the last string recovers what is there. */
const closed = (cut: string) =>
  `${cut.replace(/ \[truncated\]$/, '').replace(/(?<!\\)\\{1,64}(?:u[\da-f]{0,3})?$/i, '')}"}`;

function windowsShells(place: Place) {
  const chosen = place.env.GROK_SHELL?.trim().toLowerCase() ?? '';
  if (/^cmd(?:\.exe)?$/.test(chosen)) return [cmd(place, { verbatim: false })];
  const bashes = /^(?:git-?)?bash$/.test(chosen) ? gitBashes(place) : [];
  return [...bashes, ...powershells().filter(({ program }) => chosen !== 'powershell' || program === chosen)];
}

/** Grok looks for `$NAME` and `${NAME}` whatever the shell and the quotes, and sets a few of them itself. */
function refuses(line: string, place: Place): string | undefined {
  if (place.platform === 'win32' && windowsShells(place)[0]!.dialect === 'cmd' && line.includes('"'))
    return 'with GROK_SHELL=cmd, Grok cannot pass on a quoted path, so unset that first';
  const unset = line
    .match(/(?<=\$)[a-z_]\w*|(?<=\$\{)[a-z_]\w*(?=\})/gi)
    ?.find((name) => !(name in place.env || /^(?:GROK|CLAUDE)_/.test(name) || line.includes(`${name}=`)));
  return unset && `Grok runs no hook that names an unset variable, here $${unset}`;
}

export const grok: HookHost = {
  id: 'grok',
  title: 'Grok',
  program: 'grok',
  folder: homeFolder('.grok', 'GROK_HOME'),
  mcp: { user: ['config.toml'], project: ['.grok/config.toml'], key: 'mcp_servers', http: plainHttp },
  reloads: true,
  hooks: {
    user: ['hooks/kya.json'],
    project: ['.grok/hooks/kya.json'],
    entries: ({ native }) => nestedHooks(TOOL_EVENTS, { command: native, timeout: TIMEOUT_SECONDS }),
    windowsShells,
    refuses,
    recognises: (payload) => 'hookEventName' in payload && 'toolInput' in payload,
    call(call, payload, servers) {
      const args = payload.toolInputTruncated && typeof call.args === 'string' ? closed(call.args) : call.args;
      // An MCP call is reported with the arguments of `use_tool`, which hold its own.
      const { tool_name, tool_input } = asObject(args);
      return splitMcpName({ ...call, args: tool_name === call.tool ? (tool_input ?? {}) : args }, '__', servers);
    },
    failure: (result) => exitFailure(asObject(result).exit_code) ?? asText(asObject(asObject(result).output).Error),
    deny: denyDecision,
  },
};
