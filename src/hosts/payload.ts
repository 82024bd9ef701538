// Reads any host's hook payload. Hosts rename fields between releases, so every known spelling is read for all.
import type { ToolCall } from '../event/action.ts';
import { plainFolder } from '../event/dialect.ts';
import type { Draft } from '../event/draft.ts';
import type { Usage } from '../event/event.ts';
import { hostFailureIn } from '../event/failure.ts';
import { toolCallKey } from '../event/ids.ts';
import { asList, asObject, asText, type Json } from '../event/json.ts';
import { termsOf } from '../event/terms.ts';
import { claude } from './claude.ts';
import type { HookHost, Place, ServerNames } from './host.ts';
import { HOOK_HOSTS } from './registry.ts';

const BEFORE = /^(?:pre_?tool_?use|before(?:tool|shellexecution|mcpexecution|readfile)|tool\.execute\.before)$/i;
const AFTER = /^(?:post_?tool_?use(?:_?failure)?|after(?:tool|shellexecution|mcpexecution)|tool\.execute\.after)$/i;

export interface HookCall {
  phase: 'before' | 'after';
  /** A payload has no time that every host gives, so the caller supplies it. */
  draft: Omit<Draft, 'time'> & { call: ToolCall };
}

const first = (payload: Json, ...keys: string[]) => payload[keys.find((key) => payload[key] != null) ?? ''];
const text = (payload: Json, ...keys: string[]) => asText(first(payload, ...keys));

function number(payload: Json, ...keys: string[]): number | undefined {
  const value = first(payload, ...keys);
  return typeof value === 'number' ? value : undefined;
}

/** The host that sent a payload. `named` is the one whose config ran the hook, which other hosts may have read too. */
export function senderOf(payload: Json, named?: HookHost, env: Place['env'] = {}): HookHost {
  if (named && !named.hooks.borrowed) return named;
  return HOOK_HOSTS.find((host) => host.hooks.recognises?.(payload, env)) ?? named ?? claude;
}

function usageOf(payload: Json): Usage & Pick<Draft, 'model'> {
  const usage = asObject(payload.usage);
  const input = number(usage, 'input_tokens', 'inputTokens', 'prompt_tokens', 'promptTokens');
  const outputTokens = number(usage, 'output_tokens', 'outputTokens', 'completion_tokens', 'completionTokens');
  if (input === undefined && outputTokens === undefined) return {};
  // Anthropic's cache counts are beside its input count; OpenAI's are within it.
  const read = number(usage, 'cache_read_input_tokens');
  const cacheWriteTokens = number(usage, 'cache_creation_input_tokens');
  const details = asObject(first(usage, 'input_tokens_details', 'prompt_tokens_details'));
  return {
    model: text(payload, 'model') ?? text(usage, 'model'),
    inputTokens: input === undefined ? undefined : input + (read ?? 0) + (cacheWriteTokens ?? 0),
    outputTokens,
    cacheReadTokens: read ?? number(usage, 'cached_input_tokens') ?? number(details, 'cached_tokens'),
    cacheWriteTokens,
    cacheWrite1hTokens: number(asObject(usage.cache_creation), 'ephemeral_1h_input_tokens'),
    webSearches: number(asObject(usage.server_tool_use), 'web_search_requests'),
    ...termsOf(usage.speed, usage.service_tier ?? payload.service_tier, usage.inference_geo),
  };
}

function resultOf(payload: Json, call: ToolCall, output: unknown, { hooks }: HookHost, failed: boolean) {
  const error =
    text(payload, 'error', 'error_message') ??
    text(asObject(payload.error), 'message') ??
    hooks.failure?.(output) ??
    hostFailureIn(call, output);
  const outcome = failed || error !== undefined ? 'error' : 'ok';
  return { outcome, output, error, latencyMs: number(payload, 'duration_ms', 'durationMs', 'duration') } as const;
}

/** Gives `undefined` for an event that is not about a tool call, and throws if one names no tool. */
export function readPayload(payload: Json, host: HookHost, servers: ServerNames = () => []): HookCall | undefined {
  const output = first(payload, 'tool_response', 'tool_result', 'tool_output', 'toolResult', 'result_json', 'output');
  // Copilot names no event.
  const event = text(payload, 'hook_event_name', 'hookEventName');
  const isAfter = event ? !BEFORE.test(event) : (output ?? payload.error) != null;
  if (event && isAfter && !AFTER.test(event)) return undefined;

  const named = {
    tool: text(payload, 'tool_name', 'toolName', 'tool') ?? '',
    args: first(payload, 'tool_input', 'toolInput', 'toolArgs', 'args') ?? {},
  };
  const call = host.hooks.call?.(named, payload, servers) ?? named;
  if (!call.tool) throw new Error('The payload names no tool.');
  const sessionId = text(payload, 'conversation_id', 'session_id', 'sessionId', 'sessionID');
  const callId = text(payload, 'tool_use_id', 'toolUseId', 'tool_call_id', 'callID');
  return {
    phase: isAfter ? 'after' : 'before',
    draft: {
      kind: 'tool',
      key: callId && !host.hooks.privateIds?.test(callId) ? toolCallKey(sessionId ?? '', callId) : undefined,
      sessionId,
      // Kimi names the main agent too; the others name subagents only.
      agentId: payload.agent_id === 'main' ? undefined : text(payload, 'agent_id'),
      product: host.id,
      cwd: plainFolder(text(payload, 'cwd') ?? asText(asList(payload.workspace_roots)[0])),
      call,
      ...usageOf(payload),
      ...(isAfter && resultOf(payload, call, output, host, /failure$/i.test(event ?? ''))),
    },
  };
}
