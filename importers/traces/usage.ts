// Token counts in kya's terms, where input includes cache and output includes reasoning.
import type { Usage } from '../../src/event/event.ts';
import { isObject } from '../../src/event/json.ts';
import { termsOf } from '../../src/event/terms.ts';
import { toNumber } from '../values.ts';
import { type Fields, fieldFinder, under } from './fields.ts';
import { parseLiteral, parseObject } from './literal.ts';

/** Beside its amounts, a free-form map may hold a unit or a breakdown. */
const amountIn = (bucket: unknown) => (typeof bucket !== 'object' && Number(bucket) ? toNumber(bucket)! : 0);

/** The names under each of the objects that break down the input. */
const inputDetail = (names: string) =>
  ['input_token_details', 'input_tokens_details', 'prompt_token_details', 'prompt_tokens_details', 'details']
    .map((parent) => under(parent, names))
    .join(' ');

/** What SDKs and tracers call each part of a usage object. LangChain puts the service tier before some names. */
export const COUNT_NAMES = {
  input: 'input_tokens prompt_tokens prompt_token_count',
  output: 'output_tokens completion_tokens candidates_token_count',
  total: 'total_tokens total_token_count',
  cacheRead: `${inputDetail(`priority_cache_read flex_cache_read cache_read cached_tokens cache_read_tokens
    cache_read_input_tokens cached_content_tokens`)} cache_read_input_tokens cache_read_tokens cached_input_tokens
    input_cached_tokens input_tokens.cached cached_tokens cached_content_token_count prompt_cache_hit_tokens`,
  cacheWrite: `${inputDetail(`priority_cache_creation flex_cache_creation cache_creation cache_write cache_write_tokens
    cache_creation_tokens cache_creation_input_tokens`)} cache_creation_input_tokens cache_write_input_tokens
    cache_write_tokens cache_creation_tokens input_tokens.cache_write`,
  cacheWrite5m: `${inputDetail('ephemeral_5m_input_tokens')} cache_creation.ephemeral_5m_input_tokens`,
  cacheWrite1h: `${inputDetail('ephemeral_1h_input_tokens ephemeral_1hr_input_tokens')}
    cache_creation.ephemeral_1h_input_tokens cache_creation_input_tokens_above_1hr`,
  reasoning: `reasoning_tokens reasoning.output_tokens thoughts_token_count details.thoughts_tokens
    output_token_details.reasoning output_token_details.reasoning_tokens output_tokens_details.reasoning_tokens
    completion_tokens_details.reasoning_tokens`,
  webSearches: 'server_tool_use.web_search_requests web_search_requests details.web_search_requests',
  priority: 'input_token_details.priority prompt_token_details.priority',
  flex: 'input_token_details.flex prompt_token_details.flex',
};
type Counts = Fields<keyof typeof COUNT_NAMES>;

/**
 * Gives nothing for all zeros, which is how servers write "not reported". Cache is added to input if the source is
 * known to count it apart. Cache and reasoning are also added where the total shows that they were left out, or where
 * they are too large to be a part.
 */
export function toUsage(counts: Counts, cacheIsApart = false): Usage | undefined {
  const [input, output] = [toNumber(counts.input), toNumber(counts.output)];
  const cacheReadTokens = toNumber(counts.cacheRead);
  const cacheWrite1hTokens = toNumber(counts.cacheWrite1h);
  const byLifetime = (toNumber(counts.cacheWrite5m) ?? 0) + (cacheWrite1hTokens ?? 0);
  const cacheWriteTokens = Math.max(toNumber(counts.cacheWrite) ?? 0, byLifetime);
  const cache = (cacheReadTokens ?? 0) + cacheWriteTokens;
  if (!input && !output && !cache) return undefined;
  const reasoning = amountIn(counts.reasoning);
  const uncounted = amountIn(counts.total) - (input ?? 0) - (output ?? 0);
  const whole = (count: number | undefined, part: number, isApart = false) =>
    part && (isApart || part > (count ?? 0) || part === uncounted || cache + reasoning === uncounted)
      ? (count ?? 0) + part
      : count;
  return {
    inputTokens: whole(input, cache, cacheIsApart),
    outputTokens: whole(output, reasoning),
    cacheReadTokens,
    cacheWriteTokens,
    cacheWrite1hTokens,
    webSearches: amountIn(counts.webSearches) || undefined,
    tier: (['priority', 'flex'] as const).find((tier) => counts[tier] !== undefined),
  };
}

const findCounts = fieldFinder({
  ...COUNT_NAMES,
  anthropicCache: 'cache_read_input_tokens cache_creation_input_tokens',
});

