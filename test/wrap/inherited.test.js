import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BIN, finished, scratch } from '../support/kya.js';
import { answerTicket } from '../support/tickets.js';

/** In the script, `"$@"` is `kya wrap`. */
const withWrap = (script) => ['-c', script, 'shell', process.execPath, BIN, 'wrap'];

test('a command gets the open files above 2', () => {
  const { project, env } = scratch();
  const script = `"$@" -- bash -c 'cat "$0" - <&7 >&3; echo high >&200' <(echo one) 3>low 7<<<two 200>high`;
  assert.is(spawnSync('bash', withWrap(script), { cwd: project, env }).status, 0);
  assert.equal(
    ['low', 'high'].map((name) => readFileSync(join(project, name), 'utf8')),
    ['one\ntwo\n', 'high\n'],
  );
});

test("a command gets both ends of one pipe, as from make, and none of Node's own", () => {
  const { project, env } = scratch();
  // Node's spare /dev/null looks like any other, and does no harm.
  const each = 'for fd in /dev/fd/*; do [ $fd -ef /dev/null ] || echo $fd; done';
  const list = (start) => {
    const script = `mkfifo jobs; ${start} bash -c '${each}' 3<>jobs 4>jobs; rm jobs`;
    return spawnSync('bash', withWrap(script), { cwd: project, env, encoding: 'utf8' }).stdout;
  };
  assert.is(list('"$@" --'), list(''));
});

/** Hangs up on the script's whole process group when kya or the command first speaks, and then lets it go on. */
async function hungUp(shell, script, kya = scratch(), goOn = () => {}) {
  const child = spawn(shell, withWrap(script), { cwd: kya.project, env: kya.env, detached: true });
  const result = finished(child);
  await once(script.includes('--wait') ? child.stderr : child.stdout, 'data');
  process.kill(-child.pid, 'SIGHUP');
  child.stdin.on('error', () => {}).end('after\n');
  await goOn();
  return (await result).stdout;
}

const COMMAND = `sh -c 'echo before; cat'`;

test('under nohup, kya and the command outlive a hangup', async () => {
  assert.is(await hungUp('bash', `nohup "$@" -- ${COMMAND}`), 'before\nafter\n');
  assert.is(await hungUp('bash', `"$@" -- ${COMMAND}`), 'before\n');
});

if (process.platform === 'linux') {
  test('and so they do in a script that ignores it', async () => {
    assert.is(await hungUp('sh', `trap '' HUP; "$@" -- ${COMMAND}; true`), 'before\nafter\n');
  });
}

test('under nohup, a wait for approval outlives a hangup', async () => {
  const kya = scratch();
  const script = 'nohup "$@" --hold --wait --irreversible -- cat';
  assert.is(await hungUp('bash', script, kya, () => answerTicket(kya, 'approve')), 'after\n');
});

test.run();
