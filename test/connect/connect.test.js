import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DROP, installInto } from '../support/hooks.js';
import { BIN, filesUnder, scratch } from '../support/kya.js';
import { modelCall } from '../support/rows.js';

const START = ['start', '--no-report'];
const DB = { command: 'db-server', args: ['--url', 'x'], env: { A: '1' } };

/** With an empty PATH, only the hosts that a test sets up count as installed. */
function machine(env) {
  const kya = scratch({ PATH: '', ...env });
  const text = (path) => readFileSync(resolve(kya.home, path), 'utf8');
  return {
    ...kya,
    text,
    read: (path) => JSON.parse(text(path)),
    files: () =>
      filesUnder(kya.home)
        .filter((path) => !path.includes('/.kya/'))
        .map((path) => [path, readFileSync(path, 'utf8')]),
  };
}

const hookOf = (kya) => kya.read('.claude/settings.json').hooks.PreToolUse.at(-1).hooks[0].command;
const runHook = (kya, command) =>
  spawnSync('/bin/sh', ['-c', command], {
    env: { HOME: kya.home, PATH: '' },
    input: JSON.stringify(DROP),
    encoding: 'utf8',
  });

test('start wires the installed hosts only, says what changed, and disconnect leaves no trace', () => {
  const kya = machine();
  kya.write('.claude.json', {
    numStartups: 3,
    mcpServers: { db: DB, web: { type: 'http', url: 'http://127.0.0.1:1' } },
  });
  kya.write('.codex/config.toml', '# mine\nmodel = "m"\n');
  kya.write('.config/opencode/opencode.jsonc', '{\n  // mine\n  "theme": "x",\n}\n');
  const before = kya.files();

  assert.match(kya.run([...START, '--dry-run']).stdout, 'would create ~/.codex/hooks.json');
  assert.equal([kya.files(), existsSync(join(kya.home, '.kya')), readdirSync(kya.project)], [before, false, []]);

  const { status, stdout } = kya.run(START);
  assert.is(status, 0);
  for (const [path] of kya.files()) assert.match(stdout, path.replace(kya.home, '~'));
  assert.match(stdout, /Restart Claude Code, Codex, OpenCode\.\n.*trust the kya hooks/);
  const { db, web } = kya.read('.claude.json').mcpServers;
  assert.equal([db.args.slice(-4), db.env, web.command], [['--', 'db-server', '--url', 'x'], DB.env, undefined]);
  assert.equal(
    kya.json(...START).hosts.flatMap(({ changes }) => changes),
    [],
  );
  assert.is(filesUnder(join(kya.home, '.kya/backups')).length, 3);

  assert.is(kya.run(['disconnect', '--all']).status, 0);
  assert.equal(kya.files(), before);
  assert.not.ok(existsSync(join(kya.home, '.claude')) || existsSync(join(kya.home, '.config/opencode/plugins')));
});

test('start imports the history and serves it until stop', async () => {
  const kya = machine({ KYA_RECEIPT_PORT: '0' });
  const message = {
    id: 'm1',
    content: [{ type: 'tool_use', id: 't1', name: 'Bash', input: { command: 'make docs' } }],
  };
  const record = { type: 'assistant', uuid: 'u1', sessionId: 's1', timestamp: new Date().toISOString(), message };
  kya.write('.claude/projects/-app/s1.jsonl', `${JSON.stringify(record)}\n`);
  const { url, history } = kya.json('start', '--no-open');
  const served = await fetch(url, { redirect: 'manual' }).finally(() => assert.is(kya.json('stop').report, true));
  assert.ok(served.status < 400 && history.added > 0);
  assert.equal(kya.json('stop', '--all'), { report: false, gate: false });
});

