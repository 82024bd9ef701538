import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { scratch } from '../support/kya.js';

const kya = scratch();

test('explain names the rule and records nothing', () => {
  assert.match(kya.run(['explain', 'cd ~ && rm -rf *']).stdout, /DENY.*\nRule +rm-root-home/);
  assert.match(kya.run(['explain', '--', 'git', 'push', '-f']).stdout, 'git-force-push');
  assert.is(kya.json('explain', 'ls').verdict, 'ALLOW');
  assert.is(kya.run(['explain']).status, 2);
  assert.equal(kya.rows(), []);
});

test('a project adds rules and only the user lifts one', () => {
  kya.write('project/.kya/policy.json', { deny: [{ command: 'fly deploy' }, { write: 'db' }], guardAllow: ['*'] });
  kya.write('.kya/config.json', { guardAllow: [{ rule: 'secret-read-*', path: '.env.test' }] });
  const commands = ['sudo fly deploy -a x', 'echo > db/1.sql', 'cat db/1.sql', 'cat .env.test', 'cat .env.test .env'];
  assert.equal(
    commands.map((command) => kya.json('explain', command).ruleId),
    ['project:deny-1', 'project:deny-2', undefined, undefined, 'secret-read-env'],
  );
});

test('an exemption that names no rule is reported', () => {
  kya.write('.kya/config.json', { guardAllow: ['git-force-psuh', 'git-*'] });
  const { stderr } = kya.run(['explain', 'true']);
  assert.match(stderr, 'entry 1: "git-force-psuh" is no built-in rule');
  assert.not.match(stderr, 'entry 2');
});

test('docs/rules.md is what `kya rules --markdown` prints', () => {
  assert.is(readFileSync('docs/rules.md', 'utf8'), kya.run(['rules', '--markdown']).stdout);
  assert.is(kya.run(['rules', 'no-such-rule']).status, 2);
});

test('the MCP registry fits its schema', () => {
  const [schema, registry] = ['.schema', ''].map((part) => JSON.parse(readFileSync(`catalog/mcp-servers${part}.json`)));
  assert.ok(new Ajv().validate(schema, registry));
});

test.run();
