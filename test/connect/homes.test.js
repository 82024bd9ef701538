import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesUnder, scratch } from '../support/kya.js';

const SETTINGS = '{ "theme":   "dark" }';
const contents = (folder) => filesUnder(folder).map((path) => [relative(folder, path), readFileSync(path, 'utf8')]);
const configs = (folder) => contents(folder).filter(([path]) => !path.includes('.kya/'));

/** A home with wired hosts, and a wired project outside it. `kyaHome` gives a home's KYA_HOME. */
function wiredHome({ unmarked, kyaHome = (home) => home, hosts = ['claude', 'codex'], settings = true }) {
  const kya = scratch({ PATH: '' });
  const [home, outside] = [join(kya.home, 'first'), kya.project];
  mkdirSync(join(home, 'app'), { recursive: true });
  if (settings) kya.write('first/.claude/settings.json', SETTINGS);
  const before = configs(home);
  const runIn = (HOME, args, cwd = HOME) => kya.run(args, { cwd, env: { HOME, KYA_HOME: kyaHome(HOME) } });
  for (const host of hosts) runIn(home, ['connect', host, '--hooks']);
  for (const cwd of [join(home, 'app'), outside]) runIn(home, ['connect', 'qwen', '--hooks', '--project'], cwd);
  if (unmarked) {
    const path = join(kyaHome(home), '.kya/connected.json');
    const entries = Object.entries(JSON.parse(readFileSync(path, 'utf8')));
    kya.write(path, Object.fromEntries(entries.map(([file, { home, kyaFolder, ...rest }]) => [file, rest])));
  }
  return { home, outside, second: join(kya.home, 'second'), before, runIn };
}

const LAYOUTS = {
  'the usual layout': {},
  'no backups': { hosts: ['codex'], settings: false },
  'KYA_HOME inside the home': { kyaHome: (home) => join(home, 'data') },
};

for (const unmarked of [false, true]) {
  const ledger = unmarked ? 'a ledger that names no home' : 'the ledger';
  for (const [layout, options] of Object.entries(LAYOUTS)) {
    test(`with ${ledger} and ${layout}, a copy of a home is unwired and the original is untouched`, () => {
      const { home, outside, second, before, runIn } = wiredHome({ unmarked, ...options });
      cpSync(home, second, { recursive: true });
      const original = [contents(home), contents(outside)];
      for (const args of [['disconnect', '--all'], ['start', '--no-report'], ['doctor'], ['disconnect', '--all']])
        assert.is(runIn(second, args).status, 0);
      assert.equal([contents(home), contents(outside)], original);
      assert.equal(configs(second), before);
      assert.not.ok(existsSync(join(second, '.codex')));

      runIn(home, ['disconnect', '--all']);
      assert.equal([configs(home), configs(outside)], [before, []]);
    });
  }

  test(`with ${ledger}, a moved home gets its old bytes back, and so do its projects elsewhere`, () => {
    const { home, outside, second, before, runIn } = wiredHome({ unmarked });
    renameSync(home, second);
    assert.is(runIn(second, ['disconnect', '--all']).status, 0);
    assert.equal([configs(second), configs(outside), existsSync(home)], [before, [], false]);
  });

  test(`with ${ledger}, two homes that share a KYA_HOME each unwire their own files`, () => {
    const { home, outside, second, before, runIn } = wiredHome({ unmarked, kyaHome: (any) => join(any, '../shared') });
    cpSync(home, second, { recursive: true });
    const original = [contents(home), contents(outside)];
    runIn(second, ['disconnect', '--all']);
    assert.equal([contents(home), contents(outside)], original);
    assert.not.match(readFileSync(join(second, '.claude/settings.json'), 'utf8'), 'kya');
    runIn(home, ['disconnect', '--all']);
    assert.equal(configs(home), before);
  });
}

test("a ledger that names no home, and has the files of both homes, leaves the original's alone", () => {
  const { home, outside, second, runIn } = wiredHome({ unmarked: true });
  cpSync(home, second, { recursive: true });
  const path = join(second, '.kya/connected.json');
  const ledger = JSON.parse(readFileSync(path, 'utf8'));
  writeFileSync(path, JSON.stringify({ [join(second, '.cursor/mcp.json')]: { host: 'cursor' }, ...ledger }));
  const original = [contents(home), contents(outside)];
  assert.is(runIn(second, ['disconnect', '--all']).status, 0);
  assert.equal([contents(home), contents(outside)], original);
});

test('a link from a copy into the original home is not written through', () => {
  const { home, second, runIn } = wiredHome({});
  cpSync(home, second, { recursive: true });
  rmSync(join(second, '.claude'), { recursive: true });
  symlinkSync(join(home, '.claude'), join(second, '.claude'));
  const original = contents(home);
  for (const _ of ['first', 'again']) {
    const { status, stderr } = runIn(second, ['disconnect', '--all']);
    assert.equal([status, contents(home)], [2, original]);
    assert.match(stderr, 'settings.json is a link into another home');
  }
});

test.run();
