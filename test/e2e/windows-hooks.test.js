// Each host's hook line, written by kya on Windows Node and run in the shell that the host's source gives it.
import { rmSync } from 'node:fs';
import { parse as parseToml } from 'smol-toml';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { claudeCall } from '../support/hooks.js';
import { onDisk, windowsUser } from '../support/wine.js';

const AWKWARD = "O'Neil’s $HOME & (Zoë) 100% %TEMP% [1] `a^";
const kya = windowsUser(`C:\\Users\\${AWKWARD}`, `C:\\Programs ${AWKWARD}`);
kya.env.KYA_HOME = `${kya.home}\\data`;

const WIPE = 'Remove-Item -Recurse -Force $env:USERPROFILE';
const HARMLESS = 'git commit -m "naïve 日本語"';

const pwsh = (line, input) => ['pwsh', ['-NoProfile', '-NonInteractive', '-Command', line], { input }];
const nested = (text) => Object.values(JSON.parse(text).hooks)[0][0].hooks[0];
const flat = (text) => JSON.parse(text).hooks.preToolUse[0];
const asClaude = (tool) => (command) => claudeCall(tool, { command }, { cwd: kya.project, tool_use_id: undefined });

function inPowershellIfAsked(launch) {
  return ({ shell, command }, input) => {
    assert.is(shell, 'powershell');
    return launch(command, input);
  };
}

