// One span, in any container's spelling and any of the conventions for model and tool calls.
import type { Draft } from '../../src/event/draft.ts';
import type { Kind, Usage } from '../../src/event/event.ts';
import { asList, isObject } from '../../src/event/json.ts';
import { mask } from '../../src/event/redact.ts';
import { required, toId, toNumber, toText, toTime } from '../values.ts';
import { fieldFinder, under } from './fields.ts';
import { parseLiteral, unquoteJson } from './literal.ts';
import { latencyOf, outcomeOf, spanKey } from './record.ts';
import { toolCall, withCall } from './tool.ts';
import { bucketCost, bucketUsage, COUNT_NAMES, providerUsage, toUsage, withTerms } from './usage.ts';

const attribute = (names: string) => under('attributes', names);
const inResource = (names: string) => under('resource.attributes', names);
/** A token count, under OpenInference's name for it or any name in the usage objects of GenAI and Vercel. */
const count = (field: keyof typeof COUNT_NAMES, first = '', last = '') =>
  attribute(
    `${first} ${under('gen_ai.usage', COUNT_NAMES[field])} ${under('ai.usage', COUNT_NAMES[field])} ${last}`.trim(),
  );

export const findSpanFields = fieldFinder({
  spanId: 'context.span_id span_id span_context.span_id',
  traceId: 'context.trace_id trace_id span_context.trace_id',
  parentId: 'parent_span_id parent_id parent_span_context.span_id',
  name: 'name',
  start: 'start_time_unix_nano start_time start_time_ns start_ns',
  end: 'end_time_unix_nano end_time end_time_ns end_ns',
  status: 'status.code status.status_code status',
  statusMessage: 'status.message status.description',
  events: 'events',
  logTime: 'time_unix_nano observed_time_unix_nano hr_time severity_number body',
  project: inResource('openinference.project.name service.name'),
  sessionId: `${attribute(`gen_ai.conversation.id session.id langfuse.session.id
    traceloop.association.properties.session_id ai.telemetry.metadata.sessionId`)} ${inResource('session.id')}`,
  kyaOutcome: attribute('kya.outcome'),
  agent: attribute('gen_ai.agent.name agent.name'),

  phoenixKind: 'span_kind',
  openInferenceKind: attribute('openinference.span.kind'),
  operation: attribute('gen_ai.operation.name'),
  requestType: attribute('llm.request.type'),
  vercelOperation: attribute('ai.operationId'),
  vendorKind: attribute('traceloop.span.kind langfuse.observation.type langsmith.span.kind mlflow.spanType'),

  tool: attribute('tool.name gen_ai.tool.name ai.toolCall.name traceloop.entity.name'),
  args: attribute(`gen_ai.tool.call.arguments ai.toolCall.args ai.toolCall.input gcp.vertex.agent.tool_call_args
    tool_arguments input.value traceloop.entity.input langfuse.observation.input mlflow.spanInputs`),
  parameters: attribute('tool.parameters'),
  result: attribute(`gen_ai.tool.call.result ai.toolCall.result ai.toolCall.output gcp.vertex.agent.tool_response
    tool_response output.value traceloop.entity.output langfuse.observation.output mlflow.spanOutputs`),

  provider: attribute(
    'llm.provider gen_ai.provider.name gen_ai.system llm.system ai.model.provider mlflow.llm.provider',
  ),
  model: attribute(`llm.model_name gen_ai.response.model gen_ai.request.model ai.response.model ai.model.id
    langfuse.observation.model.name mlflow.llm.model`),
  input: count('input', 'llm.token_count.prompt'),
  output: count('output', 'llm.token_count.completion'),
  total: count('total', 'llm.token_count.total', 'llm.usage.total_tokens'),
  cacheRead: count(
    'cacheRead',
    'llm.token_count.prompt_details.cache_read',
    under('ai.response.providerMetadata', 'anthropic.cacheReadInputTokens openai.cachedPromptTokens'),
  ),
  cacheWrite: count(
    'cacheWrite',
    'llm.token_count.prompt_details.cache_write',
    'ai.response.providerMetadata.anthropic.cacheCreationInputTokens',
  ),
  cacheWrite5m: count('cacheWrite5m'),
  cacheWrite1h: count('cacheWrite1h'),
  reasoning: count('reasoning', 'llm.token_count.completion_details.reasoning', 'llm.usage.reasoning_tokens'),
  webSearches: count('webSearches'),
  priority: count('priority'),
  flex: count('flex'),
  vercel6: attribute('ai.usage.inputTokenDetails.cacheReadTokens ai.usage.inputTokenDetails.noCacheTokens'),
  cost: attribute('llm.cost.total gen_ai.usage.cost mlflow.llm.cost.total_cost'),
  usageObject: attribute('mlflow.chat.tokenUsage langsmith.metadata.usage_metadata'),
  servedTier: attribute(`openai.response.service_tier gen_ai.openai.response.service_tier gen_ai.response.service_tier
    gen_ai.usage.service_tier`),
  askedTier: attribute('openai.request.service_tier gen_ai.openai.request.service_tier gen_ai.request.service_tier'),
  speed: attribute('gen_ai.usage.speed'),
  region: attribute('gen_ai.usage.inference_geo'),
  server: attribute('server.address gen_ai.openai.api_base'),
  providerMetadata: attribute('ai.response.providerMetadata'),
  settings: attribute('llm.invocation_parameters langfuse.observation.model.parameters'),
  langfuseUsage: attribute('langfuse.observation.usage_details'),
  langfuseCost: attribute('langfuse.observation.cost_details'),
});
export type SpanFields = ReturnType<typeof findSpanFields>;

