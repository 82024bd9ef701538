import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { remoteName } from '../../src/event/checkout.ts';
import { eventsIn, importing } from '../support/history.js';
import { jsonl, scratch } from '../support/kya.js';
import { session } from '../support/transcript.js';

/** The project of a session in each of these folders, none of which exists. An entry may be `[folder, branch, file]`. */
async function projectsOf(...folders) {
  const records = folders.flatMap((entry, i) => {
    const [cwd, branch, file = 'README.md'] = [entry].flat();
    return session(`s${i}`, cwd, branch).call('Read', { file_path: file });
  });
  const events = await eventsIn(importing(records));
  return folders.map((_, i) => events.find(({ sessionId }) => sessionId === `s${i}`).project);
}

test('a worktree that has gone belongs to its repository', async () => {
  const worktrees = [
    'shop/.worktrees/1',
    'shop/.worktrees/ann/fix/src',
    'shop/.claude/worktrees/x',
    'shop.worktrees/feat/cart',
    'shop-worktrees/a',
  ];
  const byName = ['/Users/ann/.codex/worktrees/ab12/shop', '/Users/ann/conductor/workspaces/shop/oslo'];
  const projects = await projectsOf(
    ...worktrees.map((path) => `/Users/ann/code/${path}`),
    ...byName,
    '/Users/ann/code/blog/.worktrees/1',
  );
  assert.equal(projects, [...Array(7).fill('shop'), 'blog']);
});

test('a neighbour that is named after its branch is a worktree, if its name or its files say whose', async () => {
  const projects = await projectsOf(
    ['/w/shop', 'main', 'src/cart.ts'],
    ['/w/blog', 'main', 'src/post.ts'],
    ['/w/shop-coupons', 'feat/coupons'],
    ['/w/comments', 'comments', 'src/post.ts'],
    ['/w/shop-admin', 'main', 'src/cart.ts'],
    ['/w/spike', 'spike'],
  );
  assert.equal(projects, ['shop', 'blog', 'shop', 'blog', 'shop-admin', 'spike']);
});

test('a subfolder belongs to a repository above it, but not to a plain folder or a home', async () => {
  assert.equal(await projectsOf(['/w/app/src/lib', 'main'], ['/w/app', 'main']), ['app', 'app']);
  assert.equal(await projectsOf('/w', ['/w/app', 'main'], ['/home/ann', 'main'], ['/home/ann/blog', 'main']), [
    'w',
    'app',
    '~',
    'blog',
  ]);
  const s = session('s', '/w/notes');
  const moving = importing([...s.bash('cd 2026'), ...s.bash('ls', { cwd: '/w/notes/2026' })]);
  assert.equal([...new Set((await eventsIn(moving)).map(({ project }) => project))], ['notes']);
});

test('two projects with one name stay two, and Windows ignores case', async () => {
  assert.equal(await projectsOf('/w/client-a/api', '/w/client-b/api', '/w/web'), [
    'client-a/api',
    'client-b/api',
    'web',
  ]);
  assert.is(new Set(await projectsOf('C:\\Users\\Ann\\Shop', 'c:\\users\\ann\\shop\\', 'C:/Users/Ann/SHOP')).size, 1);
  assert.is(new Set(await projectsOf('/w/Shop', '/w/shop')).size, 2);
  const kya = importing(['a', 'b'].flatMap((client) => session(client, `/w/${client}/api`).reply()));
  assert.equal(
    ['a/api', 'api', 'pi'].map((name) => kya.json('receipt', '--project', name).totals.events),
    [1, 2, 0],
  );
});

test('clones are one project when their logs name one repository', async () => {
  const opening = (id, cwd, name) => {
    const s = session(id, cwd, 'main');
    return [
      ...s.reply(),
      { type: 'pr-link', sessionId: id, prUrl: `https://git.example/acme/${name}/pull/7` },
      ...s.reply(),
    ];
  };
  const kya = scratch();
  const logs = [opening('a', '/w/shop', 'shop'), opening('b', '/w/tmp/shop', 'shop'), opening('c', '/w/blog', 'shop')];
  kya.json('import', ...logs.map((records, i) => kya.write(`${i}.jsonl`, jsonl(records))));
  assert.equal(
    kya.json('cost', '--by', 'project').rows.map(({ key, calls }) => [key, calls]),
    [
      ['shop', 4],
      ['blog', 2],
    ],
  );
});

test('a repository on the disk is one project live and on import, also once a worktree has gone', async () => {
  const kya = scratch();
  const at = (path) => join(kya.home, path);
  const repository = (path, remote) => {
    kya.write(
      `${path}/.git/config`,
      `[remote "fork"]\n\turl = https://x.example/y\n[remote "origin"]\n\turl = ${remote}\n`,
    );
    mkdirSync(at(`${path}/src/lib`), { recursive: true });
  };
  repository('shop', 'git@git.example:acme/shop.git');
  repository('tmp/second', 'https://ann:hunter2pass@git.example/Acme/shop');
  repository('shop/vendor/other', 'git@git.example:acme/other.git');
  kya.write('shop/.git/worktrees/wip/commondir', '../..\n');
  kya.write('wip/.git', `gitdir: ${at('shop/.git/worktrees/wip')}\n`);
  const folders = ['shop/src/lib', 'wip', 'tmp/second', 'shop/vendor/other'];
  for (const folder of folders) {
    const payload = {
      hook_event_name: 'PreToolUse',
      session_id: `live ${folder}`,
      cwd: at(folder),
      tool_name: 'Bash',
      tool_input: { command: 'ls' },
    };
    kya.run(['hook', '--host', 'claude'], { input: JSON.stringify(payload) });
  }
  rmSync(at('wip'), { recursive: true });
  kya.json(
    'import',
    kya.write('s.jsonl', jsonl([...folders, 'wip/src'].flatMap((folder) => session(folder, at(folder)).reply()))),
  );
  assert.equal(
    (await eventsIn(kya)).map(({ project }) => project),
    ['shop', 'shop', 'shop', 'other', 'shop', 'shop', 'shop', 'other', 'shop'],
  );
  assert.not.match(JSON.stringify(kya.rows()), /hunter2|ann/);
});

test("a link into a repository, and a worktree's copy of a submodule, are no projects of their own", async () => {
  const kya = scratch();
  const at = (path) => join(kya.home, path);
  kya.write('shop/src/a.ts', '');
  kya.write('shop/.git/HEAD', '');
  kya.write('shop/ext/lib/.git', 'gitdir: ../../.git/modules/ext/lib');
  kya.write('wip/ext/lib/.git', `gitdir: ${at('shop/.git/worktrees/wip/modules/ext/lib')}`);
  symlinkSync(at('shop/src'), at('deep'));
  const records = ['deep', 'shop/ext/lib', 'wip/ext/lib'].flatMap((folder) => session(folder, at(folder)).reply());
  kya.json('import', kya.write('s.jsonl', jsonl(records)));
  assert.equal(
    (await eventsIn(kya)).map(({ project }) => project),
    ['shop', 'lib', 'lib'],
  );
});

test('an address has one name, however it is spelled', () => {
  for (const address of [
    'git@Git.example:acme/shop.git',
    'ssh://git@git.example:22/acme/shop',
    'https://u:p@git.example/acme/shop.git/',
  ]) {
    assert.is(remoteName(address), 'git.example/acme/shop');
  }
  for (const path of ['/srv/shop.git', '../shop', 'C:\\repos\\shop', 'file:///srv/shop'])
    assert.not.ok(remoteName(path));
});

test.run();
