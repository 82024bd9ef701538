import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parseArguments } from '../../src/cli/parse.ts';
import { COMMANDS } from '../../src/cli/registry.ts';
import { scratch } from '../support/kya.js';

const kya = scratch();

test('every spelling of version prints the one line', () => {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const flag of ['version', '--version', '-v', '-V']) assert.is(kya.run([flag]).stdout, `${version}\n`);
});

test('the registry and the command files agree', () => {
  assert.equal(readdirSync('src/cli/commands').sort(), [...COMMANDS.keys()].map((name) => `${name}.ts`).sort());
});

test('help has examples', () => {
  assert.match(kya.run(['--help']).stdout, /import +Bring[\s\S]*Examples:/);
  assert.match(kya.run(['help', 'cost']).stdout, /--by <group>[\s\S]*kya cost --by model/);
});

for (const [args, message] of [
  [['recipt'], 'Did you mean kya receipt?'],
  [['cost', '--jsno'], 'Did you mean --json?'],
  [['update'], /"update"\.\nkya --help/],
  [['cost', '--by'], 'value is missing'],
  [['cost', '--by', 'year'], 'Use one of: day'],
  [['cost', 'extra'], 'extra'],
  [['cost', '--days', '-3'], '--days -3 is not a positive number'],
  [['search'], 'kya search needs <query>'],
]) {
  test(`kya ${args.join(' ')} is a usage error`, () => {
    const { status, stdout, stderr } = kya.run(args);
    assert.equal([status, stdout], [2, '']);
    assert.match(stderr, message);
    assert.not.match(stderr, /\n +at /);
  });
}

test('values stay as typed, and a switch takes none', () => {
  const options = { id: { value: 'id' }, dryRun: {}, noOpen: {}, tag: { value: 'tag', repeat: true } };
  const argv = ['--id', '0012e4', '--dry-run', '007', '-', '--tag=1', '--tag', '', '--no-open', '--', '--id'];
  assert.equal(parseArguments('x', '', { usage: '[...rest]', options, examples: [] }, argv), {
    args: ['007', '-', '--id'],
    flags: { id: '0012e4', dryRun: true, noOpen: true, tag: ['1', ''] },
  });
});

test.run();
