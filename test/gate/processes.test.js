// How the gate treats its servers as processes: their pace, their variables and their end.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toShim } from '../../src/gate/entry.ts';
import { Session } from '../../src/gate/session.ts';
import { BIN, scratch } from '../support/kya.js';
import { until } from '../support/until.js';
import { call, FIXTURE, fixture, linesOf, textOf, withListener } from './support/gate.js';

const MESSAGES = 2000;
const MESSAGE = `${JSON.stringify({ jsonrpc: '2.0', method: 'log', params: { data: 'x'.repeat(10_000) } })}\n`;

const startShim = (box, script) => box.start(['gate', 'shim', '--server', 'a', '--', process.execPath, '-e', script]);

/** The count once it has stopped rising. */
const settled = (count) =>
  until(async () => {
    const before = count();
    await sleep(500);
    return count() === before && before;
  });

test('a chatty server waits for a slow host, and loses nothing when it exits', async () => {
  const box = scratch();
  const journal = join(box.home, 'sent');
  const shim = startShim(
    box,
    `const next = (i) => i < ${MESSAGES} && process.stdout.write(${JSON.stringify(MESSAGE)}, () => {
      fs.appendFileSync(${JSON.stringify(journal)}, 'sent\\n');
      next(i + 1);
    });
    next(0);`,
  );
  const sentUnread = await settled(() => linesOf(journal).length);
  let received = 0;
  for await (const line of createInterface({ input: shim.stdout })) received += Number(`${line}\n` === MESSAGE);
  assert.equal([sentUnread < MESSAGES / 10, received], [true, MESSAGES]);
});

test('a chatty host waits for a slow server', async () => {
  const shim = startShim(
    scratch(),
    `let size = 0;
    const waiting = setInterval(() => fs.existsSync('go') && read(), 20);
    function read() {
      clearInterval(waiting);
      process.stdin.on('data', (chunk) => (size += chunk.length)).on('end', () => console.error(size));
    }
    console.error(process.cwd());`,
  );
  const folder = String(await once(shim.stderr, 'data')).trim();
  let sent = 0;
  const next = () => (sent++ < MESSAGES ? shim.stdin.write(MESSAGE, next) : shim.stdin.end());
  next();
  const sentUnread = await settled(() => sent);
  mkdirSync(join(folder, 'go'));
  const size = Number(String(await once(shim.stderr, 'data')));
  assert.equal([sentUnread < MESSAGES / 10, size], [true, MESSAGES * MESSAGE.length]);
});

test("the listener keeps only so much for a client that does not read, but keeps the server's requests", async () => {
  let fromServer;
  const session = new Session((receive) => {
    fromServer = receive;
    return { send() {}, close() {} };
  });
  const listener = createServer((_request, response) => {
    session.listen(response);
    for (let i = 0; i < 5 * MESSAGES; i++) fromServer(JSON.parse(MESSAGE));
    fromServer({ jsonrpc: '2.0', id: 1, method: 'ping' });
    session.close();
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const [response] = await once(get({ host: '127.0.0.1', port: listener.address().port, agent: false }), 'response');
  const events = (await text(response)).trim().split('\n\n');
  listener.close();
  assert.equal([events.length > 1000, events.length < MESSAGES, events.at(-1).includes('ping')], [true, true, true]);
});

test("the server's NODE_OPTIONS reach the server, and not the shim", () => {
  const box = scratch();
  box.write('project/pre load.cjs', 'console.error("loaded")');
  const script = 'console.error(Object.entries(process.env).filter(([name]) => /NODE_OPTIONS/.test(name)).join())';
  const install = { node: process.execPath, bin: BIN, platform: 'linux' };
  const { command, args } = toShim('a', { command: process.execPath, args: ['-e', script] }, install);
  const run = (env) => spawnSync(command, args, { env: { ...box.env, ...env }, cwd: box.project, encoding: 'utf8' });
  const NODE_OPTIONS = '--require "./pre load.cjs"';
  assert.is(run({ NODE_OPTIONS }).stderr, `loaded\nNODE_OPTIONS,${NODE_OPTIONS}\n`);
  assert.is(run().stderr, '\n');
  assert.not.match(args[1], /\$\{?[A-Z]/, 'a host would expand it');
});

/** A process that nobody has waited for yet has ended too. */
function isRunning(pid) {
  const state = spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout.trim();
  return state !== '' && state[0] !== 'Z';
}

/** A script whose server stays when its input closes. */
function scripted(box, setUp = '') {
  const stays = box.write('stays.cjs', `setTimeout(() => {}, 120_000); ${setUp}`);
  const command = box.write(
    'server.sh',
    `#!/bin/sh\n'${process.execPath}' -r '${stays}' '${FIXTURE}'\necho done >&2\n`,
  );
  chmodSync(command, 0o755);
  return { command };
}

test('a server that a script starts ends with its session, even if it ignores SIGTERM', async () => {
  const box = scratch();
  await withListener(box, { a: scripted(box, "process.on('SIGTERM', () => {})") }, async ({ connect }) => {
    const [leaving, staying] = [await connect('/a'), await connect('/a')];
    const [pid, other] = [textOf(await call(leaving, 'pid')), textOf(await call(staying, 'pid'))];
    await leaving.transport.terminateSession();
    await until(() => !isRunning(pid));
    assert.ok(isRunning(other));
    process.kill(Number(other), 'SIGKILL');
  });
});

test('a server that a script starts ends with the listener', async () => {
  const box = scratch();
  let pid;
  await withListener(box, { a: scripted(box) }, async ({ connect }) => {
    pid = textOf(await call(await connect('/a'), 'pid'));
    assert.ok(isRunning(pid));
  });
  await until(() => !isRunning(pid));
});

test('the listener starts servers in a project that was made again, and gives way once that is deleted', async () => {
  const box = scratch();
  await withListener(box, { a: fixture({ JOURNAL: 'journal' }) }, async ({ connect, pid }) => {
    const config = readFileSync(join(box.project, '.kya/gateways.json'));
    rmSync(box.project, { recursive: true });
    mkdirSync(box.project);
    await call(await connect('/a'), 'query');
    assert.ok(existsSync(join(box.project, 'journal')));

    rmSync(box.project, { recursive: true });
    box.write('.kya/gateways.json', config);
    const { stdout } = box.run(['gate', 'run', '--json'], { cwd: box.home });
    mkdirSync(box.project);
    assert.is.not(JSON.parse(stdout).pid, pid);
  });
});

test.run();
