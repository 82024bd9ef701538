import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BIN, finished, scratch } from '../support/kya.js';
import { onTerminal } from '../support/terminal.js';
import { answerTicket, callsIn } from '../support/tickets.js';
import { until } from '../support/until.js';

const WRITE = ['--tool-id', 'org.sample.data.write'];
const made = (kya) => existsSync(join(kya.project, 'made'));

test('a command keeps its arguments, input, output and exit code', () => {
  const kya = scratch({ KYA_HOST: 'runtime', KYA_AGENT_ID: 'ci-bot' });
  const script = 'cat; printf "[%s]" "$@"; echo oops >&2; exit 7';
  const words = ['a b', '', '$HOME', '--json', '--', '007'];
  const { status, stdout, stderr } = kya.run(['wrap', '--offline', '--', 'sh', '-c', script, 'sh', ...words], {
    input: 'in',
  });
  assert.equal([status, stdout], [7, 'in[a b][][$HOME][--json][--][007]']);
  assert.match(stderr, /^ALLOW Bash: \w+\noops\n$/);
  const [{ source, host, agentId, mode, outcome, error }] = callsIn(kya);
  assert.equal(
    [source, host, agentId, mode, outcome, error],
    ['wrap', 'runtime', 'ci-bot', 'offline', 'error', 'Exit code 7'],
  );
});

test('a denied command does not run, also behind a shell', () => {
  const kya = scratch();
  kya.write('project/.kya/policy.json', { deny: [{ id: 'no-touch', command: 'touch', reason: 'Not here.' }] });
  for (const argv of [
    ['touch', 'made'],
    ['sh', '-c', 'true && touch made'],
  ]) {
    const { status, stdout, stderr } = kya.run(['wrap', '--', ...argv]);
    assert.equal([status, stdout, made(kya)], [1, '', false]);
    assert.match(stderr, 'no-touch');
  }
  assert.equal(
    callsIn(kya).map((call) => call.outcome),
    ['blocked', 'blocked'],
  );
});

test('127 is not found and 126 is not executable', () => {
  const kya = scratch();
  const file = kya.write('project/notes.txt', 'text');
  const statuses = ['no-such-program', '', file, kya.project].map((name) => kya.run(['wrap', '--', name]).status);
  assert.equal(statuses, [127, 127, 126, 126]);
});

test('with --json the command writes to stderr', () => {
  const { stdout, stderr } = scratch().run(['wrap', '--json', '--', 'echo', 'hello']);
  const { verdict, ran, exitCode } = JSON.parse(stdout);
  assert.equal([verdict, ran, exitCode], ['ALLOW', true, 0]);
  assert.match(stderr, 'hello');
});

test('signals reach the command, and its death by one is passed back', async () => {
  const kya = scratch();
  async function signalled(signal, setup) {
    const child = kya.start([
      'wrap',
      '--',
      process.execPath,
      '-e',
      `${setup}; console.log('up'); setTimeout(() => {}, 60000)`,
    ]);
    const result = finished(child);
    await once(child.stdout, 'data');
    child.kill(signal);
    const ended = await result;
    return ended.signal ?? ended.status;
  }
  assert.is(await signalled('SIGHUP', `process.on('SIGHUP', () => process.exit(9))`), 9);
  assert.is(await signalled('SIGTERM', ''), 143);
  assert.is(await signalled('SIGINT', ''), 'SIGINT');
  assert.equal(
    callsIn(kya).map((call) => call.error),
    ['Exit code 9', 'Ended by SIGTERM', 'Ended by SIGINT'],
  );
});

test('Ctrl-C at a terminal reaches the command once', () => {
  const { env, project } = scratch({ KYA_RECEIPT_AUTO: '0' });
  const pressCtrlC = `import os, pty, sys
pid, fd = pty.fork()
if pid == 0: os.execv(sys.argv[1], sys.argv[1:])
seen = b''
while b'READY' not in seen: seen += os.read(fd, 999)
os.write(fd, b'\\x03')
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))`;
  const count = `let n = 10; process.on('SIGINT', () => { n++; setTimeout(() => process.exit(n), 300) });
    console.log('READY'); setTimeout(() => {}, 60000)`;
  const argv = [process.execPath, BIN, 'wrap', '--', process.execPath, '-e', count];
  assert.is(spawnSync('python3', ['-c', pressCtrlC, ...argv], { env, cwd: project }).status, 11);
});

test('a held command exits 4, and runs once after approval', async () => {
  const kya = scratch({ KYA_HOLD: '1' });
  const touch = (name) => kya.run(['wrap', '--irreversible', '--', 'touch', name]).status;
  assert.equal([touch('made'), made(kya)], [4, false]);
  await answerTicket(kya, 'approve');
  assert.equal([touch('other'), touch('made'), made(kya), touch('made')], [4, 0, true, 4]);
  assert.equal(
    callsIn(kya).map((call) => call.outcome),
    ['blocked', 'blocked', 'ok', 'blocked'],
  );
});