const findEventFields = fieldFinder({
  name: 'name',
  text: attribute('exception.message content message exception.type'),
});

/** Lower-case hex, from hex, a UUID or base64. Hex is tested first, because it is valid base64 too. */
export function toHexId(value: unknown): string | undefined {
  if (typeof value === 'string' && /^(?!0{16})[\da-f]{16,32}$/.test(value)) return value;
  const id = value instanceof Uint8Array ? Buffer.from(value).toString('hex') : toId(value)?.replace(/^0x/i, '');
  if (!id || /^0{16,}$/.test(id)) return undefined;
  if (/^[\da-f-]{16,36}$/i.test(id)) return id.replaceAll('-', '').toLowerCase();
  if (!/^(?:[\w+/-]{11}|[\w+/-]{22}=|[\w+/-]{43})=$/.test(id)) return id;
  // One exporter encodes the hex text instead of the bytes.
  const bytes = Buffer.from(id, 'base64');
  return toHexId(/^[\da-f]{16,}$/i.test(bytes.toString('latin1')) ? bytes.toString('latin1') : bytes);
}

/** The JavaScript SDK gives a time as seconds and nanoseconds. */
export const toSpanTime = (value: unknown): number | undefined =>
  toTime(Array.isArray(value) ? value[0] * 1e3 + value[1] / 1e6 : value);

/** The text of the span's first event of this name. */
function eventText({ events }: SpanFields, name: string): unknown {
  const found = asList(parseLiteral(events)).filter(isObject).map(findEventFields);
  return found.find((event) => event.name === name)?.text;
}

const MODEL_ROLES =
  /^(?:llm|chat|chat_model|completion|text_completion|generate_content|generation|dogenerate|dostream)$/;
const TOOL_ROLES = /^(?:tool|execute_tool|toolcall)$/;
const kindOf = (role: string): Kind => (MODEL_ROLES.test(role) ? 'llm' : TOOL_ROLES.test(role) ? 'tool' : 'span');

/** What Phoenix says when it does not know, and OpenTelemetry's own span kinds. */
const SAYS_NOTHING = /unknown|internal|client|server|producer|consumer|unspecified|^\d$/i;

/** What the span is, in the words of the first convention that says. Token counts alone do not make a model call. */
function roleOf(fields: SpanFields): string {
  const declared = [fields.phoenixKind, fields.openInferenceKind].find((kind) => kind && !SAYS_NOTHING.test(`${kind}`));
  const vercel = toText(fields.vercelOperation)?.split('.').at(-1);
  return (
    toText(
      declared ?? fields.operation ?? fields.requestType ?? vercel ?? unquoteJson(fields.vendorKind),
    )?.toLowerCase() ?? ''
  );
}

