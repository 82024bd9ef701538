import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import claude from '../../importers/claude.ts';
import codex from '../../importers/codex.ts';
import { draftsOf } from '../support/drafts.js';
import { callsOf, countsOf, eventsIn, importing } from '../support/history.js';
import { jsonl, scratch } from '../support/kya.js';

let clock = 0;
function line(type, message, fields) {
  const timestamp = new Date(Date.parse('2026-09-01') + ++clock * 1000).toISOString();
  return { type, sessionId: 's1', uuid: `u${clock}`, cwd: '/w/app', timestamp, message, ...fields };
}
const prompt = (fields) => line('user', { content: 'go on' }, fields);
const result = (id, content, block, fields) =>
  line('user', { content: [{ type: 'tool_result', tool_use_id: id, content, ...block }] }, fields);
const reply = (id, input_tokens, output_tokens, { usage, content = [], stop = 'end_turn', ...fields } = {}) =>
  line(
    'assistant',
    { id, model: 'claude-opus-5', content, stop_reason: stop, usage: { input_tokens, output_tokens, ...usage } },
    fields,
  );
const use = (id, name, input) => ({ content: [{ type: 'tool_use', id, name, input }] });

const modelCalls = (importer, records) => draftsOf(importer, records).filter(({ kind }) => kind === 'llm');
const tokensOf = (records) => modelCalls(claude, records).map((call) => [call.inputTokens, call.outputTokens]);
const pass = (type, input_tokens, output_tokens, model) => ({ type, input_tokens, output_tokens, model });
const RANDOM_ID = 'msg_01Qx7Lw3Zr9Tb5Nc2Vh8Kd';

test('an advisor and a compaction are calls of their own, at their own model and speed', () => {
  const iterations = [
    pass('compaction', 100_000, 2000),
    pass('message', 1000, 100),
    pass('advisor_message', 50_000, 1000, 'claude-fable-5'),
    pass('message', 3000, 300),
  ];
  const usage = { iterations, speed: 'fast', server_tool_use: { web_search_requests: 2 } };
  const fields = { requestId: 'req_1' };
  const last = reply(RANDOM_ID, 1000, 400, { usage, ...fields });
  const kya = importing([reply(RANDOM_ID, 900, 3, { stop: null, ...fields }), last, { ...last, uuid: 'again' }]);
  assert.equal(
    kya
      .json('cost', '--by', 'model')
      .rows.map(({ key, calls, inputTokens, costUsd }) => [key, calls, inputTokens, costUsd]),
    [
      ['claude-opus-5', 2, 104_000, 1.18],
      ['claude-fable-5', 1, 50_000, 0.55],
    ],
  );
});

test('an attempt that was declined counts only if it had begun to answer', () => {
  const fallback = (output) => ({
    usage: { iterations: [pass('message', 70, output, 'claude-fable-5'), pass('fallback_message', 60, 9)] },
  });
  assert.equal(tokensOf([reply('msg_1', 60, 9, fallback(0))]), [[60, 9]]);
  assert.equal(tokensOf([reply('msg_1', 60, 9, fallback(4))]), [
    [60, 9],
    [70, 4],
  ]);
});

const conversation = (id) => [
  prompt(),
  reply(id, 0, 0, { stop: null }),
  reply(id, 100, 10, { stop: 'tool_use' }),
  result('t1', 'done'),
  reply(id, 200, 1, { stop: null }),
  result('t2', 'done'),
  reply(id, 200, 20),
  prompt(),
  reply(id, 300, 30),
];

test('responses that share an id count apart, and a repeat of them does not', () => {
  for (const id of ['proxy', 'chatcmpl-7', RANDOM_ID]) {
    const lines = conversation(id);
    assert.equal(tokensOf([...lines, ...lines]).join(' '), '100,10 200,20 300,30', id);
  }
  assert.is(tokensOf([reply('proxy', 5, 5), prompt(), reply('proxy', 5, 5)]).length, 2);
});

test("a gateway's opening estimate is not a response of its own", () => {
  const lines = [reply(RANDOM_ID, 90, 1, { stop: null }), result('t1', 'done'), reply(RANDOM_ID, 100, 10)];
  assert.equal(tokensOf(lines), [[100, 10]]);
});

test('behind a gateway, a resumed copy counts once, and other sessions and subagents count apart', () => {
  const first = conversation('proxy');
  const kya = scratch();
  kya.write('logs/first.jsonl', jsonl(first));
  const resumed = [...first, prompt(), reply('proxy', 400, 40)].map((record) => ({ ...record, sessionId: 's2' }));
  kya.write('logs/resumed.jsonl', jsonl(resumed));
  kya.write('logs/other.jsonl', jsonl([reply('proxy', 100, 10, { sessionId: 's3' })]));
  kya.write('logs/agent.jsonl', jsonl([reply('proxy', 50, 5, { agentId: 'a1' })]));
  kya.json('import', `${kya.home}/logs`);
  assert.equal(countsOf(kya), [0, 6, 1150, 115]);
});