test("Cline's servers under transport are gated, in the file that its CLI and its extension share", () => {
  const kya = machine();
  const shared = '.cline/data/settings/cline_mcp_settings.json';
  const web = { transport: { type: 'streamableHttp', url: 'http://127.0.0.1:1' } };
  const mcpServers = { db: { transport: { type: 'stdio', ...DB } }, bare: { transport: { command: 'x' } }, web };
  kya.write(shared, { mcpServers });
  const wired = () => kya.json(...START).hosts.map(({ host }) => host);
  assert.equal(wired(), ['cline']);
  const { db, web: after } = kya.read(shared).mcpServers;
  assert.equal(
    [Object.keys(db), db.transport.args.slice(-4), after],
    [['transport'], ['--', 'db-server', ...DB.args], web],
  );

  const storage = '.config/Code/User/globalStorage/saoudrizwan.claude-dev';
  const unread = kya.write(`${storage}/settings/cline_mcp_settings.json`, '{}');
  assert.ok(wired().includes('cline-vscode'));
  assert.is(kya.text(unread), '{}');
  assert.match(kya.run(['doctor']).stdout, /Cline for VS Code\n.*~\/\.cline\/data.*\n.*Behind the gate: db, bare/);

  kya.write(shared, { ...kya.read(shared), later: true });
  kya.run(['disconnect', 'cline-vscode']);
  assert.equal(kya.read(shared), { mcpServers, later: true });
});

test('--no-gate and KYA_GATE=off leave other servers alone', () => {
  const kya = machine();
  kya.write('.cursor/mcp.json', { mcpServers: { db: DB } });
  kya.run([...START, '--no-gate']);
  kya.run(START, { env: { KYA_GATE: 'off' } });
  assert.equal(kya.read('.cursor/mcp.json').mcpServers.db, DB);
});

test("--gate adds the listener in the host's dialect, and never to a project's file", () => {
  const kya = machine();
  kya.run(['connect', 'qwen', '--gate']);
  const { httpUrl, headers } = kya.read('.qwen/settings.json').mcpServers['kya-gate'];
  assert.match(`${httpUrl} ${headers.Authorization}`, /^http:\/\/127\.0\.0\.1:3930\/\S* Bearer \S+$/);
  assert.is(kya.run(['connect', 'qwen', '--gate', '--project']).status, 2);
  kya.run(['disconnect', 'qwen']);
  assert.equal(kya.files(), []);
});

test('a file that cannot be edited is left alone, with the line and the cause, and the others are wired', () => {
  const kya = machine();
  const broken = {
    '.claude/settings.json': ['{\n  "a": 1\n  "b": 2\n}', 'line 3: comma expected'],
    '.codex/config.toml': ['a = 1\nb = \n', 'config.toml does not parse: line 2'],
    '.cursor/mcp.json': ['{"mcpServers": []}', '"mcpServers" must be an object'],
    '.kiro/settings/mcp.json': ['{"mcpServers": {}, "mcpServers": {"a": {"url": "x"}}}', 'the same key twice'],
    '.qwen/settings.json': [Buffer.from('\uFEFF{}', 'utf16le'), 'not UTF-8'],
  };
  for (const [path, [content]] of Object.entries(broken)) kya.write(path, content);
  const { status, stderr } = kya.run(START);
  assert.is(status, 2);
  for (const [path, [content, cause]] of Object.entries(broken)) {
    assert.is(kya.text(path), content.toString());
    assert.match(stderr, cause);
  }
  assert.ok(kya.read('.claude.json').mcpServers.kya);
});

test('a symlink and a mode are kept', () => {
  const kya = machine();
  const target = kya.write('dotfiles/claude.json', '{}');
  chmodSync(target, 0o640);
  symlinkSync(target, join(kya.home, '.claude.json'));
  for (const command of ['connect', 'disconnect']) {
    kya.run([command, 'claude']);
    assert.ok(lstatSync(join(kya.home, '.claude.json')).isSymbolicLink());
    assert.equal([statSync(target).mode & 0o777, 'mcpServers' in kya.read(target)], [0o640, command === 'connect']);
  }
});

test("the user's own kya entry is replaced only by --force, and comes back", () => {
  const kya = machine();
  kya.write('.kiro/settings/mcp.json', { mcpServers: { kya: DB } });
  assert.match(kya.run(['connect', 'kiro']).stdout, '--force replaces it');
  kya.run(['connect', 'kiro', '--force']);
  const wired = kya.read('.kiro/settings/mcp.json');
  assert.equal(wired.mcpServers.kya.args, [BIN, 'serve-mcp', '--stdio']);
  kya.write('.kiro/settings/mcp.json', { ...wired, later: true });
  kya.run(['disconnect', 'kiro']);
  assert.equal(kya.read('.kiro/settings/mcp.json'), { mcpServers: { kya: DB }, later: true });
});

