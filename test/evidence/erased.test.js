// What is erased stays erased, and secrets that an earlier kya stored can be.
import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesUnder, jsonl, scratch } from '../support/kya.js';
import { row } from '../support/rows.js';
import { session } from '../support/transcript.js';

const stored = (kya) =>
  filesUnder(join(kya.home, '.kya'))
    .map((path) => readFileSync(path, 'latin1'))
    .join();

test('a call that the hook recorded with no id does not return with its transcript', () => {
  const kya = scratch();
  const payload = {
    hook_event_name: 'BeforeTool',
    session_id: 'g',
    tool_name: 'run_shell_command',
    tool_input: { command: 'cat patient-list' },
  };
  kya.run(['hook', '--host', 'gemini'], { input: JSON.stringify(payload) });
  const log = (sessionId, time) => {
    const timestamp = new Date(time).toISOString();
    const toolCalls = [
      {
        id: `run_shell_command-${time}`,
        name: 'run_shell_command',
        args: payload.tool_input,
        status: 'success',
        timestamp,
      },
    ];
    return kya.write(`session-${sessionId}.json`, {
      sessionId,
      projectHash: 'p',
      startTime: timestamp,
      messages: [{ id: `m${time}`, type: 'gemini', timestamp, toolCalls }],
    });
  };
  const then = Date.now();
  assert.is(kya.json('prune', '--session', 'g').events, 1);
  assert.is(kya.json('import', log('g', then)).added, 0);
  assert.not.match(stored(kya), 'patient');
  assert.is(kya.json('import', log('other', then)).added, 1);
  assert.is(kya.json('import', log('g', Date.now() + 1000)).added, 1);
});

test('with only its tombstones to go by, an erased session still takes what is read of it for the first time', () => {
  const kya = scratch();
  const s = session('s', '/work/app');
  const [first, missed, last, later] = ['ls', 'cat patient-list', 'pwd', 'date'].map((command) => s.bash(command));
  kya.json('import', kya.write('s.jsonl', jsonl([...first, ...last])));
  kya.json('prune', '--session', 's');
  rmSync(join(kya.home, '.kya/erasures/sessions.txt'));
  assert.is(kya.json('import', kya.write('s.jsonl', jsonl([...first, ...missed, ...last, ...later]))).added, 2);
  assert.not.match(stored(kya), 'patient');
});

test('a trail restored from before a prune does not verify until it is erased again', () => {
  const kya = scratch();
  kya.seed([row({ id: 'a', sessionId: 's', summary: 'cat patient-list' }), row({ id: 'b', sessionId: 't' })]);
  kya.run(['seal', '--out', 'sealed.json']);
  copyFileSync(kya.trail, join(kya.home, 'backup'));
  kya.json('prune', '--session', 's');
  copyFileSync(join(kya.home, 'backup'), kya.trail);
  const problems = () => kya.json('verify', 'sealed.json', '--trail').problems.map(({ code }) => code);
  assert.equal(problems(), ['erasure-undone']);
  assert.is(kya.run(['seal']).status, 1);
  assert.is(kya.json('prune', '--again').lists.length, 1);
  assert.equal(problems(), []);
  assert.not.match(stored(kya), 'patient');
});

test('a secret in an older row is shown and exported masked, and doctor says how to erase it', () => {
  const kya = scratch();
  const leaky = { summary: 'mysql -u root -pOrchid42lantern shop', error: 'DB_PASS=Orchid42lantern refused' };
  kya.seed([
    row({ id: 'a', toolId: 'Bash', ...leaky }),
    row({ id: 'b', summary: 'git show 3f9c2a71be04d85c3f9c2a71be04d85c3f9c2a71' }),
  ]);
  kya.run(['seal', '--out', 'sealed.json']);
  const exported = kya.run(['export']).stdout;
  assert.match(exported, /mysql -u root -p\[secret:[\w-]+\] shop/);
  assert.not.match(exported + kya.run(['search', 'mysql']).stdout + kya.run(['prove', 'a']).stdout, 'Orchid');
  assert.match(kya.run(['doctor']).stdout, /1 older row.*kya prune --secrets/s);

  assert.is(kya.json('prune', '--secrets').rows, 1);
  assert.not.match(stored(kya), 'Orchid');
  assert.equal(kya.run(['export']).stdout.split('\n').sort(), exported.split('\n').sort());
  assert.ok(kya.json('verify', 'sealed.json', '--trail').ok);
  assert.not.match(kya.run(['doctor']).stdout, 'older row');
  assert.is(kya.run(['prove', 'a']).status, 0);
});

test.run();
