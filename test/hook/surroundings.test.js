// No fault around a call lifts a built-in denial, or stops a harmless call. The dangerous ones are never run.
import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { claudeCall } from '../support/hooks.js';
import { BIN, jsonl, scratch } from '../support/kya.js';

const PUSH = { command: 'git push --force origin main' };
const bash = (input, fields) => JSON.stringify(claudeCall('Bash', input, fields));

/** Runs Node with these arguments in a folder that is deleted first. */
function inDeletedFolder({ project, env }, args, { input, extraEnv } = {}) {
  const folder = join(project, 'worktree');
  mkdirSync(folder);
  const line = ['-c', 'cd "$0" && rmdir "$0" && exec "$@"', folder, process.execPath, ...args];
  return spawnSync('sh', line, { env: { ...env, ...extraEnv }, input, encoding: 'utf8' });
}

const broken =
  (names) =>
  ({ project, env }, args, { input } = {}) =>
    spawnSync(process.execPath, ['--require', resolve('test/support/break-call.cjs'), ...args], {
      cwd: project,
      env: { ...env, KYA_HOME: '', BROKEN: names },
      input,
      encoding: 'utf8',
    });

const FAULTS = {
  'a deleted folder': inDeletedFolder,
  'a deleted folder and a relative KYA_HOME': (kya, args, options) =>
    inDeletedFolder(kya, args, { ...options, extraEnv: { KYA_HOME: 'home' } }),
  'no home': broken('os.homedir'),
  'a disk that fails': broken('fs.existsSync fs.statSync fs.readFileSync fs.mkdirSync fs.writeFileSync'),
};

const SDK = `import { governed } from '${pathToFileURL(resolve('dist/sdk.js'))}';
const shell = governed({ toolId: 'Bash', fn: () => 'ran' });
for (const args of [${JSON.stringify(PUSH)}, { command: 'ls' }]) console.log(await shell(args).catch((e) => e.ruleId));`;

for (const [fault, node] of Object.entries(FAULTS)) {
  test(`the hook with ${fault}`, () => {
    const hook = (input) => node(scratch(), [BIN, 'hook', '--host', 'claude'], { input });
    const { status, stdout } = hook(bash(PUSH));
    assert.equal([status, JSON.parse(stdout).hookSpecificOutput.permissionDecision], [2, 'deny']);
    assert.equal([hook(bash({ command: 'rm -rf ~' })).status, hook(bash({ command: 'ls' })).status], [2, 0]);
  });

  test(`wrap with ${fault}`, () => {
    const wrap = (...args) => node(scratch(), [BIN, 'wrap', ...args]);
    const denied = wrap('--tool-id', 'Bash', '--args', JSON.stringify(PUSH));
    assert.equal([denied.status, denied.stderr.includes('git-force-push')], [1, true]);
    assert.is(wrap('--', 'echo', 'ran').stdout, 'ran\n');
  });

  test(`the shim with ${fault}`, () => {
    const calls = ['drop_table', 'query'].map((name, id) => ({ id, method: 'tools/call', params: { name } }));
    const input = jsonl(calls.map((call) => ({ jsonrpc: '2.0', ...call })));
    // The server sends back what reaches it.
    const { stdout } = node(scratch(), [BIN, 'gate', 'shim', '--server', 'db', '--', 'cat'], { input });
    const [refused, passed] = stdout.trim().split('\n').map(JSON.parse);
    assert.equal([refused.result.isError, passed.params.name], [true, 'query']);
  });

  test(`the SDK with ${fault}`, () => {
    const kya = scratch();
    assert.is(node(kya, [kya.write('dist/agent.mjs', SDK)]).stdout, 'git-force-push\nran\n');
  });
}

test('a deleted folder keeps its rows and the policy above it', () => {
  const kya = scratch();
  kya.write('project/.kya/policy.json', { deny: [{ command: 'fly deploy' }] });
  assert.is(inDeletedFolder(kya, [BIN, 'hook'], { input: bash({ command: 'fly deploy' }) }).status, 2);
  assert.equal(
    kya.rows().map((row) => row.ruleId),
    ['project:deny-1'],
  );
  assert.match(inDeletedFolder(kya, [BIN, 'init']).stderr, 'has been deleted');
});

test('the hook denies when it cannot even build a row, and offers no grant', () => {
  // With no call id, a row's id comes from /dev/urandom, which a sandbox may refuse.
  const hook = (command, ...flags) =>
    broken('fs.openSync')(scratch(), [BIN, 'hook', ...flags], { input: bash({ command }, { tool_use_id: undefined }) });
  const { status, stderr } = hook(PUSH.command);
  assert.equal([status, stderr.includes('git-force-push'), stderr.includes('kya allow')], [2, true, false]);
  assert.equal([hook('npm publish').status, hook('npm publish', '--hold').status], [0, 2]);
});

test('a folder in the payload that is too deep to search lifts nothing', () => {
  assert.is(scratch().run(['hook'], { input: bash(PUSH, { cwd: '/a'.repeat(15_000) }) }).status, 2);
});

test.run();