test('--project edits the project, and disconnect finds it from anywhere', () => {
  const kya = machine();
  kya.run(['connect', 'qwen', '--project', '--hooks']);
  assert.equal(Object.keys(kya.read('project/.qwen/settings.json')), ['mcpServers', 'hooks']);
  kya.run(['disconnect', 'qwen'], { cwd: kya.home });
  assert.equal([kya.files(), readdirSync(kya.project)], [[], []]);
  for (const args of [['nonesuch'], ['amp', '--hooks'], ['cline', '--project']]) {
    assert.is(kya.run(['connect', ...args]).status, 2);
  }
});

test('a wired hook needs no PATH, passes once kya has gone, and doctor tells which', () => {
  const kya = machine();
  const env = { KYA_HOME: join(kya.home, 'other home') };
  const copy = join(kya.home, "it's my $install");
  cpSync(dirname(BIN), copy, { recursive: true });
  kya.write(join(copy, 'package.json'), { type: 'module' });
  for (const host of ['claude', 'opencode']) {
    spawnSync(process.execPath, [join(copy, 'kya.cjs'), 'connect', host, '--hooks'], { env: { ...kya.env, ...env } });
  }
  const doctor = () => kya.run(['doctor'], { env });
  const trail = join(env.KYA_HOME, '.kya/trail.jsonl');
  assert.is(doctor().stdout.match(/denied a test call.\n.*recorded nothing yet/g).length, 2);
  assert.not.ok(existsSync(trail));
  const hooks = () => kya.json('discover').items.flatMap(({ hook }) => hook ?? []);
  assert.equal(hooks(), ['wired', 'wired']);
  assert.is(runHook(kya, hookOf(kya)).status, 2);
  // Some hosts fill in or refuse a `$name` even within quotes.
  assert.not.match(hookOf(kya), '$install');
  assert.match(doctor().stdout, `Last recorded at ${JSON.parse(readFileSync(trail, 'utf8')).ts}`);

  kya.write(join(copy, 'kya.cjs'), 'process.exit(7)');
  assert.is(runHook(kya, hookOf(kya)).status, 0);
  rmSync(copy, { recursive: true });
  const { status, stdout, stderr } = runHook(kya, hookOf(kya));
  assert.equal([status, stdout, stderr], [0, '', '']);
  assert.equal(hooks(), ['off', 'off']);
  const broken = doctor();
  assert.equal([broken.status, broken.stdout.match(/FAIL.*has gone/g).length], [1, 4]);

  kya.write('.claude/settings.json', kya.text('.claude/settings.json').replace('--host claude', '$& --strict'));
  kya.run(START, { env });
  assert.match(hookOf(kya), /--strict$/);
  assert.equal([doctor().status, kya.read('.claude/settings.json').hooks.PreToolUse.length], [0, 1]);
});

test("the host's NODE_OPTIONS do not stop a wired hook", () => {
  const kya = machine();
  kya.run(['connect', 'claude', '--hooks']);
  assert.is(runHook(kya, `NODE_OPTIONS='--require ./gone.cjs' ${hookOf(kya)}`).status, 2);
});

test("doctor reports switched-off hooks and logged errors, and does not run a cloned project's hook", () => {
  const kya = machine();
  kya.write('.claude/settings.json', { disableAllHooks: true });
  kya.run(START);
  kya.run(['hook'], { input: 'x' });
  const command = `: > ${kya.home}/ran; kya hook`;
  kya.write('project/.claude/settings.json', { hooks: { PreToolUse: [{ hooks: [{ type: 'command', command }] }] } });
  const { status, stdout } = kya.run(['doctor']);
  for (const text of ['turns all hooks off', 'not a JSON object', 'so it was not run']) assert.match(stdout, text);
  assert.equal([status, existsSync(join(kya.home, 'ran'))], [1, false]);
});

test('doctor names what a config gets wrong, and takes a mode in any case', () => {
  const kya = machine();
  kya.write('.kya/config.json', { gateMode: 'Hold', price: {}, ioc: false, prices: { m: { input: 1 } } });
  kya.write('project/.kya/config.json', { gateMode: 'hlod', secretsGuard: false });
  kya.seed([modelCall()]);
  const { stdout } = kya.run(['doctor']);
  for (const text of [
    'The mode is hold',
    '"gateMode" must be one of',
    '"price" is ignored. Did you mean prices?',
    '"ioc" is ignored. It needs "enabled"',
    '"secretsGuard" is ignored. Only your own',
    'The price of m in config.json has no "output"',
  ])
    assert.match(stdout, text);
});

