// Installs kya outside the checkout, from a tarball and from a git URL, and does its main job there.
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { writeObservations } from '../../bench/support/langfuse.js';
import { installPacked, nodeOnPath } from '../support/installed.js';
import { scratch } from '../support/kya.js';
import { networkEnv, npmPeer } from '../support/peers.js';

function newUser(binFolder, PATH = process.env.PATH) {
  const { home, env } = scratch({ PATH });
  const kya = (args, input) => spawnSync(join(binFolder, 'kya'), args, { cwd: home, env, input, encoding: 'utf8' });
  return { home, kya };
}

function doesItsJob({ home, kya }) {
  writeObservations(join(home, 'export.jsonl'), 30, { bytes: 600 });
  assert.is(kya(['import', '--from', 'langfuse', 'export.jsonl']).status, 0);
  const payload = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'rm -rf ~' } };
  assert.is(kya(['hook', '--host', 'claude'], JSON.stringify(payload)).status, 2);
  const { totals } = JSON.parse(kya(['receipt', '--out', 'receipt.html', '--json']).stdout);
  assert.equal([totals.llmCalls, totals.blocked, totals.costUsd > 0], [10, 1, true]);
  assert.match(readFileSync(join(home, 'receipt.html'), 'utf8'), 'gpt-4o');
}

test('from npm pack, on this Node and on Node 24; an old Node gets one line', () => {
  const bin = installPacked();
  doesItsJob(newUser(bin));
  doesItsJob(newUser(bin, nodeOnPath('24.11.1')));
  const { status, stderr } = newUser(bin, nodeOnPath('16.20.2')).kya(['receipt']);
  assert.equal([status, stderr], [2, 'kya needs Node.js 20.19 or later; this is 16.20.2.\n']);
});

test('from a git URL, with no other package beside it', () => {
  const { project, env } = scratch(networkEnv());
  execFileSync('npm', ['install', '--prefix', project, `git+file://${resolve('.')}`], {
    cwd: project,
    env,
    stdio: 'pipe',
  });
  doesItsJob(newUser(join(project, 'node_modules/.bin')));
  const packages = readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.'));
  assert.equal(packages, ['kya']);
});

for (const version of ['10.9.2', '11.19.1']) {
  test(`globally from a git URL with npm ${version}, and again over that install`, () => {
    const npm = join(npmPeer(`npm-${version}`, `npm@${version}`), 'node_modules/.bin/npm');
    const { home, project, env } = scratch(networkEnv());
    const globally = (...args) =>
      execFileSync(npm, [...args, '--global', '--prefix', home], { cwd: project, env, stdio: 'pipe' });
    globally('install', `git+file://${resolve('.')}`);
    rmSync(join(home, '.npm/_cacache/tmp'), { recursive: true });
    doesItsJob(newUser(join(home, 'bin')));
    // npm 10 cannot replace any global package that was built from git.
    if (version.startsWith('10.')) globally('uninstall', 'kya');
    globally('install', `git+file://${resolve('.')}`);
    doesItsJob(newUser(join(home, 'bin')));
    assert.equal(readdirSync(join(home, 'lib/node_modules')), ['kya']);
  });
}

test.run();
