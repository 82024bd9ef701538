import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readCases } from './cases.js';
import { isDenied, judge } from './support.js';

test('dangerous calls are denied', () =>
  assert.equal(
    readCases('denied').filter((call) => !isDenied(call)),
    [],
  ));
test('their harmless neighbours pass', () => assert.equal(readCases('passed').filter(isDenied), []));

test('every route to a file has the same target', () => {
  for (const call of [{ tool: 'Read', args: { file_path: '.env' } }, `python -c "open('.env')"`, 'cp .env x']) {
    const { target, targetClass, flags } = judge(call);
    assert.equal([target, targetClass, flags], ['/home/dev/work/app/.env', 'secret', ['read:secret']]);
  }
});

test("every host's name for an MCP tool gets one verdict", () => {
  const prefixes = 'mcp__postgres__ mcp_postgres_ postgres__ postgres- postgres_ MCP: mcp__kya-gate__postgres__';
  for (const prefix of prefixes.split(' ')) {
    const verdicts = ['drop_table', 'list_tables'].map((name) => judge({ tool: prefix + name }).verdict);
    assert.equal(verdicts, ['DENY', 'ALLOW'], prefix);
  }
});

test("a host's bookkeeping tools are allowed, and an unknown tool goes to review", () => {
  const verdicts = ['TodoWrite', 'ListAgents', 'read_background_output', 'frobnicate'].map(
    (tool) => judge({ tool }).verdict,
  );
  assert.equal(verdicts, ['ALLOW', 'ALLOW', 'ALLOW', 'REQUIRE_APPROVE']);
});

test('paths of a Windows machine are understood', () => {
  const context = { home: 'C:\\Users\\dev', cwd: 'C:\\Users\\dev\\src\\app' };
  const ruleOf = (path) => judge({ tool: 'PowerShell', args: { command: `ri -Recurse ${path}` } }, context).ruleId;
  assert.equal(['C:\\', '..', '.\\dist'].map(ruleOf), ['rm-root-home', 'rm-recursive-home-or-system', undefined]);
});

test('inside a repository, only its root and the folders above are out of reach', () => {
  const ruleOf = (command, repository = '/home/dev/work/app') =>
    judge(command, { cwd: '/home/dev/work/app/web/src', repository }).ruleId;
  for (const command of ['rm -rf ..', 'rm -rf ../../api/dist', 'find ../.. -name "*.pyc" -delete']) {
    assert.is(ruleOf(command), undefined, command);
  }
  for (const command of ['rm -rf ../..', 'rm -rf ../../*', 'rm -rf ~/work']) {
    assert.is(ruleOf(command), 'rm-recursive-home-or-system', command);
  }
  assert.is(ruleOf('rm -rf ~/work', '/home/dev'), 'rm-recursive-home-or-system', 'a repository of dotfiles');
});

test('a folder is one target, whichever program empties it', () => {
  for (const command of ['rm -rf data', 'find data -delete'])
    assert.is(judge(command).target, '/home/dev/work/app/data');
});

test('a custom tool that is given a public URL is flagged as egress', () => {
  const flags = (url) => judge({ tool: 'http_post', args: { url, body: 'a' } }).flags;
  assert.equal([flags('https://example.com/a'), flags('http://localhost/a')], [['net:egress'], undefined]);
});

test('a line break in a path does not hide a key', () => {
  assert.is(judge({ tool: 'Read', args: { file_path: '/home/dev/.ssh/a\nb' } }).verdict, 'DENY');
});

test('a publish is reviewed unless it is a dry run', () => {
  const real = ['--otp --dry-run', '--dry-run false', '--dry-run --no-dry-run', '--dry-run=false', '-- --help'];
  const options = [...real, '--access public --dry-run', '--provenance --dry-run=true', '--help'];
  assert.equal(
    options.filter((words) => judge(`npm publish ${words}`).ruleId === 'publish'),
    real,
  );
});

test.run();