test('a hook that only mentions kya guards nothing', () => {
  const kya = machine();
  const hooks = ['echo "kya hook is next"', 'true # kya hook'].map((command) => ({ type: 'command', command }));
  kya.write('.claude/settings.json', { hooks: { PreToolUse: [{ hooks }] } });
  kya.run(START);
  assert.is(kya.read('.claude/settings.json').hooks.PreToolUse.length, 2);
});

test("a setting in any of the host's files turns off the hook and the plugin", () => {
  for (const [wired, path] of [
    [{}, 'project/.claude/settings.json'],
    [{}, 'project/.claude/settings.local.json'],
    [{ enabledPlugins: { 'kya@kya': true } }, '.claude/settings.json'],
  ]) {
    const kya = machine();
    kya.write('.claude/settings.json', wired);
    kya.run(['connect', 'claude', '--hooks']);
    kya.write(path, { ...wired, disableAllHooks: true });
    assert.match(kya.run(['doctor']).stdout, `~/${path} turns all hooks off`);
    assert.is(kya.json('discover').items.find(({ id }) => id === 'agent:claude').hook, 'off');
  }
});

test('disconnect does not bring back the entries of an earlier install', () => {
  const kya = machine();
  kya.write('.cursor/mcp.json', { mcpServers: { db: DB } });
  kya.write('.config/opencode/opencode.json', {});
  kya.run(START, { env: { KYA_HOME: join(kya.home, 'earlier') } });
  kya.run(START);
  assert.is(kya.run(['disconnect', '--all']).status, 0);
  assert.equal(kya.read('.cursor/mcp.json'), { mcpServers: { db: DB } });
  for (const [path, text] of kya.files()) assert.not.match(text, 'kya', path);
});

test('a config that is not a plain file is not read', () => {
  const kya = machine();
  kya.write('.claude/settings.json', {});
  symlinkSync('/dev/null', join(kya.project, '.mcp.json'));
  assert.match(kya.run(['doctor']).stdout, '.mcp.json is not a plain file');
});

test('init keeps a config unless forced', () => {
  const kya = machine();
  kya.write('project/.kya/config.json', { gateMode: 'hold' });
  kya.run(['init']);
  assert.is(kya.read('project/.kya/config.json').gateMode, 'hold');
  const [{ backup }] = kya.json('init', '--force').changes;
  assert.equal(
    [kya.read('project/.kya/config.json').gateMode, JSON.parse(readFileSync(backup)).gateMode],
    ['observe', 'hold'],
  );
});

test('team settings pin the named repository and merge into the project', () => {
  const kya = machine();
  kya.write('project/.claude/settings.json', { enabledPlugins: { 'a@b': true } });
  const before = kya.files();
  assert.equal([kya.run(['team', 'init']).status, kya.run(['team', 'init', '--repo', 'not a repo']).status], [2, 2]);
  kya.run(['team', 'init', '--repo', 'org/tools', '--dry-run']);
  assert.equal(kya.files(), before);
  kya.run(['team', 'init', '--repo', 'org/tools', '--ref', 'v1']);
  const extraKnownMarketplaces = { kya: { source: { source: 'github', repo: 'org/tools', ref: 'v1' } } };
  assert.equal(kya.read('project/.claude/settings.json'), {
    enabledPlugins: { 'a@b': true, 'kya@kya': true },
    extraKnownMarketplaces,
  });
  assert.equal(
    kya.json('team', 'managed-settings', 'org/tools', '--ref', 'v1').extraKnownMarketplaces,
    extraKnownMarketplaces,
  );
});

test("each plugin's hook denies through the installed kya, and passes without it", () => {
  const kya = machine();
  const bin = installInto(kya);
  for (const host of readdirSync('plugins')) {
    const [[first]] = Object.values(JSON.parse(readFileSync(`plugins/${host}/hooks/hooks.json`)).hooks);
    const command = first.bash ?? first.command ?? first.hooks[0].command;
    assert.equal([runHook(kya, `PATH=${bin} ${command}`).status, runHook(kya, command).status], [2, 0]);
    assert.is(kya.rows().at(-1).product, host);
  }
});

test("every manifest has the package's version", () => {
  const versionOf = (path) => JSON.parse(readFileSync(path)).version;
  const manifests = filesUnder('plugins').filter((path) => /(plugin|extension)\.json$/.test(path));
  assert.equal([...manifests, 'manifest.json', 'server.json'].map(versionOf), Array(7).fill(versionOf('package.json')));
});

test.run();
