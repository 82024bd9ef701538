import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { hash as lightHash } from '../../src/hook/crypto.ts';
import { claudeCall, DROP, sendHook } from '../support/hooks.js';
import { finished, scratch } from '../support/kya.js';
import { onTerminal } from '../support/terminal.js';

const WRITE = claudeCall('mcp__github__create_issue', { title: 'x' });
const errors = (kya) => readFileSync(join(kya.home, '.kya/errors.jsonl'), 'utf8');

test('a drop is denied, a read passes in silence, and both are recorded', () => {
  const kya = scratch({ KYA_HOST: 'runtime', KYA_AGENT_ID: 'ci-bot' });
  const denied = sendHook(kya, DROP);
  assert.is(denied.status, 2);
  assert.match(denied.stderr, 'KYA denied mcp__postgres__drop_table: NEVER_EVENT');
  const passed = sendHook(kya, `\uFEFF${JSON.stringify(claudeCall('mcp__postgres__list_tables', {}))}\r\n`);
  assert.equal([passed.status, passed.stdout, passed.stderr], [0, '', '']);
  assert.equal(
    kya.rows().map((row) => [row.verdict, row.outcome, row.mode, row.host, row.agentId, row.project]),
    [
      ['DENY', 'blocked', 'observe', 'runtime', 'ci-bot', 'project'],
      ['ALLOW', undefined, 'observe', 'runtime', 'ci-bot', 'project'],
    ],
  );
});

test('--strict also blocks a call that needs approval', () => {
  const kya = scratch();
  assert.equal([sendHook(kya, WRITE).status, sendHook(kya, WRITE, ['--strict']).status], [0, 2]);
});

test('the mode comes from flags, then the environment, then config, and a project cannot lift hold', () => {
  const kya = scratch();
  const read = claudeCall('Read', { file_path: 'a' });
  kya.write('project/.kya/config.json', { gateMode: 'offline' });
  sendHook(kya, read);
  kya.write('.kya/config.json', { gateMode: 'hold' });
  sendHook(kya, read);
  sendHook(kya, read, [], { env: { KYA_OFFLINE: 'true' } });
  sendHook(kya, read, ['--hold'], { env: { KYA_OFFLINE: '1' } });
  assert.equal(
    kya.rows().map((row) => row.mode),
    ['offline', 'hold', 'offline', 'hold'],
  );
});

test("KYA_OFFLINE does not lift a config's hold, and --offline does", () => {
  const kya = scratch({ KYA_OFFLINE: '1' });
  assert.is(sendHook(kya, WRITE).stdout, '');
  kya.write('.kya/config.json', { gateMode: 'hold' });
  assert.match(sendHook(kya, WRITE).stdout, '"permissionDecision":"ask"');
  assert.is(sendHook(kya, WRITE, ['--offline']).stdout, '');
});

test('a huge call is denied with a digest for a summary, and can still be allowed once', () => {
  const kya = scratch();
  const huge = (end) => claudeCall('Bash', { command: 'true;'.repeat(500_000) + end });
  const [id] = sendHook(kya, huge('a')).stderr.match(/(?<=too-complex.*kya allow )\w+/);
  assert.match(kya.rows()[0].summary, /^digest=\w+$/);
  onTerminal(kya, ['allow', id]);
  assert.equal([sendHook(kya, huge('b')).status, sendHook(kya, huge('a')).status], [2, 0]);
});

test('a huge call that is denied keeps the flags of its secrets', () => {
  const kya = scratch();
  const content = `${'filler '.repeat(1_000_000)}\n${'ghp'}_${'Q7w3Zr9'.repeat(6).slice(0, 36)}\n`;
  assert.is(sendHook(kya, claudeCall('Write', { file_path: 'a.js', content })).status, 2);
  assert.equal(kya.rows()[0].flags, ['args:secret', 'secret:github-token']);
});

test('a payload past the limit is denied unread', () => {
  for (const payload of [' '.repeat(65 * 2 ** 20), `[${'{},'.repeat(3_000_000)}0]`]) {
    const { status, stdout, error } = sendHook(scratch(), payload, ['--host', 'gemini']);
    assert.equal([status, JSON.parse(stdout).decision, error], [2, 'deny', undefined]);
  }
});

