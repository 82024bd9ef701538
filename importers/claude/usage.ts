// The usage of one response of Anthropic's API, which may have taken several passes through one or more models.
import { TOKEN_FIELDS, type Usage } from '../../src/event/event.ts';
import { asList, asObject, asText, type Json } from '../../src/event/json.ts';
import { termsOf } from '../../src/event/terms.ts';
import { toNumber } from '../values.ts';

/** The API's `input_tokens` leaves out both cache counts. */
function tokensOf(usage: Json): Usage {
  const cacheReadTokens = toNumber(usage.cache_read_input_tokens) ?? 0;
  const cacheWriteTokens = toNumber(usage.cache_creation_input_tokens) ?? 0;
  const fresh = toNumber(usage.input_tokens);
  return {
    inputTokens: fresh === undefined ? undefined : fresh + cacheReadTokens + cacheWriteTokens,
    outputTokens: toNumber(usage.output_tokens),
    cacheReadTokens,
    cacheWriteTokens,
    cacheWrite1hTokens: toNumber(asObject(usage.cache_creation).ephemeral_1h_input_tokens),
  };
}

const iterationsOf = (usage: Json) => asList(usage.iterations).map(asObject);

/** The type of the passes that wrote the answer. After a fallback, those of type `message` are declined attempts. */
const answerType = (iterations: Json[]) =>
  iterations.some(({ type }) => type === 'fallback_message') ? 'fallback_message' : 'message';

/** With an advisor, the top-level input may count only the answering model's first pass. */
function addPasses(tokens: Usage, iterations: Json[]): void {
  const answer = answerType(iterations);
  const passes = iterations.filter(({ type }) => type === answer).map(tokensOf);
  for (const field of TOKEN_FIELDS) {
    const sum = passes.reduce((total, pass) => total + (pass[field] ?? 0), 0);
    if (sum > (tokens[field] ?? 0)) tokens[field] = sum;
  }
}

/** What the answering model used. */
export function answerUsage(usage: Json): Usage {
  const tokens = tokensOf(usage);
  if (usage.iterations) addPasses(tokens, iterationsOf(usage));
  // Set one by one: every line of a log comes through here, and a spread would give each result a shape of its own.
  const { tier, region } = termsOf(usage.speed, usage.service_tier, usage.inference_geo);
  tokens.tier = tier;
  tokens.region = region;
  tokens.webSearches = toNumber(asObject(usage.server_tool_use).web_search_requests);
  return tokens;
}

export type SideCall = Usage & { index: number; model?: string };

/** The passes that are billed beside the top-level counts: an advisor, a compaction, an attempt declined midway. */
export function sideCalls(usage: Json, model: string | undefined, advisor: string | undefined): SideCall[] {
  const iterations = iterationsOf(usage);
  const fellBack = answerType(iterations) !== 'message';
  return iterations.flatMap((pass, index) => {
    const isAdvisor = pass.type === 'advisor_message';
    const wasDeclined = fellBack && pass.type === 'message' && toNumber(pass.output_tokens);
    if (!isAdvisor && !wasDeclined && pass.type !== 'compaction') return [];
    // Fast mode is a setting of the model that was asked, not of its advisor.
    const speed = pass.speed ?? (isAdvisor ? undefined : usage.speed);
    const terms = termsOf(speed, usage.service_tier, usage.inference_geo);
    return { ...tokensOf(pass), ...terms, index, model: asText(pass.model) ?? (isAdvisor ? advisor : model) };
  });
}
