import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { failureIn } from '../../src/event/failure.ts';
import { claude } from '../../src/hosts/claude.ts';
import { readPayload } from '../../src/hosts/payload.ts';

const ARGS = { path: 'notes.txt', command: 'make' };
const fails = (tool, result) => failureIn({ tool, args: ARGS }, result) !== undefined;
const text = (words) => [{ type: 'text', text: words }];

test('a result that is an error is a failure', () => {
  for (const [tool, result] of [
    ['pay', 'Error: card declined'],
    ['pay', 'HTTP Error 503: Service Unavailable'],
    ['pay', 'MCP error -32602: Invalid params'],
    ['pay', 'requests.exceptions.ConnectionError: refused'],
    ['pay', "ValueError('bad amount')"],
    ['pay', 'Error executing tool pay: timed out'],
    ['pay', 'An error occurred while running the tool. Please try again.'],
    ['pay', 'Failed to reach the bank'],
    ['pay', `Traceback (most recent call last):\n${'  File "a.py"\n'.repeat(400)}KeyError`],
    ['pay', '{"error": {"message": "quota"}}'],
    ['pay', { success: false, message: 'declined' }],
    ['pay', { content: text('Error: card declined') }],
    ['pay', { output: { type: 'tool', status: 'error', content: 'no' } }],
    ['pay', { type: 'error-text', value: 'no' }],
    ['write_file', 'Error: disk full'],
    ['read_file', "Error: ENOENT: no such file or directory, open 'notes.txt'"],
    ['mcp__files__read_file', JSON.stringify({ isError: true, content: text('no') })],
    ['bash', '{"stdout": "", "exit_code": 2}'],
  ])
    assert.ok(fails(tool, result), JSON.stringify(result));
});

test('a result that shows, counts or discusses an error is not', () => {
  for (const [tool, result] of [
    ['read_file', 'Error: connection refused'],
    ['mcp__files__read_text_file', { content: text('Error: ENOENT in the build\nsee above') }],
    ['getFileContents', '{"error": "saved reply"}'],
    ['fetch_logs', 'Traceback (most recent call last):\nKeyError'],
    ['bash', 'Error: from the log'],
    ['bash', { stdout: 'Error: x', exit_code: 0 }],
    ['lint', 'Errors: 0'],
    ['lint', 'Error: none'],
    ['fit', 'Mean squared error: 0.25'],
    ['ask', 'Error handling in this app: it retries twice.'],
    ['ask', 'The build ended.\nError: one test failed'],
    ['search', `TypeError: x is undefined - a long article. ${'word '.repeat(500)}`],
    ['job_status', { id: 7, status: 'error', error: 'out of memory' }],
    ['pay', { error: null, status: 'paid' }],
    ['pay', { isError: false, content: text('paid') }],
  ])
    assert.not.ok(fails(tool, result), JSON.stringify(result));
});

const after = (fields) => readPayload({ hook_event_name: 'PostToolUse', tool_input: ARGS, ...fields }, claude).draft;

test("a hook's payload is judged the same way", () => {
  assert.equal(
    [
      after({ tool_name: 'mcp__bank__pay', tool_response: text('Error: card declined') }),
      after({ tool_name: 'mcp__bank__pay', tool_response: { isError: true } }),
      after({ tool_name: 'Bash', tool_response: 'Error: from the log' }),
      after({ tool_name: 'Bash', hook_event_name: 'PostToolUseFailure', error: 'Interrupted', is_interrupt: true }),
    ].map(({ outcome }) => outcome),
    ['error', 'error', 'ok', 'error'],
  );
});

test("a hook's usage keeps its tier, region and searches", () => {
  const usage = { input_tokens: 1, speed: 'fast', inference_geo: 'us', server_tool_use: { web_search_requests: 2 } };
  const { tier, region, webSearches } = after({ tool_name: 'Task', usage });
  assert.equal([tier, region, webSearches], ['fast', 'us', 2]);
});

test.run();
