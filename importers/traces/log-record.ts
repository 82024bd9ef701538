// One OpenTelemetry log record. Those of Claude Code, Codex and Gemini CLI include tool and model calls.
import type { ToolCall } from '../../src/event/action.ts';
import type { Draft } from '../../src/event/draft.ts';
import type { Outcome, Usage } from '../../src/event/event.ts';
import { hostFailureIn } from '../../src/event/failure.ts';
import { toolCallKey } from '../../src/event/ids.ts';
import { type Json, stringsOf } from '../../src/event/json.ts';
import { redactLine } from '../../src/event/redact.ts';
import { termsOf } from '../../src/event/terms.ts';
import { required, toNumber, toText } from '../values.ts';
import { fieldFinder, fromAnyValue, under } from './fields.ts';
import { parseObject } from './literal.ts';
import { spanKey } from './record.ts';
import { projectOf, type SpanFields, toHexId, toSpanTime } from './span.ts';
import { withCall } from './tool.ts';
import { toUsage } from './usage.ts';

const attribute = (names: string) => under('attributes', names);

const findFields = fieldFinder({
  name: `${attribute('event.name')} event_name`,
  body: 'body',
  time: 'time_unix_nano hr_time timestamp',
  eventTime: attribute('event.timestamp'),
  observedTime: 'observed_time_unix_nano hr_time_observed observed_timestamp',
  sequence: attribute('event.sequence'),
  traceId: 'trace_id span_context.trace_id',
  spanId: 'span_id span_context.span_id',
  sessionId: attribute('session.id conversation.id gen_ai.conversation.id'),
  eventKind: attribute('event.kind'),
  duration: attribute('duration_ms'),
  success: attribute('success'),
  error: attribute('error.message error'),
  decision: attribute('decision'),
  tool: attribute('tool_name function_name'),
  server: attribute('mcp_server mcp_server_name'),
  callId: attribute('tool_use_id call_id'),
  args: attribute('tool_input arguments function_args'),
  parameters: attribute('tool_parameters'),
  result: attribute('output'),
  model: attribute('model'),
  input: attribute('input_tokens input_token_count'),
  output: attribute('output_tokens output_token_count'),
  thoughts: attribute('thoughts_token_count'),
  cacheRead: attribute('cache_read_tokens cached_token_count cached_content_token_count'),
  cacheWrite: attribute('cache_creation_tokens cache_write_token_count'),
  cacheWrite1h: attribute('cache_creation_1h_tokens'),
  speed: attribute('speed'),
  tier: attribute('service_tier'),
  cost: attribute('cost_usd'),
});
type Fields = ReturnType<typeof findFields>;

const PRODUCTS = new Map(Object.entries({ claude_code: 'claude', codex: 'codex', gemini_cli: 'gemini' }));
const UNPREFIXED = /^(?:api_request|api_error|tool_result|tool_decision|user_prompt)$/;
const TOOL_EVENTS = new Set(['claude_code.tool_result', 'codex.tool_result', 'gemini_cli.tool_call']);

/** Claude Code puts the full name in the body, and the short one in `event.name`. Any other body is free text. */
function nameOf(fields: Fields): string {
  const body = toText(fromAnyValue(fields.body));
  if (body && /^(?:claude_code|codex|gemini_cli)\.[\w.]+$/.test(body)) return body;
  const name = toText(fields.name) ?? (body && UNPREFIXED.test(body) ? body : 'log');
  return UNPREFIXED.test(name) ? `claude_code.${name}` : name;
}

/** Codex logs each response twice, once without its tokens. */
const isModelCall = (name: string, { eventKind, input, output }: Fields) =>
  name === 'claude_code.api_request' ||
  name === 'gemini_cli.api_response' ||
  (name === 'codex.sse_event' && eventKind === 'response.completed' && (input ?? output) !== undefined);

/** Claude Code counts cache apart from input, and Gemini CLI counts thinking apart from output. */
function usageOf(fields: Fields, product: string | undefined): Usage {
  const output = (toNumber(fields.output) ?? 0) + (toNumber(fields.thoughts) ?? 0);
  const tokens = toUsage({ ...fields, output }, product === 'claude');
  return { ...tokens, ...termsOf(fields.speed, fields.tier), costUsd: toNumber(fields.cost) || undefined };
}

function outcomeOf(name: string, { decision, success, error }: Fields): Outcome {
  if (/^(?:reject|denied|abort)/i.test(toText(decision) ?? '')) return 'blocked';
  const failed = success === undefined ? error !== undefined : String(success).toLowerCase() === 'false';
  return failed || name.endsWith('.api_error') ? 'error' : 'ok';
}

/** Without `tool_input`, Claude Code still describes a shell command or an MCP tool in `tool_parameters`. */
function callOf(fields: Fields): ToolCall {
  const details = parseObject(fields.parameters);
  const command = details.full_command ?? details.bash_command;
  const tool = toText(details.mcp_tool_name ?? fields.tool) ?? 'tool';
  const server = tool.startsWith('mcp__') ? undefined : toText(details.mcp_server_name ?? fields.server);
  return { tool, server, args: fields.args ?? (command ? { command } : fields.parameters) };
}

/** A log record has no id, so its content stands in. Ids are plain hashes, which is why text is masked first. */
function identityOf(fields: Fields): string {
  const { time, eventTime, observedTime, sequence, eventKind, callId, tool, duration, input, output } = fields;
  const text = [fields.args, fromAnyValue(fields.body)].map((part) => redactLine(stringsOf(part).join(' '), 200));
  const times = [time, eventTime, observedTime].map(toSpanTime);
  return [...times, sequence, eventKind, callId, tool, duration, input, output, ...text].join('\0');
}

export function logDraft(record: Json, resource?: SpanFields): Draft {
  const fields = findFields(record);
  const name = nameOf(fields);
  const product = PRODUCTS.get(name.split('.')[0]!);
  const sessionId = toText(fields.sessionId ?? resource?.sessionId);
  const [traceId, spanId, callId] = [toHexId(fields.traceId), toHexId(fields.spanId), toText(fields.callId)];
  const kind = TOOL_EVENTS.has(name) ? 'tool' : isModelCall(name, fields) ? 'llm' : 'span';
  const outcome = outcomeOf(name, fields);
  // A call that was refused has a decision and no result.
  const isCall = kind === 'tool' || (name.endsWith('.tool_decision') && outcome === 'blocked');
  const draft: Draft = {
    key:
      isCall && sessionId && callId
        ? toolCallKey(sessionId, callId)
        : ['log', sessionId ?? '', spanId ?? '', name, identityOf(fields)],
    parentKey: traceId && spanId ? spanKey(traceId, spanId) : undefined,
    time: required(toSpanTime(fields.time) ?? toSpanTime(fields.eventTime) ?? toSpanTime(fields.observedTime), 'time'),
    retold: product !== undefined && (isCall || kind === 'llm'),
    sessionId,
    traceId,
    product,
    project: product ? undefined : projectOf({}, resource),
    kind,
    name,
    outcome,
    error: outcome === 'ok' ? undefined : toText(fields.error),
    latencyMs: toNumber(fields.duration),
  };
  if (kind === 'tool') return withCall(draft, callOf(fields), fields.result, hostFailureIn);
  if (kind === 'llm') return Object.assign(draft, usageOf(fields, product), { model: toText(fields.model) });
  if (!name.endsWith('.tool_decision')) return draft;
  return Object.assign(draft, { kind: 'note', name: toText(fields.tool) ?? name, summary: toText(fields.decision) });
}
