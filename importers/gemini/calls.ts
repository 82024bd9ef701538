// One entry of a Gemini CLI message's `toolCalls`.
import type { ToolCall } from '../../src/event/action.ts';
import type { Outcome } from '../../src/event/event.ts';
import { asList, asObject, asText, type Json } from '../../src/event/json.ts';
import { gemini } from '../../src/hosts/gemini.ts';
import { type Result, textOf } from '../transcript/calls.ts';
import { required, toTime } from '../values.ts';

/** The name `mcp_a_b_c` does not show where the server's name ends; the display name does. */
export function callOf({ name, displayName, args }: Json): ToolCall {
  const tool = required(asText(name), 'toolCalls.name');
  const shown = /^(\S+) \((.+) MCP Server\)$/.exec(asText(displayName) ?? '');
  if (shown) return { tool: shown[1]!, server: shown[2], args };
  return gemini.hooks.call!({ tool, args }, {}, () => []);
}

const REFUSAL =
  /^(?:Tool execution (?:denied by policy|blocked|for "[^"]*" (?:denied by policy|requires user confirmation))|\[Operation Cancelled\] Reason: User (?:denied|did not allow)|Command rejected because|Path not in workspace)/;
/** A shell command that failed still has the status `success`. Its result ends with these lines. */
const EXIT_CODE = /\nExit Code: (-?\d+)(?:\n(?:Signal|Background PIDs|Process Group PGID): .*)*$/;

function outcomeOf({ name, status }: Json, text: string): Outcome {
  if (status === 'error' || status === 'cancelled') return REFUSAL.test(text) ? 'blocked' : 'error';
  if (status !== 'success') return 'unknown';
  return name === 'run_shell_command' && Number(EXIT_CODE.exec(text.slice(-500))?.[1]) ? 'error' : 'ok';
}

export function resultOf(entry: Json): Result {
  const responses = asList(entry.result).map((part) => asObject(asObject(asObject(part).functionResponse).response));
  const text = [...responses.map(({ output, error }) => textOf(error ?? output)), textOf(entry.result)]
    .join('\n')
    .replace(/<\/?untrusted_context>/g, '')
    .trim();
  const outcome = outcomeOf(entry, text);
  return { outcome, text, time: outcome === 'unknown' ? undefined : toTime(entry.timestamp) };
}