test('the start of a transcript gives only calls of the whole, with counts that are no higher', () => {
  const step = fc.record({ blocks: fc.integer({ min: 1, max: 3 }), typed: fc.boolean(), advised: fc.boolean() });
  const property = fc.property(
    fc.constantFrom('proxy', 'msg_1', RANDOM_ID),
    fc.array(step),
    fc.nat(),
    (id, steps, cut) => {
      const lines = steps.flatMap(({ blocks, typed, advised }, i) => [
        typed ? prompt() : result('t', 'done'),
        ...Array.from({ length: blocks - 1 }, () => reply(id, 100 + i, 1, { stop: null })),
        reply(id, 100 + i, 50, { usage: { iterations: advised ? [pass('advisor_message', 7, 7)] : [] } }),
      ]);
      const whole = new Map(modelCalls(claude, lines).map((call) => [call.key.join(), call]));
      assert.is(whole.size, steps.length + steps.filter(({ advised }) => advised).length);
      for (const call of modelCalls(claude, lines.slice(0, cut % (lines.length + 1)))) {
        const full = whole.get(call.key.join());
        assert.ok(call.inputTokens <= full.inputTokens && call.outputTokens <= full.outputTokens);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a subagent in progress records counts, and only once when its own file is there too', async () => {
  const agent = { agentId: 'a7' };
  const own = [
    reply('msg_2', 500, 3, { ...use('t2', 'Bash', { command: 'make' }), stop: null, ...agent }),
    result('t2', 'Exit code 2', { is_error: true }, agent),
  ];
  const progress = ({ type, uuid, timestamp, message }) =>
    line('progress', undefined, {
      parentToolUseID: 't1',
      data: { type: 'agent_progress', ...agent, message: { type, uuid, timestamp, message } },
    });
  const kya = importing([reply('msg_1', 10, 5, use('t1', 'Task', {})), ...own.map(progress), result('t1', 'done')]);
  assert.equal(countsOf(kya), [2, 2, 510, 8]);
  const events = await eventsIn(kya);
  const parentOf = (event) => events.find(({ id }) => id === event.parentId);
  const call = events.find(({ toolId }) => toolId === 'Bash');
  assert.equal([call.outcome, call.agentId, parentOf(parentOf(call)).toolId], ['error', 'a7', 'Task']);
  kya.json('import', kya.write('agent-a7.jsonl', jsonl([...own, reply('msg_3', 600, 40, agent)])));
  assert.equal(countsOf(kya), [2, 3, 1110, 48]);
});

test('claude: an error or an interruption fails; a file or a command that shows an error does not', async () => {
  const cases = [
    ['mcp__crm__find', { q: 'a' }, 'Error: token expired', {}],
    ['Read', { file_path: '/w/app/err.txt' }, 'Error: token expired', {}],
    ['Bash', { command: 'cat reply.json' }, '{"isError":true,"content":[]}', {}],
    ['Bash', { command: 'sleep 99' }, 'Exit code 137\n[Request interrupted by user for tool use]', { is_error: true }],
  ];
  const lines = cases.flatMap(([name, input, text, block], i) => [
    reply(`msg_${i + 1}`, 1, 1, use(`t${i}`, name, input)),
    result(`t${i}`, text, block),
  ]);
  assert.equal(
    (await callsOf(importing(lines))).map((call) => call.split(':')[0]),
    ['error', 'ok', 'ok', 'error'],
  );
});

test('rows that took a shared id for one call, or a failure for a success, give way to a new import', () => {
  const lines = [
    reply('proxy', 100, 10, use('t1', 'Bash', { command: 'sleep 99' })),
    result('t1', '[Request interrupted by user for tool use]', { is_error: true }),
    reply('proxy', 200, 20),
  ];
  const other = reply('msg_1', 1, 1);
  const fresh = importing([...lines, other]);
  const kya = importing([other]);
  const [{ device }] = kya.rows();
  const earlier = fresh.rows().flatMap(({ readAt, asOf, log, modified, ...row }) => {
    if (row.kind === 'tool') return { ...row, outcome: 'ok' };
    return row.kind === 'span' ? { ...row, kind: 'llm', inputTokens: 200, outputTokens: 20 } : [];
  });
  kya.seed(earlier.map((row) => ({ ...row, device })));
  assert.is(kya.json('receipt').totals.errors, 0);
  kya.json('import', kya.write('session.jsonl', jsonl(lines)));
  assert.equal(kya.json('receipt').totals, fresh.json('receipt').totals);
});

test("codex: a call has the thread's tier at the time, and the searches made for it", () => {
  const item = (type, payload) => ({ timestamp: '2026-09-01T10:00:00Z', type, payload });
  const tier = (service_tier) =>
    item('event_msg', { type: 'thread_settings_applied', thread_settings: { service_tier } });
  const count = (input_tokens) =>
    item('event_msg', { type: 'token_count', info: { last_token_usage: { input_tokens } } });
  const web = (type) => item('response_item', { type: 'web_search_call', action: { type } });
  const lines = [
    item('session_meta', { id: 't' }),
    count(1),
    tier('priority'),
    web('search'),
    web('open_page'),
    count(2),
  ];
  assert.equal(
    modelCalls(codex, [...lines, tier('default'), count(3)]).map((call) => [call.tier, call.webSearches]),
    [
      [undefined, 0],
      ['priority', 1],
      [undefined, 0],
    ],
  );
});

test.run();
