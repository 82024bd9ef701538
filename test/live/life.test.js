// The live report outlives the folder, the Node and the kya that started it.
import { spawnSync } from 'node:child_process';
import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BIN, jsonl, scratch } from '../support/kya.js';
import { until } from '../support/until.js';

const START = ['start', '--no-open', '--json'];
let kya;

test.before.each(() => {
  kya = scratch({ KYA_RECEIPT_PORT: '0' });
});
test.after.each(() => kya.run(['stop']));

function start({ node = process.execPath, bin = BIN, cwd = kya.project } = {}) {
  const { stdout } = spawnSync(node, [bin, ...START], { cwd, env: kya.env, encoding: 'utf8' });
  return { url: JSON.parse(stdout).url, pid: JSON.parse(readFileSync(join(kya.home, '.kya/run/report.pid'))).pid };
}

const diagnosis = () => kya.json('doctor').checks.filter(({ text }) => text.startsWith('The live report'));

async function servesAndImports(url) {
  const message = { id: 'm1', role: 'assistant', model: 'claude-sonnet-4-5', usage: { output_tokens: 7 }, content: [] };
  const turn = { type: 'assistant', uuid: 'u1', sessionId: 's', timestamp: '2026-12-05T10:00:00Z', message };
  kya.write('.claude/projects/app/s.jsonl', jsonl([turn]));
  assert.is((await fetch(url)).status, 200);
  await until(() => kya.rows().some((row) => row.outputTokens === 7));
}

async function isReplacedByStart(first, status, cause) {
  const [check] = diagnosis();
  assert.equal([check.status, check.text.includes(cause)], [status, true]);
  const second = start();
  assert.is.not(second.pid, first.pid);
  assert.is((await fetch(second.url)).status, 200);
  assert.equal([diagnosis(), start().pid], [[], second.pid]);
}

test('its folder is deleted', async () => {
  const cwd = join(kya.home, 'worktree');
  mkdirSync(cwd);
  const first = start({ cwd });
  rmSync(cwd, { recursive: true });
  await servesAndImports(first.url);
  await isReplacedByStart(first, 'warn', cwd);
});

test('its Node is deleted', async () => {
  const node = join(kya.home, 'old-node');
  copyFileSync(process.execPath, node);
  const first = start({ node });
  rmSync(node);
  await servesAndImports(first.url);
  await isReplacedByStart(first, process.platform === 'linux' ? 'warn' : 'fail', node);
});

test('its kya is upgraded, and then removed', async () => {
  const installed = join(kya.home, 'installed');
  const install = () => {
    for (const path of ['dist', 'package.json']) cpSync(path, join(installed, path), { recursive: true });
  };
  install();
  const first = start({ bin: join(installed, 'dist/kya.cjs') });
  install();
  assert.is(diagnosis()[0].status, 'warn');
  rmSync(installed, { recursive: true });
  assert.match(await (await fetch(first.url)).text(), 'Run kya start');
  await isReplacedByStart(first, 'fail', 'replaced or removed');
});

test('kya start in a deleted folder still gives a report', async () => {
  const line = ['-c', 'mkdir gone && cd gone && rmdir ../gone && exec "$@"', 'sh', process.execPath, BIN, ...START];
  const { stdout } = spawnSync('sh', line, { cwd: kya.project, env: kya.env, encoding: 'utf8' });
  await servesAndImports(JSON.parse(stdout).url);
});

test.run();
