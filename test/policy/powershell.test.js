// Commands here are data, and nothing runs them. Those of powershell.txt are model-labelled, with ⏎ for a line break.
import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toAction } from '../../src/event/action.ts';
import { readPayload, senderOf } from '../../src/hosts/payload.ts';
import { evaluate } from '../../src/policy/evaluate.ts';
import { parseSettings } from '../../src/policy/settings.ts';
import { claudeCall, sendHook } from '../support/hooks.js';
import { jsonl, scratch } from '../support/kya.js';

const CWD = 'C:\\Users\\dev\\app';
const WIPE = 'Remove-Item -Recurse -Force $env:USERPROFILE';

function isDenied(product, args, cwd = CWD) {
  const action = toAction({ tool: 'Bash', args }, { product, cwd });
  return evaluate(action, { cwd, settings: parseSettings({}) }).verdict === 'DENY';
}

test("each of Codex's commands on Windows is judged as labelled", () => {
  const cases = readFileSync('test/policy/powershell.txt', 'utf8').trimEnd().split('\n');
  const verdict = (line) => (isDenied('codex', { command: line.slice(5).replaceAll('⏎', '\n') }) ? 'deny' : 'pass');
  assert.equal(
    cases.filter((line) => !line.startsWith(verdict(line))),
    [],
  );
});

test("a command is read as its host's shell on that system would read it", () => {
  const hosts = ['claude', 'codex', 'cursor', 'gemini', 'grok', 'kimi', 'opencode', 'qwen'];
  const denying = (command, cwd) => hosts.filter((host) => isDenied(host, { command }, cwd));
  const except = (...left) => hosts.filter((host) => !left.includes(host));
  const [onlyPosix, onlyPowershell] = ['echo "`git push -f origin main`"', '$out = git push -f origin main'];
  assert.equal(denying(WIPE), hosts);
  assert.equal(denying(onlyPosix), except('codex', 'gemini'));
  assert.equal(denying(onlyPowershell), except('claude', 'kimi'));
  assert.equal([denying(onlyPosix, '/home/dev/app'), denying(onlyPowershell, '/home/dev/app')], [hosts, []]);
  assert.not.ok(isDenied('cursor', { command: 'Remove-Item -Recurse $HOME\\build' }));

  assert.ok(isDenied('codex', { cmd: onlyPosix, shell: 'bash' }));
  assert.ok(isDenied('codex', { cmd: onlyPowershell, shell: '/usr/bin/pwsh' }, '/home/dev/app'));
  assert.ok(isDenied('codex', { command: ['powershell.exe', '-Command', `echo 'a'; ${WIPE}`] }));
  assert.ok(isDenied('gemini', { command: onlyPowershell, shell: 'bash' }));
});

test('the hook and an import on another system both read a Windows session as PowerShell', () => {
  const kya = scratch();
  const command = '$all = $HOME; ri $All -r';
  const live = claudeCall('Bash', { command }, { cwd: CWD });
  assert.is(sendHook(kya, live, ['--host', 'codex']).status, 2);

  const timestamp = '2026-12-01T09:00:00Z';
  const item = {
    type: 'function_call',
    name: 'exec_command',
    call_id: 'c1',
    arguments: JSON.stringify({ cmd: command }),
  };
  const rollout = jsonl([
    { timestamp, type: 'session_meta', payload: { id: 'r1', cwd: CWD } },
    { timestamp, type: 'response_item', payload: item },
  ]);
  const toolCalls = [{ id: 'g1', name: 'run_shell_command', args: { command }, status: 'success' }];
  const chat = jsonl([
    { sessionId: 'g', projectHash: 'h', startTime: timestamp, directories: [CWD] },
    { id: 'm1', timestamp, type: 'gemini', content: '', toolCalls },
  ]);
  kya.json('import', kya.write('rollout.jsonl', rollout), kya.write('session.jsonl', chat));
  const imported = kya.rows().filter(({ host, kind }) => host === 'import' && kind === 'tool');
  assert.equal(imported.map(({ product, ruleId }) => `${product} ${ruleId}`).sort(), [
    'codex rm-root-home',
    'gemini rm-root-home',
  ]);
});

test("Cursor's root becomes a Windows path", () => {
  const cwdOf = (root) => {
    const payload = { cursor_version: '3', tool_name: 'Shell', cwd: '', workspace_roots: [root] };
    return readPayload(payload, senderOf(payload)).draft.cwd;
  };
  assert.equal(['/c:/Users/dev/my app', '/d:', '\\\\?\\C:\\app', '/c/app'].map(cwdOf), [
    'C:\\Users\\dev\\my app',
    'D:\\',
    'C:\\app',
    '/c/app',
  ]);
});

test.run();