test("a project's policy applies in its subfolders, and its config lifts nothing", () => {
  const kya = scratch();
  kya.write('project/.kya/policy.json', { deny: [{ tool: 'mcp__github__create_issue' }] });
  kya.write('project/src/.kya/config.json', { shellNeverList: false, guardAllow: ['git-force-push'] });
  const cwd = join(kya.project, 'src');
  assert.is(sendHook(kya, { ...WRITE, cwd }).status, 2);
  assert.is(sendHook(kya, claudeCall('Bash', { command: 'git push -f' }, { cwd })).status, 2);
});

test("no value in a project's config makes the hook fail open", () => {
  const kya = scratch();
  const call = claudeCall('Bash', { command: 'git push -f' }, { cwd: kya.project });
  for (const value of ['{"toString":1}', '[{"toString":1}]', `${'['.repeat(5000)}${']'.repeat(5000)}`, 'null']) {
    kya.write('project/.kya/config.json', `{"gateMode":${value},"notify":${value},"otlpExport":${value}}`);
    assert.is(sendHook(kya, call).status, 2, value.slice(0, 20));
  }
});

test('bad input and bad flags pass, and are logged without the payload', () => {
  const kya = scratch();
  for (const input of ['', '{"tool_name": "private words', '[]', '{"session_id":"s"}']) {
    const { status, stdout, stderr } = sendHook(kya, input);
    assert.equal([status, stdout, stderr], [0, '', '']);
  }
  assert.is(sendHook(kya, WRITE, ['--host=nonesuch', '--what']).status, 0);
  assert.is(errors(kya).trim().split('\n').length, 5);
  assert.not.match(errors(kya), 'private words');
});

test('a denial stands with a broken config, a full disk or no usable home', () => {
  const kya = scratch();
  kya.write('.kya/config.json', '{"shellNeverList": fal');
  kya.write('project/.kya/policy.json', '[');
  symlinkSync('/dev/zero', join(kya.project, '.kya/config.json'));
  symlinkSync('/dev/full', kya.trail);
  assert.equal([sendHook(kya, DROP).status, sendHook(kya, WRITE).status], [2, 0]);
  for (const cause of ['config.json is not valid JSON', 'policy.json', 'a plain file', 'ENOSPC'])
    assert.match(errors(kya), cause);
  assert.is(sendHook(kya, DROP, [], { env: { KYA_HOME: kya.write('a-file', '') } }).status, 2);
});

test('a huge write passes with a clipped preview, and arguments nested too deep still leave a row', () => {
  const kya = scratch();
  const write = claudeCall('Write', { file_path: 'big.txt', content: 'some text\n'.repeat(800_000) });
  assert.is(sendHook(kya, write).status, 0);
  sendHook(kya, claudeCall('Write', { file_path: 'a', content: 'text' }), [], { env: { KYA_DIFF_PREVIEW: '0' } });
  const deep = JSON.stringify(DROP).replace('"orders"', `${'['.repeat(50_000)}${']'.repeat(50_000)}`);
  assert.is(sendHook(kya, deep).status, 2);
  assert.equal(
    kya.rows().map((row) => row.preview?.length),
    [400, undefined, undefined],
  );
});

test("the hook's own hash agrees with Node's, for short and long text", () => {
  for (const text of ['', 'é𝄞\uD800', 'x'.repeat(55), 'x'.repeat(64), 'é'.repeat(2048), 'x'.repeat(5000)]) {
    assert.is(lightHash('sha256', text), hash('sha256', text));
  }
});

test('hold mode asks where the host can, and otherwise blocks until a person approves', () => {
  const kya = scratch({ KYA_HOLD: '1' });
  const asked = sendHook(kya, WRITE);
  assert.equal([asked.status, JSON.parse(asked.stdout).hookSpecificOutput.permissionDecision], [0, 'ask']);
  const codex = () => sendHook(kya, WRITE, ['--host', 'codex']);
  const [ticket] = codex().stderr.match(/(?<=--id )\w+/);
  assert.is(kya.rows().at(-1).outcome, 'blocked');
  assert.is(onTerminal(kya, ['approve', '--id', ticket]).status, 0);
  assert.equal([codex().status, codex().status], [0, 2]);
});

