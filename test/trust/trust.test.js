import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { scratch } from '../support/kya.js';
import { onTerminal } from '../support/terminal.js';

const servers = { db: { command: 'db-server' } };
const write = (box, content) => box.write('project/.kya/gateways.json', content);
const trusted = (box, cwd = box.project) => box.run(['trust', '--check'], { cwd }).status === 0;

test('a person trusts what they were shown', () => {
  const box = scratch();
  write(box, { servers: { db: { command: 'db-server', args: ['\u202egnp'] } } });
  assert.is(box.run(['trust']).status, 2);
  const declined = onTerminal(box, ['trust'], 'n\n');
  assert.match(declined.stdout, /db-server.*<U\+202E>gnp/s);
  assert.equal([declined.status, trusted(box)], [1, false]);
  assert.equal([onTerminal(box, ['trust'], 'y\n').status, trusted(box)], [0, true]);
});

test('trust is for that content in that folder, until it is revoked', () => {
  const box = scratch();
  write(box, { servers });
  box.run(['trust', '--yes']);
  write(box, `\ufeff${JSON.stringify({ port: 4000, servers }, null, 4).replaceAll('\n', '\r\n')}`);
  assert.ok(trusted(box));
  cpSync(box.project, join(box.home, 'clone'), { recursive: true });
  assert.not(trusted(box, join(box.home, 'clone')));
  write(box, { servers: { db: { ...servers.db, env: { NODE_OPTIONS: '-r ./x' } } } });
  assert.not(trusted(box));
  write(box, { servers });
  box.run(['trust', '--revoke']);
  assert.not(trusted(box));
});

test("the user's own file needs no trust", () => {
  const box = scratch();
  box.write('.kya/gateways.json', { servers });
  assert.ok(trusted(box, box.home));
});

test.run();
