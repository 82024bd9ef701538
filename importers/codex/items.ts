// Codex's tool calls and results, as its versions have written them.
import type { ToolCall } from '../../src/event/action.ts';
import type { Outcome } from '../../src/event/event.ts';
import { hostFailureIn } from '../../src/event/failure.ts';
import { asObject, asText, type Json } from '../../src/event/json.ts';
import { type Result, textOf } from '../transcript/calls.ts';
import { required } from '../values.ts';

/** The call that a `response_item` makes, if it is one. */
export function callOf(item: Json): ToolCall | undefined {
  if (item.type === 'local_shell_call') return { tool: 'local_shell', args: item.action };
  if (item.type === 'web_search_call') return { tool: 'web_search', args: item.action };
  if (item.type !== 'function_call' && item.type !== 'custom_tool_call') return undefined;
  const server = asText(item.namespace)?.match(/^mcp__(.+?)(?:__)?$/)?.[1];
  return { tool: required(asText(item.name), 'name'), server, args: item.arguments ?? item.input };
}

const REFUSAL =
  /^(?:Command blocked by PreToolUse hook|Tool call blocked by|(?:exec command|patch) rejected|user (?:rejected|cancelled) MCP|approval policy is \w+; reject|This action was rejected|\w+ failed[^\n]{0,2000}Rejected\(|`[^\n]{1,2000}` rejected: )/;
/** How Codex words a call that ended with no exit status. Its older `shell` tool does so for most failures. */
const FAILURE =
  /^(?:Script failed|unsupported call|failed (?:to parse|in sandbox)|(?:execution |sandbox |tool call )?error: |execution error|err: |command timed out|\w+ (?:verification )?failed\b)/;
const ABORT = /^(?:Wall time: [^\n]*\n)?aborted(?: by user|\s*$)/;
const EXIT_CODE = /^(?:Process exited with code|Exit code:) (-?\d+)$/m;

export function resultOf(output: unknown, call: ToolCall): Result {
  const { output: wrapped, metadata } =
    typeof output === 'string' && output.startsWith('{"output"') ? asObject(output) : ({} as Json);
  const text = textOf(wrapped ?? output);
  // What follows `Output:` was printed by the command, and says nothing about how it ended.
  const [header = ''] = text.slice(0, 4000).split(/^Output:$/m, 1);
  const scriptError = header.startsWith('Script failed') ? text.split('Script error:\n').at(-1) : undefined;
  const exitCode = Number(asObject(metadata).exit_code ?? EXIT_CODE.exec(header)?.[1]);
  if (Number.isNaN(exitCode) && ABORT.test(header)) return { outcome: 'error', text };
  const refused = Number.isNaN(exitCode) && REFUSAL.test(scriptError ?? header);
  const failed = Number.isNaN(exitCode) ? FAILURE.test(header) : exitCode !== 0;
  if (refused) return { outcome: 'blocked', text: scriptError ?? text };
  const printed = text.replace(/^(?:[^\n]+\n){1,6}?Output:\n/, '');
  // An MCP tool's result comes after a header too. What a script prints is its own affair.
  const isToolResult = printed !== text && header.startsWith('Wall time') && Number.isNaN(exitCode);
  if (!failed) return { outcome: isToolResult && hostFailureIn(call, printed) !== undefined ? 'error' : 'ok', text };
  return { outcome: 'error', text: scriptError ?? (exitCode ? `Exit code ${exitCode}\n${printed}` : text) };
}

/** The outcome of a call that an `event_msg` reports as gone wrong, where its result's text may not show it. */
export function mishapOf(event: Json): Outcome | undefined {
  if (event.status === 'declined') return 'blocked';
  const { Ok, Err } = asObject(event.result);
  return event.status === 'failed' || Err || asObject(Ok ?? event.result).isError ? 'error' : undefined;
}