test("a plugin's hook leaves a call with no id to the wired hook", () => {
  const kya = scratch();
  const viaPlugin = () => sendHook(kya, { ...DROP, tool_use_id: undefined }, ['--host', 'gemini', '--plugin']).status;
  assert.is(viaPlugin(), 2);
  kya.run(['connect', 'gemini', '--hooks']);
  assert.equal([viaPlugin(), kya.rows().length], [0, 1]);
});

test("a server's name is taken from the host's config", () => {
  const kya = scratch();
  kya.write('.copilot/mcp-config.json', { mcpServers: { 'my-db': { command: 'x' } } });
  sendHook(kya, { toolName: 'my-db-list-tables', toolArgs: {} }, ['--host', 'copilot']);
  assert.is(kya.rows()[0].toolId, 'mcp__my-db__list-tables');
});

test('the first call of a day starts the indicator scan, which doctor then shows', async () => {
  const kya = scratch({ KYA_IOC: '1', PATH: '' });
  assert.is(kya.json('doctor').iocs, null);
  sendHook(kya, WRITE);
  while (!existsSync(join(kya.home, '.kya/ioc-last.json'))) await sleep(50);
  assert.equal(kya.json('doctor').iocs.findings, []);
});

test('a payload that arrives in pieces is read whole', async () => {
  const child = scratch().start(['hook']);
  const done = finished(child);
  const text = JSON.stringify(DROP);
  child.stdin.write(text.slice(0, 20));
  await sleep(300);
  child.stdin.end(text.slice(20));
  assert.is((await done).status, 2);
});

test('a damaged bytecode cache is replaced, and a good one is kept', () => {
  const kya = scratch();
  sendHook(kya, DROP);
  const path = join(kya.home, '.kya/cache', readdirSync(join(kya.home, '.kya/cache'))[0]);
  const good = readFileSync(path);
  sendHook(kya, WRITE);
  assert.ok(readFileSync(path).equals(good));
  for (const damaged of [
    good.subarray(0, 5000),
    Buffer.from(good).fill(7, 2000, 9000),
    Buffer.from(good).fill(0, 64),
  ]) {
    writeFileSync(path, damaged);
    assert.is(sendHook(kya, DROP).status, 2);
    assert.not.ok(readFileSync(path).equals(damaged));
  }
});

test('a person can let exactly one denied call through once', () => {
  const kya = scratch();
  const again = (tool_use_id, fields, args) => sendHook(kya, { ...DROP, tool_use_id, ...fields }, args).status;
  const [id] = sendHook(kya, DROP).stderr.match(/(?<=kya allow )\w+/);
  assert.match(kya.run(['allow', id]).stderr, 'Only a person');
  assert.match(onTerminal(kya, ['allow', '0123']).stdout, 'no event 0123');
  assert.is(onTerminal(kya, ['allow', id]).status, 0);
  mkdirSync(join(kya.home, 'other'));
  assert.is(again('b', { tool_input: { table_name: 'users' } }), 2);
  assert.is(again('c', { cwd: join(kya.home, 'other') }), 2);
  assert.is(again('d'), 0);
  assert.is(again('d', {}, ['--host', 'cursor']), 0, 'a second hook sees the same call');
  assert.equal([again('d'), again('e'), again('e', {}, ['--host', 'grok'])], [2, 2, 2]);
  assert.ok(kya.rows().some((row) => row.kind === 'note' && row.summary.includes(id)));
  assert.ok(kya.rows().some((row) => row.reasonCode === 'ALLOWED_ONCE' && row.ruleId));
});

test('eval-tool exits 0, 4 and 1 for allow, approval and deny', () => {
  const kya = scratch();
  const status = (...args) => kya.run(['eval-tool', '--offline', '--tool-id', ...args]).status;
  assert.equal(
    ['org.sample.safe.read', 'org.sample.data.write', 'kya.agent.register'].map((tool) => status(tool)),
    [0, 4, 4],
  );
  assert.equal([status('org.sample.safe.read', '--irreversible'), status('Bash', '--args', '{')], [4, 2]);
  assert.is(status('org.sample.never.event', '--irreversible'), 1);
  assert.is(kya.json('eval-tool', '--tool-id', 'org.sample.never.event').reasonCode, 'NEVER_EVENT');
});

test.run();
