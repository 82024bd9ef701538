import { test } from 'uvu';
import * as assert from 'uvu/assert';
import langfuse from '../../importers/langfuse.ts';
import langsmith from '../../importers/langsmith.ts';
import otel from '../../importers/otel.ts';
import { draftsOf } from '../support/drafts.js';

const [start, end] = ['2026-09-01T10:00:00Z', '2026-09-01T10:00:01Z'];
const json = JSON.stringify;

const span = (attributes) =>
  draftsOf(otel, [
    { trace_id: 'a'.repeat(32), span_id: 'b'.repeat(16), name: 'step', start_time: start, end_time: end, attributes },
  ])[0];
const chat = (attributes) =>
  span({
    'gen_ai.operation.name': 'chat',
    'gen_ai.usage.input_tokens': 100,
    'gen_ai.usage.output_tokens': 20,
    ...attributes,
  });
const run = (fields) =>
  draftsOf(langsmith, [{ id: 'r', run_type: 'llm', start_time: start, end_time: end, ...fields }])[0];
const observation = (fields) =>
  draftsOf(langfuse, [{ id: 'o', traceId: 't', type: 'GENERATION', startTime: start, endTime: end, ...fields }])[0];

const tokens = (draft) => [draft.inputTokens, draft.outputTokens, draft.cacheReadTokens ?? 0, draft.cacheWriteTokens];
const terms = ({ tier, region, webSearches }) => [tier, region, webSearches].filter(Boolean).join(' ');

test('cached tokens are read under each spelling', () => {
  for (const name of ['cached_tokens', 'cache_read_tokens', 'input_tokens.cached', 'details.cached_content_tokens'])
    assert.equal(tokens(chat({ [`gen_ai.usage.${name}`]: 60 })), [100, 20, 60, 0], name);
  const details = "{'cache_read': 60, 'cache_creation': 30}";
  assert.equal(tokens(chat({ 'gen_ai.usage.input_token_details': details })), [100, 20, 60, 30]);
  const usage = { prompt_tokens: 100, completion_tokens: 20, prompt_cache_hit_tokens: 60 };
  assert.equal(tokens(run({ outputs: { usage } })), [100, 20, 60, 0]);
});

test('cache and reasoning are added only where they were left out', () => {
  const counted = (total) =>
    tokens(
      chat({
        'gen_ai.usage.cached_tokens': 60,
        'gen_ai.usage.reasoning_tokens': 5,
        'gen_ai.usage.total_tokens': total,
      }),
    );
  assert.equal(
    [undefined, 120, 125, 180, 185].map((total) => counted(total).slice(0, 2).join()),
    ['100,20', '100,20', '100,25', '160,20', '160,25'],
  );
  assert.is(chat({ 'llm.token_count.completion_details.reasoning': 300 }).outputTokens, 320);
  const google = { promptTokenCount: 100, candidatesTokenCount: 20, thoughtsTokenCount: 5, totalTokenCount: 125 };
  assert.equal(tokens(observation({ usageDetails: google })), [100, 25, 0, 0]);
  const summed = { input: 100, output: 20, 'prompt_details.cache_read': 60, total: 180 };
  assert.equal(tokens(observation({ usageDetails: summed })), [100, 20, 60, 0]);
});

test("MLflow's spans give model and tool calls", () => {
  const counts = { input_tokens: 100, output_tokens: 20, total_tokens: 120, cache_read_input_tokens: 60 };
  const cache = { cache_creation_input_tokens: 30, cache_creation_input_tokens_above_1hr: 10 };
  const call = span({
    'mlflow.spanType': json('LLM'),
    'mlflow.llm.model': json('claude-opus-5'),
    'mlflow.chat.tokenUsage': json({ ...counts, ...cache }),
  });
  assert.equal([call.model, ...tokens(call), call.cacheWrite1hTokens], ['claude-opus-5', 100, 20, 60, 30, 10]);
  const tool = span({
    'mlflow.spanType': json('TOOL'),
    'mlflow.spanInputs': '{"id":1}',
    'mlflow.spanOutputs': json('Error: no'),
  });
  assert.equal([tool.call.args, tool.outcome], [{ id: 1 }, 'error']);
});

test("the tier is the response's, or else the request's, and never what the model wrote", () => {
  const usage = { input_tokens: 1, speed: 'fast', inference_geo: 'us', server_tool_use: { web_search_requests: 2 } };
  for (const [draft, expected] of [
    [chat({ 'openai.request.service_tier': 'flex' }), 'flex'],
    [chat({ 'openai.request.service_tier': 'priority', 'openai.response.service_tier': 'default' }), ''],
    [chat({ 'llm.invocation_parameters': json({ service_tier: 'priority' }) }), 'priority'],
    [chat({ 'ai.response.providerMetadata': json({ openai: { serviceTier: 'flex' } }) }), 'flex'],
    [chat({ 'server.address': 'eu.api.openai.com' }), 'eu'],
    [chat({ 'output.value': json({ usage }) }), 'fast us 2'],
    [chat({ 'output.value': json({ speed: 'fast', service_tier: 'gold' }) }), ''],
    [run({ outputs: { usage } }), 'fast us 2'],
    [run({ outputs: { service_tier: 'flex', usage: { prompt_tokens: 1 } } }), 'flex'],
    [observation({ usageDetails: { input: 1 }, modelParameters: { service_tier: 'flex' } }), 'flex'],
  ])
    assert.is(terms(draft), expected);
});

test("LangChain's tier buckets count once, whether or not the SDK took them out of the input", () => {
  for (const [input, output] of [
    [100, 20],
    [0, 0],
  ]) {
    const usageDetails = { input, output, input_priority: 40, input_priority_cache_read: 60, output_priority: 20 };
    const draft = observation({ usageDetails });
    assert.equal([...tokens(draft), draft.tier], [100, 20, 60, 0, 'priority']);
  }
});

test('a tool result that is an error fails in each source', () => {
  const outcomes = (output) => [
    span({ 'openinference.span.kind': 'TOOL', 'output.value': output }).outcome,
    run({ run_type: 'tool', outputs: { output } }).outcome,
    observation({ type: 'TOOL', output }).outcome,
  ];
  assert.equal(outcomes('Error: sold out'), ['error', 'error', 'error']);
  assert.equal(outcomes(json({ isError: true })), ['error', 'error', 'error']);
  assert.equal(outcomes('3 in stock'), ['ok', 'ok', 'ok']);
});

test("Langfuse: Vercel's tools get their own names, and events their project", () => {
  const metadata = { attributes: { 'ai.toolCall.name': 'refund' }, resourceAttributes: { 'service.name': 'billing' } };
  const draft = observation({ type: 'TOOL', name: 'ai.toolCall', projectId: 'p7', metadata: json(metadata) });
  assert.equal([draft.call.tool, draft.project], ['refund', 'billing']);
  const unnamed = { resourceAttributes: { 'service.name': 'unknown_service:node' } };
  assert.is(observation({ projectId: 'p7', metadata: unnamed }).project, 'p7');
});

test.run();
