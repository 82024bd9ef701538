import { existsSync, realpathSync } from 'node:fs';
import { writeJson } from '../../config/write.ts';
import { soundDaemon, startDaemon, stopDaemon } from '../../daemon.ts';
import { UserError } from '../../errors.ts';
import { GATE, gateUrl } from '../../gate/address.ts';
import { configPath, loadConfig } from '../../gate/config.ts';
import type { Check } from '../../gate/doctor.ts';
import { STARTER_CONFIG } from '../../gate/recipes.ts';
import { tokenPath } from '../../loopback.ts';
import { defineCommand, type Flags, JSON_OPTION, oneOf } from '../command.ts';
import { columns, print, printJson } from '../output.ts';

const ACTIONS = ['init', 'setup', 'run', 'stop', 'doctor', 'shim'] as const;

const options = {
  force: { help: 'init: replace an existing gateways.json' },
  foreground: { help: 'run: stay in this process' },
  server: { value: 'name', help: "shim: the server's name, as the host knows it" },
  kyaHome: { value: 'folder', help: 'shim: stands in for KYA_HOME, which hosts do not pass on' },
  ...JSON_OPTION,
} as const;
type GateFlags = Flags<typeof options>;

const say = ({ json }: GateFlags, value: unknown, text: string) => (json ? printJson(value) : print(text));

function init(flags: GateFlags): void {
  const path = configPath(process.cwd());
  const created = flags.force || !existsSync(path);
  if (created) writeJson(path, STARTER_CONFIG);
  const next = 'Move a recipe into "servers" and fill it in. Then run kya trust and kya gate run.';
  say(flags, { path, created }, `${created ? `Wrote ${path}.` : `Kept ${path}; --force replaces it.`}\n${next}`);
}

function show(flags: GateFlags, checks: Check[]): number {
  const ok = checks.every((check) => check.ok);
  say(flags, { ok, checks }, columns(checks.map((check) => [check.ok ? 'ok' : 'FAIL', check.name, check.detail])));
  return ok ? 0 : 1;
}

/** The gate is part of kya. What may need fetching is a server, which starting it once does. */
async function setup(flags: GateFlags): Promise<number> {
  const config = loadConfig(process.cwd());
  process.chdir(config.project);
  return show(flags, await (await import('../../gate/doctor.ts')).checkServers(config));
}

async function run(flags: GateFlags): Promise<void> {
  const config = loadConfig(process.cwd());
  const cwd = realpathSync(config.project);
  const where = (port: number) =>
    `The gate listens on ${gateUrl(port)}, with the bearer token in ${tokenPath(GATE)}.\nkya connect <host> --gate points a host at it.`;
  if (flags.foreground) {
    process.chdir(cwd);
    const port = await (await import('../../gate/listener.ts')).startListener(config);
    return say(flags, { url: gateUrl(port), pid: process.pid, port }, where(port));
  }
  const running = await soundDaemon(GATE);
  if (running && running.cwd !== cwd) {
    throw new UserError(`The gate already runs for ${running.cwd}.`, 'Run kya gate stop first.');
  }
  const { pid, port } = await startDaemon(GATE, ['gate', 'run', '--foreground'], cwd);
  const note = running ? '\nIt was already running. To apply a change of its servers, run kya gate stop first.' : '';
  say(flags, { url: gateUrl(port), pid, port }, where(port) + note);
}

async function shim([command, ...args]: string[], { server, kyaHome }: GateFlags): Promise<number> {
  if (!server || !command) {
    throw new UserError('The shim needs a name and a command.', 'Use kya gate shim --server NAME -- COMMAND [ARG...].');
  }
  if (kyaHome) process.env.KYA_HOME = kyaHome;
  const { runShim } = await import('../../gate/shim.ts');
  return new Promise((done) => runShim(server, { command, args }, done));
}

export default defineCommand({
  usage: `<${ACTIONS.join('|')}> [...command]`,
  options,
  examples: [
    'kya gate init',
    'kya gate run',
    'kya gate doctor',
    'kya gate shim --server filesystem -- npx -y @modelcontextprotocol/server-filesystem .',
  ],
  async run([given = '', ...command], flags) {
    const action = oneOf('The action', given, ACTIONS);
    if (action === 'shim') return shim(command, flags);
    if (command.length > 0) throw new UserError(`kya gate ${action} takes no further argument.`);
    if (action === 'doctor') return show(flags, await (await import('../../gate/doctor.ts')).checkGate(process.cwd()));
    if (action !== 'stop') return { init, setup, run }[action](flags);
    const stopped = await stopDaemon(GATE);
    return say(flags, { stopped }, stopped ? 'Stopped the gate.' : 'The gate was not running.');
  },
});