/** Reads the usage object of LangChain, MLflow, OpenAI, Anthropic or Google. */
export function providerUsage(value: unknown): Usage | undefined {
  const usage = parseLiteral(value);
  if (!isObject(usage)) return undefined;
  const counts = findCounts(usage);
  // Anthropic's own object has no total. Gateways that copy its cache keys add one, and count cache as input.
  return toUsage(counts, counts.anthropicCache !== undefined && counts.total === undefined);
}

/** Where a response, or a tracer's copy of one, says how it was served. */
const served = (names: string) =>
  [
    'usage',
    'llm_output.usage',
    'llm_output',
    'response_metadata.usage',
    'response_metadata',
    'anthropic.usage',
    'openai',
  ]
    .map((parent) => under(parent, names))
    .join(' ');

const findTerms = fieldFinder({
  speed: served('speed'),
  tier: `${served('service_tier')} usage_metadata.traffic_type`,
  region: served('inference_geo'),
  webSearches: served('server_tool_use.web_search_requests'),
});

const NAMES_TERMS = /service_?tier|traffic_?type|speed['"]|inference_geo|web_search_requests/i;

/** Most records name no terms, and their text is not worth parsing. */
const withAnyTerms = (source: unknown) =>
  typeof source === 'string' && !NAMES_TERMS.test(source) ? {} : parseObject(source);

/**
 * Adds the tier, region and searches that the first of the responses names, as an object or as its text. The tier
 * that the request's settings ask for comes last, since a request may be served in another.
 */
export function withTerms(usage: Usage | undefined, responses: unknown[], settings?: unknown): Usage | undefined {
  if (!usage) return undefined;
  const asked = withAnyTerms(settings);
  const named: ReturnType<typeof findTerms> = { tier: asked.service_tier ?? asked.serviceTier };
  for (const response of responses.map(withAnyTerms).reverse()) {
    // Without `usage`, the object may be what the model wrote, where `service_tier` can mean anything.
    if (response.usage) named.tier = response.service_tier ?? named.tier;
    Object.assign(named, findTerms(response));
  }
  const terms = termsOf(named.speed, usage.tier ?? named.tier, named.region);
  return { ...usage, ...terms, webSearches: usage.webSearches || amountIn(named.webSearches) || undefined };
}

const PROVIDER_KEYS = [
  'prompt_tokens',
  'promptTokens',
  'input_tokens_details',
  'prompt_token_count',
  'promptTokenCount',
];

/** Reads Langfuse's `usageDetails`, whose keys are free-form buckets that are meant not to overlap. */
export function bucketUsage(value: unknown): Usage | undefined {
  const buckets = parseObject(value);
  if (PROVIDER_KEYS.some((key) => key in buckets)) return providerUsage(buckets);
  const sums = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, cacheWrite1h: 0, reasoning: 0, webSearches: 0 };
  /** LangChain's buckets for a service tier. Some SDKs take them out of the plain buckets, and some do not. */
  const tiered = { input: 0, output: 0 };
  let tier: string | undefined;
  for (const key in buckets) {
    const count = amountIn(buckets[key]);
    const ownTier = /_(priority|flex)(?:_|$)/.exec(key)?.[1];
    tier ??= ownTier;
    if (key.includes('input')) (ownTier ? tiered : sums).input += count;
    else if (key.includes('output')) (ownTier ? tiered : sums).output += count;
    else if (/^(?:reasoning|thought)/.test(key)) sums.reasoning = count;
    else if (key.includes('web_search')) sums.webSearches = count;
    if (!key.includes('cache')) continue;
    if (/creation|write/.test(key)) sums.cacheWrite += count;
    else if (/read|cached/.test(key)) sums.cacheRead = Math.max(sums.cacheRead, count);
    if (key.includes('1h')) sums.cacheWrite1h += count;
  }
  // Some SDKs leave cache inside `input` as well, which only the total gives away.
  const [input, output] = [toNumber(buckets.input) ?? 0, toNumber(buckets.output) ?? 0];
  const whole =
    input + output === toNumber(buckets.total)
      ? { input, output }
      : { input: Math.max(sums.input, tiered.input), output: Math.max(sums.output, tiered.output) };
  // The server's total is the sum of all buckets, so it does not show whether cache is a part of the input.
  const isApart = whole.input + whole.output + sums.reasoning === toNumber(buckets.total);
  const usage = toUsage({ ...sums, ...whole, total: isApart ? buckets.total : undefined });
  return usage && { ...usage, tier };
}

/** Reads Langfuse's `costDetails`: the total, or else the sum of its buckets. Zero is unknown. */
export function bucketCost(value: unknown): number | undefined {
  const buckets = parseObject(value);
  const sum = () => Object.values(buckets).reduce<number>((total, cost) => total + amountIn(cost), 0);
  return toNumber(buckets.total) || sum() || undefined;
}