test('--wait ends with the decision, a timeout or a signal', async () => {
  const args = ['wrap', '--hold', '--wait', '--irreversible', '--', 'touch', 'made'];
  for (const [verb, expected] of [
    ['approve', [0, true]],
    ['reject', [1, false]],
  ]) {
    const kya = scratch();
    const result = finished(kya.start(args));
    await answerTicket(kya, verb);
    assert.equal([(await result).status, made(kya)], expected);
  }
  assert.is(scratch({ KYA_APPROVAL_TIMEOUT: '0' }).run(args).status, 1);

  const kya = scratch();
  const child = kya.start(args);
  const result = finished(child);
  await once(child.stderr, 'data');
  child.kill('SIGTERM');
  assert.equal([(await result).signal, made(kya), callsIn(kya)[0].outcome], ['SIGTERM', false, 'blocked']);
});

test('--tool-id only asks', () => {
  const kya = scratch();
  const status = (...args) => kya.run(['wrap', ...args]).status;
  assert.is(status('--tool-id', 'Write', '--irreversible', '--args', '{"path":"made","content":"hi"}'), 0);
  assert.not.ok(made(kya));
  assert.is(status('--hold', '--tool-id', 'org.sample.never.event'), 1);
  assert.equal(kya.json('approvals').approvals, []);
  assert.is(status('--hold', ...WRITE), 4);
  assert.is(kya.json('wrap', '--hold', ...WRITE).approval.id, kya.json('approvals').approvals[0].id);
  assert.equal([status(), status(...WRITE, '--', 'true'), status(...WRITE, '--args', '{')], [2, 2, 2]);
});

test('--offline does not lift KYA_HOLD in silence', () => {
  const kya = scratch({ KYA_HOLD: '1' });
  const [lifted, kept] = [[], ['--hold']].map((flags) => kya.run(['wrap', '--offline', ...flags, ...WRITE]));
  assert.equal([lifted.status, kept.status], [0, 4]);
  assert.match(lifted.stderr, 'overrides KYA_HOLD');
  assert.not.match(kept.stderr, 'overrides');
});

test('invoke needs an approval in any mode, and spends it', async () => {
  const kya = scratch();
  const status = (...args) => kya.run(['invoke', '--offline', ...args]).status;
  assert.equal([status('--tool-id', 'org.sample.safe.read'), status('--tool-id', 'org.sample.never.event')], [0, 1]);
  assert.is(kya.run(['wrap', '--hold', ...WRITE]).status, 4);
  assert.is(status(...WRITE), 4);
  await answerTicket(kya, 'approve');
  assert.equal([status(...WRITE), status(...WRITE)], [0, 4]);
});

test('an agent is registered only after approval, and again for a new version', async () => {
  const kya = scratch();
  const register = (version) => kya.run(['register-agent', '--name', 'Support Bot', '--version-hash', version]);
  assert.equal([register('a1').status, kya.json('register-agent', '--list').agents], [4, []]);
  await answerTicket(kya, 'approve');
  assert.match(register('a1').stdout, 'KYA_AGENT_ID=support-bot');
  assert.equal([register('a1').status, register('b2').status], [0, 4]);
  assert.equal(
    kya.json('register-agent', '--list').agents.map((agent) => agent.versionHash),
    ['a1'],
  );
  for (const name of ['..', 'a\nb', 'x'.repeat(200)]) assert.is(kya.run(['register-agent', name]).status, 2);
});

test('the receipt opens on a terminal or when forced, and not otherwise', async () => {
  const wrapped = (env, run) => {
    const kya = scratch(env);
    // The browser is a script that notes its argument.
    const opened = join(kya.home, 'opened');
    kya.env.BROWSER = join(kya.home, 'browser');
    writeFileSync(kya.env.BROWSER, `#!/bin/sh\necho "$1" > ${opened}\n`, { mode: 0o755 });
    assert.is(run(kya, ['wrap', '--', 'true']).status, 0);
    return { opened, written: existsSync(join(kya.home, '.kya/receipts/wrap.html')) };
  };
  const piped = (kya, args) => kya.run(args);
  assert.not.ok(wrapped({}, piped).written);
  assert.not.ok(wrapped({ KYA_RECEIPT_AUTO: '0' }, onTerminal).written);
  assert.ok(wrapped({}, onTerminal).written);
  const { opened } = wrapped({ KYA_RECEIPT_AUTO: '1' }, piped);
  assert.match(await until(() => existsSync(opened) && readFileSync(opened, 'utf8')), 'receipts/wrap.html');
});

test.run();