/** For each host: its hook's file, the handler in that, its payload for a command, and how it starts the handler. */
const HOSTS = {
  claude: { file: '.claude\\settings.json', call: asClaude('PowerShell'), start: inPowershellIfAsked(pwsh) },
  codex: { file: '.codex\\hooks.json', call: asClaude('Bash'), start: ({ command }, input) => pwsh(command, input) },
  copilot: {
    file: '.copilot\\hooks\\kya.json',
    handler: flat,
    call: (command) => ({ sessionId: 's', cwd: kya.project, toolName: 'powershell', toolArgs: { command } }),
    start: ({ powershell }, input) => pwsh(powershell, input),
  },
  cursor: {
    file: '.cursor\\hooks.json',
    handler: flat,
    call: (command) => ({
      hook_event_name: 'preToolUse',
      cursor_version: '3',
      workspace_roots: [`/c:${kya.project.slice(2).replaceAll('\\', '/')}`],
      tool_name: 'Shell',
      tool_input: { command },
    }),
    start({ command }, input) {
      const file = kya.write(`C:\\payload-${input.length}.json`, input);
      const feed = `$OutputEncoding = [System.Text.Encoding]::UTF8; Get-Content -LiteralPath '${file}' -Raw`;
      return pwsh(`${feed} | & { $input | ${command} }`);
    },
  },
  gemini: {
    file: '.gemini\\settings.json',
    call: (command) => ({ ...asClaude('run_shell_command')(command), hook_event_name: 'BeforeTool' }),
    start: ({ command }, input) => pwsh(`${command}; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }`, input),
  },
  grok: {
    file: '.grok\\hooks\\kya.json',
    call: (command) => ({
      hookEventName: 'pre_tool_use',
      cwd: kya.project,
      toolName: 'run_terminal_command',
      toolInput: { command },
    }),
    start({ command }, input) {
      assert.not.match(command, /\$[\w{]/);
      return pwsh(command, input);
    },
  },
  kimi: {
    file: '.kimi-code\\config.toml',
    handler: (text) => parseToml(text).hooks[0],
    call: asClaude('Bash'),
    start: ({ command }, input) => [command, [], { shell: true, input }],
  },
  qwen: {
    file: '.qwen\\settings.json',
    call: asClaude('run_shell_command'),
    start: inPowershellIfAsked((line, input) => ['C:\\pwsh\\powershell.exe', ['-Command', line], { input }]),
  },
};
const IDS = Object.keys(HOSTS);

const handlerOf = (id) => (HOSTS[id].handler ?? nested)(kya.text(HOSTS[id].file));
const hookCall = (id, command, owner = id) =>
  HOSTS[id].start(handlerOf(owner), JSON.stringify(HOSTS[id].call(command)));

/** What doctor says of each host's hook. */
const diagnosis = () => Object.fromEntries(kya.json('doctor').hosts.map(({ host, checks: [first] }) => [host, first]));

test('doctor names each line that its host cannot run, and start rewires it', () => {
  const quoted = (path) => `'${path.replace(/['’]/g, '$&$&')}'`;
  const line = (id) =>
    `<# kya-hook #> try { & ${quoted(kya.node)} ${quoted(kya.bin)} hook --host ${id} } catch {}; if ($LASTEXITCODE -eq 2) { exit 2 }; exit 0`;
  const group = (command) => ({ hooks: { PreToolUse: [{ hooks: [{ type: 'command', command }] }] } });
  kya.write(HOSTS.claude.file, group(`/bin/sh -c '"$@"' kya-hook node kya.cjs hook --host claude`));
  for (const id of ['codex', 'grok', 'qwen']) kya.write(HOSTS[id].file, group(line(id)));
  kya.write(HOSTS.cursor.file, { version: 1, hooks: { preToolUse: [{ command: line('cursor') }] } });
  kya.write(HOSTS.kimi.file, `[[hooks]]\nevent = "PreToolUse"\ncommand = ${JSON.stringify(line('kimi'))}\n`);

  const said = diagnosis();
  for (const [id, cause] of Object.entries({
    claude: 'written for a POSIX shell, and Claude Code runs it in PowerShell',
    cursor: 'nothing can be piped into "try"',
    grok: 'names an unset variable',
    kimi: 'Kimi Code runs it in cmd.exe',
    qwen: 'Qwen Code runs it in cmd.exe',
  })) {
    assert.equal([said[id].status, said[id].fix], ['fail', `Run kya connect ${id} --hooks.`]);
    assert.match(said[id].text, cause);
  }
  assert.is(said.codex.status, 'ok');

  for (const id of ['copilot', 'gemini']) kya.write(HOSTS[id].file, {});
  kya.write('.config\\opencode\\opencode.json', {});
  assert.is(kya.run(['start', '--no-report']).status, 0);
  const after = diagnosis();
  for (const id of [...IDS, 'opencode']) assert.match(after[id].text, 'denied a test call');
});

for (const id of IDS) {
  test(`${id}'s line denies a wipe of the home folder and lets another call run`, () => {
    const [denied, passed] = kya.spawnAll([hookCall(id, WIPE), hookCall(id, HARMLESS)]);
    assert.is(denied.status, 2, denied.stderr);
    assert.match(denied.stderr, /^KYA denied .*rm-root-home/);
    assert.match(JSON.stringify(JSON.parse(denied.stdout)), '"deny"');
    assert.equal([passed.status, passed.stdout.trim(), passed.stderr], [0, id === 'cursor' ? '{}' : '', '']);
    const { product, project, summary } = kya.rows().at(-1);
    assert.equal([product, project, summary], [id, 'app', HARMLESS]);
  });
}

test("Cursor and Grok can run the line in Claude Code's settings", () => {
  const results = kya.spawnAll(['cursor', 'grok'].map((id) => hookCall(id, WIPE, 'claude')));
  const answers = results.map(({ status, stdout }) => [status, Object.keys(JSON.parse(stdout))[0]]);
  assert.equal(answers, [
    [2, 'permission'],
    [2, 'decision'],
  ]);
});

test('every kind of line lets a call run, silently, once kya crashes or it or Node has gone', () => {
  const calls = ['cursor', 'gemini', 'kimi'].map((id) => hookCall(id, WIPE));
  const silent = calls.map(() => ({ status: 0, stdout: '', stderr: '' }));
  kya.write(kya.bin, 'process.exit(7)');
  assert.equal(kya.spawnAll(calls), silent);
  rmSync(onDisk(kya.bin));
  assert.equal(kya.spawnAll(calls), silent);
  kya.write(kya.bin, '');
  rmSync(onDisk(kya.node));
  assert.equal(kya.spawnAll(calls), silent);
});

test.run();
