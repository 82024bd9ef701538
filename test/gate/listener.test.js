import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { finished, scratch } from '../support/kya.js';
import { until } from '../support/until.js';
import {
  call,
  errorOf,
  events,
  fixture,
  httpFixture,
  linesOf,
  namesOf,
  newClient,
  textOf,
  withListener,
} from './support/gate.js';

test('clients of either revision reach servers of either revision, over stdio and HTTP', async () => {
  const box = scratch({ UPSTREAM_TOKEN: 'sesame' });
  const JOURNAL = join(box.home, 'journal');
  const web = await httpFixture(box, { SCHEME: 'web', JOURNAL }, '--only=2026');
  const servers = {
    old: fixture({ SCHEME: 'old', JOURNAL }, '--only=2025'),
    new: fixture({ SCHEME: 'new', JOURNAL }, '--only=2026'),
    web: web.entry,
  };
  const count = (line) => linesOf(JOURNAL).filter((entry) => entry === line).length;
  await withListener(box, servers, async ({ connect }) => {
    for (const revision of ['2025-11-25', '2026-07-28']) {
      const client = await connect('', newClient(revision));
      let changes = 0;
      client.setNotificationHandler('notifications/tools/list_changed', () => void changes++);
      if (revision === '2026-07-28') await client.listen({ toolsListChanged: true });
      await until(async () => (await client.listPrompts()).prompts.length === 3);
      for (const name of Object.keys(servers)) {
        const tool = (own, ...rest) => call(client, `${name}__${own}`, ...rest);
        assert.is(textOf(await tool('echo', { value: name })), name);
        assert.is(textOf(await tool('ask')), 'Hello, Ada');
        assert.match(textOf(await tool('drop_table')), 'NEVER_EVENT');
        const progress = [];
        await tool('progress', {}, { onprogress: (step) => progress.push(step.progress) });
        assert.equal(progress, [1, 2]);

        const before = { changes, hung: count('hang'), cancelled: count('cancelled') };
        await tool('grow');
        await until(() => changes > before.changes);
        const names = namesOf((await client.listTools()).tools);
        assert.ok(names.includes(`${name}__grown`) && !names.includes(`${name}__drop_table`));

        const stop = new AbortController();
        const hung = errorOf(tool('hang', {}, { signal: stop.signal }));
        await until(() => count('hang') > before.hung);
        stop.abort();
        await hung;
        await until(() => count('cancelled') > before.cancelled);

        for (const uri of [`${name}://first`, `${name}://any/7`]) {
          assert.is((await client.readResource({ uri })).contents[0].text, name);
        }
        assert.is((await client.getPrompt({ name: `${name}__greet` })).messages[0].content.text, 'greet');
        const ref = { type: 'ref/prompt', name: `${name}__greet` };
        assert.equal((await client.complete({ ref, argument: { name: 'a', value: '' } })).completion.values, ['greet']);
      }
      assert.match(await errorOf(call(client, 'echo')), 'No server has "echo"');
      assert.match(await errorOf(client.readResource({ uri: 'other://x' })), 'No server lists');
    }
  }).finally(() => web.child.kill());
  const outcomes = (await events(box)).map(({ outcome }) => outcome);
  assert.equal(outcomes, Array(6).fill(['ok', 'ok', 'blocked', 'ok', 'ok', 'unknown']).flat());
  assert.is(count('drop_table'), 0);
});

test('the listener wants its token, its own Host and Origin, and a session', async () => {
  const box = scratch();
  await withListener(box, { db: fixture() }, async ({ url, token, connect }) => {
    const good = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const ping = '{"jsonrpc":"2.0","id":1,"method":"ping"}';
    async function status(headers, body = ping, path = '') {
      const [response] = await once(
        request(url + path, { method: 'POST', headers: { ...good, ...headers } }).end(body),
        'response',
      );
      return response.resume().statusCode;
    }
    const statuses = [
      status({ authorization: 'Bearer wrong' }),
      status({ host: 'example.com' }),
      status({ origin: 'http://example.com' }),
      status({ 'content-type': 'text/plain' }),
      status({}, '{'),
      status({}),
      status({ 'mcp-session-id': 'gone' }),
      status({}, ping, '/other'),
    ];
    assert.equal(await Promise.all(statuses), [401, 403, 403, 415, 400, 400, 404, 404]);

    const client = await connect('/db');
    assert.equal([client.getServerVersion().name, client.getInstructions()], ['fixture', 'Be brief.']);
    assert.is(textOf(await call(client, 'echo', { value: 'own name' })), 'own name');
    const { ok, checks } = box.json('gate', 'doctor');
    assert.equal([ok, checks[1].detail], [true, '11 tools; hidden: drop_table']);

    const second = scratch();
    second.write('.kya/gateways.json', { port: Number(new URL(url).port), servers: { db: fixture() } });
    const taken = second.run(['gate', 'run']);
    assert.is(taken.status, 2);
    assert.match(taken.stderr, 'EADDRINUSE');
  });
  assert.is(box.run(['gate', 'doctor']).status, 1);
});

