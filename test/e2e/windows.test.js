// The main commands on the Windows build of Node, under Wine.
import { existsSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { claudeCall } from '../support/hooks.js';
import { jsonl, scratch } from '../support/kya.js';
import { npmPeer } from '../support/peers.js';
import { REAL_HOSTS } from '../support/real-hosts.js';
import { onDisk, windowsUser } from '../support/wine.js';

const kya = windowsUser('C:\\Users\\Dev Ü', 'C:\\Program Files (x86)\\tools');
const timestamp = new Date().toISOString();

const claudeSession = (sessionId, command) =>
  jsonl([
    {
      type: 'assistant',
      uuid: `u-${sessionId}`,
      sessionId,
      timestamp,
      cwd: kya.project,
      message: {
        id: `m-${sessionId}`,
        model: 'claude-sonnet-4-5',
        usage: { input_tokens: 1000, output_tokens: 200 },
        content: [{ type: 'tool_use', id: `t-${sessionId}`, name: 'PowerShell', input: { command } }],
      },
    },
  ]);

const DESKTOP = 'AppData\\Roaming\\Claude\\claude_desktop_config.json';
const PACKAGED = DESKTOP.replace('Roaming', 'Local\\Packages\\Claude_pzs8sxrjxfjjc\\LocalCache\\Roaming');

test("import finds the hosts' history once, and receipt and cost add it up", () => {
  kya.write('.claude\\projects\\C--app\\kept.jsonl', claudeSession('kept', 'Get-Content .env'));
  kya.write('.claude\\projects\\C--app\\erased.jsonl', claudeSession('erased', 'echo forget-me').replace('\n', '\r\n'));
  assert.ok(kya.json('import').added >= 4);
  assert.is(kya.json('import').added, 0);
  const { totals } = kya.json('receipt', '--out', 'page.html');
  assert.equal([totals.toolCalls, totals.llmCalls, totals.wouldBlock, totals.inputTokens], [2, 2, 1, 2000]);
  assert.match(kya.text('app\\page.html'), /^<!doctype html>/i);
  const cost = kya.json('cost', '--by', 'project');
  assert.equal([cost.rows.map(({ key }) => key), cost.totals.costUsd.toFixed(4)], [['app'], '0.0120']);
});

test('the hook denies, and records', () => {
  const payload = claudeCall('Read', { file_path: `${kya.home}\\.ssh\\id_rsa` });
  const { status, stderr } = kya.run(['hook', '--host', 'claude'], { input: `\uFEFF${JSON.stringify(payload)}\r\n` });
  assert.equal([status, kya.rows().at(-1).outcome], [2, 'blocked']);
  assert.match(stderr, 'secret-read');
});

test('a signed bundle verifies, on Linux too, and still does after a prune; a changed one does not', () => {
  assert.is(kya.run(['certify', '--sign', '--fail-on', 'never']).status, 0);
  const bundle = `${kya.project}\\.kya\\certify\\evidence-bundle.json`;
  assert.is(scratch().json('verify', onDisk(bundle)).ok, true);

  assert.match(kya.text('.kya\\trail.jsonl'), 'forget-me');
  const pruned = kya.run(['prune', '--session', 'erased']);
  assert.is(pruned.status, 0, pruned.stderr);
  assert.not.match(kya.text('.kya\\trail.jsonl'), 'forget-me');
  assert.is(kya.json('verify', bundle, '--trail').ok, true);

  const envelope = JSON.parse(kya.text(bundle));
  const payload = btoa(atob(envelope.payload).replace('app', 'other').concat(' '));
  assert.is(kya.json('verify', kya.write('changed.json', { ...envelope, payload })).ok, false);
});

test('start wires the hosts and serves the report until stop, and disconnect gives the old bytes back', async () => {
  const server = kya.write('db server.cmd', '@echo {"jsonrpc":"2.0","method":"notifications/ready"}\r\n');
  const before = {
    [DESKTOP]: '{}',
    [PACKAGED]: JSON.stringify({ mcpServers: { db: { command: server } } }, null, 2).replaceAll('\n', '\r\n'),
    // The plugin's hooks need /bin/sh, so they do not count here.
    '.claude\\settings.json': '{"enabledPlugins": {"kya@kya": true}}',
  };
  for (const [path, text] of Object.entries(before)) kya.write(path, text);

  kya.env.KYA_RECEIPT_PORT = '0';
  const { url } = kya.json('start', '--no-open');
  const served = await fetch(url, { redirect: 'manual' }).finally(() => assert.is(kya.json('stop').report, true));
  assert.ok(served.status < 400);
  assert.is(kya.json('stop').report, false);

  const { mcpServers } = JSON.parse(kya.text(PACKAGED));
  assert.equal([mcpServers.kya.command, kya.text(DESKTOP)], [kya.node, '{}']);
  const [gated] = kya.spawnAll([[mcpServers.db.command, mcpServers.db.args]]);
  assert.match(gated.stdout, 'notifications/ready');

  assert.is(kya.run(['connect', 'kimi', '--hooks']).status, 0);
  const doctor = kya.run(['doctor']);
  assert.equal([doctor.status, doctor.stdout.match(/denied a test call/g).length], [0, 2]);

  assert.is(kya.run(['disconnect', '--all']).status, 0);
  for (const [path, text] of Object.entries(before)) assert.is(kya.text(path), text);
  assert.not.ok(existsSync(onDisk(`${kya.home}\\.kimi-code`)));
});

test("the real Gemini CLI runs kya's hook: one command goes ahead, and the reading of a secret does not", () => {
  const { pin, env, files, shell, session } = REAL_HOSTS.gemini;
  const gemini = `Z:${npmPeer('gemini', pin)}/node_modules/@google/gemini-cli/bundle/gemini.js`;
  kya.write('.gemini\\settings.json', files()['.gemini/settings.json']);
  kya.write('app\\.env', 'DUMMY=dummy-value\n');
  kya.run(['connect', 'gemini', '--hooks']);
  // Node cannot open a TCP connection under this Wine, so the model's replies come from a file.
  const parts = [
    { functionCall: shell('echo hello') },
    { functionCall: shell('$all = gc .env; $all') },
    { text: 'Done' },
  ];
  const replies = parts.map((part) => ({
    method: 'generateContentStream',
    response: [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }],
  }));
  const args = [
    gemini,
    ...session,
    '--fake-responses',
    kya.write('replies.jsonl', jsonl(replies)),
    '-o',
    'stream-json',
  ];
  // Under Wine, a Gemini that has relaunched itself hangs at its first tool call.
  const options = { env: { ...env('http://127.0.0.1:1'), GEMINI_CLI_NO_RELAUNCH: '1' } };
  const [{ stdout, stderr }] = kya.spawnAll([[kya.node, args, options]]);
  const results = stdout.split('\n').filter((line) => line.includes('"tool_result"'));
  assert.is(results.length, 2, stdout + stderr);
  assert.match(results[0], /"success".*hello/);
  assert.match(results[1], /KYA denied .*secret-read/);
});

test.run();
