import { spawn } from 'node:child_process';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { frameOf } from '../../src/dash/frame.ts';
import { draw } from '../../src/dash/line.ts';
import { shellJoin } from '../../src/event/action.ts';
import { UTC } from '../../src/event/zone.ts';
import { DROP, sendHook } from '../support/hooks.js';
import { BIN, finished, scratch } from '../support/kya.js';
import { imported, modelCall, row } from '../support/rows.js';
import { until } from '../support/until.js';

const box = scratch();
box.seed([
  row({ summary: 'cat .env', verdict: 'DENY', outcome: 'blocked', ruleId: 'secret-read' }),
  imported({ summary: 'npm test', verdict: 'DENY', reasonCode: 'IMPORTED_ERROR', outcome: 'error' }),
  imported({ summary: 'git reset --hard', ruleId: 'git-reset', outcome: 'ok' }),
  row({ summary: 'echo \x1b[2J\x1b]0;x\x07\nmore' }),
  modelCall({ inputTokens: 1000, outputTokens: 10, costUsd: 1.5 }),
]);
box.run(['wrap', '--hold', '--tool-id', 'deploy', '--irreversible']);

test('--once shows decisions, approvals, findings and cost, as plain text', () => {
  const { status, stdout } = box.run(['dash', '--once', '--offline']);
  assert.is(status, 0);
  const [{ id }] = box.json('approvals').approvals;
  const [incident] = box.json('investigate').incidents;
  const lines = [/blocked .*cat \.env/, /failed .*npm test/, /would block .*git reset/, /\$1\.50 .*claude-sonnet-4-5/];
  for (const expected of [...lines, id, incident.id, 'offline mode']) assert.match(stdout, expected);
  assert.not.match(stdout.replaceAll('\n', ''), /\p{Cc}/u);
  assert.equal(box.json('dash').totals, box.json('receipt').totals);
  assert.match(scratch().run(['dash']).stdout, 'No tool call yet');
});

test('a frame fits a screen of any size', () => {
  const snapshot = box.json('dash');
  for (const [width, height] of [
    [1, 1],
    [20, 8],
    [80, 19],
    [200, 60],
  ]) {
    const lines = frameOf(snapshot, { width, height, colour: false, zone: UTC });
    assert.ok(lines.length <= height && lines.every((line) => line.length <= width));
  }
  assert.is(draw(['日本語のファイル'], 8, false), '日本語…');
});

const onLinux = process.platform === 'linux' ? test : test.skip;

onLinux('on a terminal it follows the trail, and q gives the screen back', async () => {
  const live = scratch({ TERM: 'xterm' });
  const child = spawn('script', ['-qec', shellJoin([process.execPath, BIN, 'dash']), '/dev/null'], {
    env: live.env,
    cwd: live.project,
  });
  const ended = finished(child);
  let screen = '';
  child.stdout.on('data', (text) => (screen += text));
  try {
    await until(() => screen.includes('No tool call yet'));
    sendHook(live, DROP);
    await until(() => screen.includes('1 blocked'));
  } finally {
    child.stdin.write('q');
  }
  const { status, stdout } = await ended;
  assert.equal([status, stdout.endsWith('\x1b[?25h\x1b[?1049l')], [0, true]);
});

test.run();