/** A usage object may break down counts that the span's own attributes give only as totals. */
function tokensOf(fields: SpanFields, cacheIsApart: boolean): Usage | undefined {
  const own = toUsage(fields, cacheIsApart);
  const object = providerUsage(fields.usageObject);
  return (
    (own && (own.cacheReadTokens || own.inputTokens !== object?.inputTokens) ? own : object) ??
    own ??
    bucketUsage(fields.langfuseUsage)
  );
}

/** OpenAI's regional endpoints have the region in their name. */
const regionOf = ({ server }: SpanFields) => /(?:^|\/)([a-z]{2})\.api\.openai\.com/.exec(toText(server) ?? '')?.[1];

function usageOf(fields: SpanFields, provider: string | undefined): Usage {
  // Before version 6, Vercel's SDK passed on these providers' own counts, which leave cache out.
  const cacheIsApart =
    fields.vercelOperation !== undefined && fields.vercel6 === undefined && /anthropic|bedrock/.test(provider ?? '');
  const tokens = tokensOf(fields, cacheIsApart);
  const served = {
    service_tier: fields.servedTier,
    speed: fields.speed,
    inference_geo: fields.region ?? regionOf(fields),
  };
  const asked = fields.askedTier ? { service_tier: fields.askedTier } : fields.settings;
  const usage = withTerms(tokens, [{ usage: served }, fields.providerMetadata, fields.result], asked);
  return { ...usage, costUsd: toNumber(fields.cost) || bucketCost(fields.langfuseCost) };
}

/** `tool.parameters` is meant to be the tool's schema, but some emitters put the arguments there. */
function argumentsOf(fields: SpanFields): unknown {
  const args = fields.args ?? eventText(fields, 'gen_ai.tool.message');
  if (args !== undefined) return args;
  const parameters = parseLiteral(fields.parameters);
  return isObject(parameters) && 'properties' in parameters ? undefined : parameters;
}

/** The names that SDKs and Phoenix use when none was set are no project. */
export function projectOf(fields: Pick<SpanFields, 'project'>, resource?: SpanFields): string | undefined {
  const project = toText(fields.project ?? resource?.project);
  return project === 'default' || project?.startsWith('unknown_service') ? undefined : project;
}

const KYA_OUTCOMES = ['blocked', 'unknown'] as const;

export function spanDraft(fields: SpanFields, resource?: SpanFields): Draft {
  const spanId = required(toHexId(fields.spanId), 'span id');
  const traceId = required(toHexId(fields.traceId), 'trace id');
  const parentId = toHexId(fields.parentId);
  const name = toText(fields.name);
  const role = roleOf(fields);
  const [start, end] = [required(toSpanTime(fields.start), 'start time'), toSpanTime(fields.end)];
  const failed = /^2(?:\.0)?$|error$/i.test(toText(fields.status) ?? '');
  const draft: Draft = {
    key: spanKey(traceId, spanId),
    // kya gives its own spans their events' ids.
    id: fields.kyaOutcome !== undefined && /^[\da-f]{16}$/.test(spanId) ? spanId : undefined,
    parentKey: parentId ? spanKey(traceId, parentId) : undefined,
    time: start,
    sessionId: toText(unquoteJson(fields.sessionId ?? resource?.sessionId)),
    traceId,
    project: projectOf(fields, resource),
    agentId: toText(fields.agent) ?? (role === 'agent' ? name : undefined),
    kind: kindOf(role),
    name,
    // A span's status cannot say that kya stopped the call, or never saw it end.
    outcome: KYA_OUTCOMES.find((outcome) => outcome === fields.kyaOutcome) ?? outcomeOf(failed, end),
    error: failed ? toText(fields.statusMessage ?? eventText(fields, 'exception')) : undefined,
    latencyMs: latencyOf(start, end),
  };
  if (draft.kind === 'tool') {
    const call = toolCall(toText(fields.tool) ?? name, argumentsOf(fields));
    withCall(draft, call, fields.result ?? eventText(fields, 'gen_ai.choice'));
  } else if (draft.kind === 'llm') {
    // Masked first, since a secret in other letter case would match no pattern.
    const provider = mask(toText(unquoteJson(fields.provider)) ?? '').toLowerCase() || undefined;
    Object.assign(draft, usageOf(fields, provider), { provider, model: toText(unquoteJson(fields.model)) });
  }
  return draft;
}