test('long integers keep their digits, and an answer that nests too deep is an error', async () => {
  const script = `require('readline').createInterface(process.stdin).on('line', (line) => {
    const { id, params } = JSON.parse(line);
    const value = params?.name === 'deep' ? '['.repeat(20000) + ']'.repeat(20000) : line;
    if (id) console.log('{"jsonrpc":"2.0","id":' + JSON.stringify(id) + ',"result":{"got":' + value + '}}');
  })`;
  await withListener(
    scratch(),
    { raw: { command: process.execPath, args: ['-e', script] } },
    async ({ url, token }) => {
      const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
      const post = (rest) => fetch(url, { method: 'POST', headers, body: `{"jsonrpc":"2.0","id":1,${rest}}` });
      const greeting = await post('"method":"initialize","params":{}');
      await greeting.text();
      headers['mcp-session-id'] = greeting.headers.get('mcp-session-id');
      const args = '"arguments":{"n":12345678901234567891}';
      const answer = async (name) => (await post(`"method":"tools/call","params":{"name":"${name}",${args}}`)).text();
      assert.match(await answer('raw__deep'), 'levels deep');
      assert.match(await answer('raw__get'), `"name":"get",${args}`);
    },
  );
});

test('of several starts at once one stays, and a killed listener can be started again', async () => {
  const box = scratch();
  box.write('.kya/gateways.json', { port: 0, servers: { db: fixture() } });
  const racers = [1, 2, 3].map(() => box.start(['gate', 'run', '--foreground']));
  const ends = racers.map(finished);
  const running = () => racers.filter(({ exitCode }) => exitCode === null);
  await until(() => running().length === 1).finally(() => running().map((racer) => racer.kill('SIGKILL')));
  const refusals = (await Promise.all(ends)).filter(({ stderr }) => stderr.includes('already runs'));
  assert.is(refusals.length, 2);
  assert.equal([box.run(['gate', 'run']).status, box.json('gate', 'stop')], [0, { stopped: true }]);
});

test('a server that cannot be started says why', () => {
  const box = scratch();
  const servers = { a: { ...fixture(), cwd: 'nowhere' }, b: { command: join(process.execPath, 'server') } };
  box.write('.kya/gateways.json', { servers });
  const [a, b] = box.json('gate', 'setup').checks;
  assert.match(a.detail, '"cwd" does not exist');
  assert.match(b.detail, 'could not start (spawn ENOTDIR)');
});

test('a stale pid file stops nobody', async () => {
  const box = scratch();
  const bystander = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
  box.write('.kya/run/gate.pid', { pid: bystander.pid, port: 1, cwd: box.project });
  assert.equal(box.json('gate', 'stop'), { stopped: false });
  bystander.stdin.end();
  assert.equal(await once(bystander, 'exit'), [0, null]);
});

test('a config that cannot work is refused with its cause', () => {
  const box = scratch();
  const refusal = (servers) => {
    if (servers) box.write('project/.kya/gateways.json', { servers });
    const { status, stderr } = box.run(['gate', 'run']);
    assert.is(status, 2);
    return stderr;
  };
  assert.match(refusal(), 'kya gate init');
  const { recipes } = JSON.parse(readFileSync(box.json('gate', 'init').path, 'utf8'));
  assert.match(refusal(), 'names no server');
  assert.match(refusal({ files: recipes.filesystem }), 'placeholder <FOLDER>');
  assert.match(refusal({ github: recipes.github }), 'variable GITHUB_TOKEN');
  assert.match(refusal({ a: { comand: 'x' } }), /cannot have "comand"\.\nIt takes type, command,/);
  assert.match(refusal({ a__b: fixture() }), 'needs a name');
  assert.match(refusal({ a: { url: 'http://me:hidden@127.0.0.1' } }), /\nMove the credentials [^:]+$/);
  assert.match(refusal({ a: { url: 'http://127.0.0.1', headers: { A: 'hidden\nx' } } }), /\nThe header A has/);
  assert.match(refusal({ a: fixture() }), 'kya trust');
  assert.is(box.json('gate', 'init').created, false);
  box.write('project/.kya/gateways.json', { port: 0 });
  assert.match(box.run(['connect', 'claude', '--gate']).stderr, 'fixed port');
});

test.run();
