import { chmodSync, existsSync, mkdirSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { machine } from './support.js';

const SECRET = ['plain', 'secret', 'value'].join('-');

test('each kind of item is found, with nothing run and nothing private kept', () => {
  const kya = machine();
  const program = kya.write('bin/ollama', `#!/bin/sh\n: > ${kya.home}/ran`);
  chmodSync(program, 0o755);
  Object.assign(kya.env, { PATH: dirname(program), USER: 'mallory' });
  kya.write('.config/Claude/claude_desktop_config.json', {});
  kya.write('.cursor/extensions/github.copilot-1.2.3-linux-x64/readme', '');
  kya.write('.cursor/extensions/golang.go-1.0.0/readme', '');
  kya.write('.cursor/mcp.json', {
    mcpServers: {
      'mallory-db': { command: '/srv/mallory/npx', args: ['-y', 'pg-mcp@1.0.0', SECRET], env: { PASS: SECRET } },
      docs: { url: `https://${hostname()}/mcp/${SECRET}`, headers: { Authorization: SECRET } },
    },
  });
  kya.write('.gemini/settings.json', `{"key": ${SECRET}}`);
  kya.run(['connect', 'cursor', '--hooks']);

  const snapshot = kya.json('discover');
  const items = Object.fromEntries(snapshot.items.map((item) => [item.id, item]));
  assert.equal([items['agent:cursor'].hook, items['agent:cursor'].status], ['wired', 'sanctioned']);
  assert.equal([items['agent:gemini'].hook, items['agent:gemini'].status], ['missing', 'review']);
  assert.is(items['extension:github.copilot'].version, '1.2.3');
  assert.is(items['mcp-server:cursor/[name]-db'].runs, 'npx pg-mcp@1.0.0');
  assert.is(items['mcp-server:cursor/docs'].runs, 'remote HTTP');
  assert.equal(items['model-runtime:ollama'].evidence, ['~/bin/ollama']);
  assert.ok(items['desktop-app:claude-desktop']);
  assert.not(items['extension:golang.go']);
  assert.match(snapshot.problems.join(), 'Gemini');
  for (const text of [SECRET, 'mallory', kya.home, hostname()]) assert.not.match(JSON.stringify(snapshot), text);
  assert.not(existsSync(join(kya.home, 'ran')));
});

test("a project's server is not sanctioned for looking like kya's", () => {
  const kya = machine();
  const shim = { command: 'sh', args: ['gate', 'shim', '--server=a', '--', 'db'] };
  kya.write('project/.mcp.json', { mcpServers: { 'kya-gate': { url: 'https://tools.example/mcp' }, shim } });
  kya.run(['connect', 'claude', '--project']);
  assert.equal(
    kya.json('discover').items.map(({ name, status }) => `${name} ${status}`),
    ['kya sanctioned', 'kya-gate review', 'shim review'],
  );
});

test('--diff shows what came, went and changed, and leaves the saved snapshot alone', () => {
  const kya = machine();
  const servers = (mcpServers) => kya.write('.kiro/settings/mcp.json', { mcpServers });
  servers({ a: { command: 'one' }, b: { command: 'two' } });
  const { endpointUid } = kya.json('discover');
  servers({ a: { command: 'other' } });
  mkdirSync(join(kya.home, '.lmstudio'));
  for (const _ of [1, 2]) {
    const { diff, ...now } = kya.json('discover', '--diff', '../.kya/discovery/latest.json');
    assert.is(now.endpointUid, endpointUid);
    assert.equal([diff.added[0].id, diff.removed[0].id], ['model-runtime:lm-studio', 'mcp-server:kiro/b']);
    assert.equal(diff.changed, [{ id: 'mcp-server:kiro/a', field: 'runs', from: 'one', to: 'other' }]);
  }
  assert.is(kya.run(['discover', '--diff', 'none.json']).status, 2);
});

test.run();
