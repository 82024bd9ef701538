import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { eventBuilder } from '../../src/event/build.ts';
import { remask } from '../../src/event/foreign-row.ts';
import { mask, redact, sensitiveFlags } from '../../src/event/redact.ts';
import { sensitiveText } from '../support/sensitive.js';

const origin = { host: 'ide', source: 'hook', hashKey: 'key', home: '/srv/dev', previews: true };
const build = (draft, hashKey = 'key') =>
  eventBuilder({ ...origin, hashKey })({ kind: 'tool', time: 0, ...draft }, { verdict: 'ALLOW' });

test('no secret or personal datum in any field of a draft reaches the row', () => {
  const labels = [
    'sessionId',
    'traceId',
    'agentId',
    'project',
    'product',
    'provider',
    'model',
    'cwd',
    'name',
    'summary',
    'error',
    'output',
  ];
  const calls = (text) => [
    { tool: 'Bash', args: { command: text } },
    { tool: 'Write', args: { file_path: text, content: text } },
    { tool: 'Write', args: { file_path: 'a.txt', content: text } },
    { tool: text, server: text, args: { [text]: 1 } },
    { tool: 'lookup', args: { query: text } },
    { tool: 'lookup', args: { nested: { list: [`line\n${text}`] } } },
    { tool: 'lookup', args: JSON.stringify([`tab\t${text}`]) },
  ];
  const property = fc.property(sensitiveText, ({ text, core }) => {
    const drafts = [...labels.map((field) => ({ [field]: text })), ...calls(text).map((call) => ({ call }))];
    for (const draft of drafts)
      assert.not.match(JSON.stringify(build(draft)), core.slice(0, 8), JSON.stringify(build(draft)));
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test('a value is masked by the name of its key, however it is nested', () => {
  const { summary } = build({
    call: { tool: 'login', args: { password: 'open sesame', auth: { api_key: 'k-19' }, limit: 5 } },
  });
  assert.not.match(summary, /sesame|k-19/);
  assert.match(summary, 'limit=5');
});

test('the flag stays, with where it was seen', () => {
  const key = `AKIA${'MADEUP23'.repeat(2)}`;
  assert.equal(build({ output: { text: `${'x '.repeat(50_000)}${key}` } }).flags, ['output:secret', 'secret:aws-key']);
  assert.is(build({ call: { tool: 'Write', args: { file_path: 'a', content: key } } }).preview, undefined);
});

test('ordinary text is left alone', () => {
  for (const text of [
    'git clone git@github.com:acme/shop.git && npm i left-pad@1.3.0',
    'curl -H "Authorization: Bearer $TOKEN" localhost:3000',
    'export API_KEY=${API_KEY} max_tokens=4096',
    'task-0123456789abcdef0123456789abcdef at 1764579600000 in 550e8400-e29b-41d4-a716-446655440000',
  ]) {
    assert.equal([mask(text), sensitiveFlags(text)], [text, []]);
  }
});

test('home folders become ~ and invisible characters show', () => {
  assert.is(
    redact('/srv/dev/a /Users/kim/b C:\\Users\\kim\\c /srv/developer', 99, '/srv/dev'),
    '~/a ~/b ~\\c /srv/developer',
  );
  assert.is(redact('a\x1b[2J\u202eb', 99), 'a<U+001B>[2J<U+202E>b');
});

test('masked names stay distinct, and hashes differ between homes', () => {
  const [a, b] = ['ann@mailbox.org', 'bo@mailbox.org'].map((sessionId) => build({ sessionId }).sessionId);
  assert.is.not(a, b);
  const call = { tool: 'Bash', args: { command: 'ls' } };
  assert.is.not(build({ call }).argsHash, build({ call }, 'other').argsHash);
});

test('one MCP call has one hash, whatever the host calls the server', () => {
  const hashes = [
    { tool: 'mcp__pg__query', args: { a: 1, b: 2 } },
    { tool: 'query', server: 'postgres', args: '{"b":2,"a":1}' },
  ].map((call) => build({ call }).argsHash);
  assert.is(hashes[0], hashes[1]);
});

test('masking a sound row again changes nothing', () => {
  const property = fc.property(sensitiveText, ({ text }) => {
    const row = JSON.parse(
      JSON.stringify(build({ sessionId: text, error: text, call: { tool: 'Bash', args: { command: text } } })),
    );
    assert.equal(remask({ ...row, extra: text }), row);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.run();
