// Checks that recording works, and says what to do where it does not.

import { accessSync, constants, existsSync, statfsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { kyaPath, trailPath } from '../config/home.ts';
import { messageOf, UserError } from '../errors.ts';
import { DAY_MS } from '../event/time.ts';
import { LOCAL } from '../event/zone.ts';
import type { HookHost } from '../hosts/host.ts';
import { checkOutlets } from '../notify/check.ts';
import { loadPolicy } from '../record/policy.ts';
import { problemsPath, readProblems } from '../record/problems.ts';
import { plural, timeIn } from '../text/format.ts';
import { openTable } from '../trail/open.ts';
import type { Table } from '../trail/table.ts';
import { ignoredKeys } from './config-keys.ts';
import { checkDaemons } from './daemons.ts';
import { type HostState, inspectHosts, type WiredHook } from './inspect.ts';
import { onPath } from './launch.ts';
import { mayProbe, probe } from './probe.ts';

const RECENT_DAYS = 7;
const ERRORS_SHOWN = 5;

export interface Check {
  status: 'ok' | 'warn' | 'fail';
  text: string;
  fix?: string;
}

export interface Diagnosis {
  ok: boolean;
  /** kya's own files and settings. */
  checks: Check[];
  hosts: { host: string; title: string; lastRecorded: string | null; checks: Check[] }[];
}

const ok = (text: string): Check => ({ status: 'ok', text });
const warn = (text: string, fix?: string): Check => ({ status: 'warn', text, fix });
const fail = (text: string, fix?: string): Check => ({ status: 'fail', text, fix });

const failure = (error: unknown) => fail(...(messageOf(error).split('\n') as [string, string?]));

function checkStorage(): Check {
  const path = [trailPath(), kyaPath()].find((candidate) => existsSync(candidate));
  if (!path) return warn('Nothing has been recorded yet.', 'Run kya start.');
  try {
    accessSync(path, constants.W_OK);
    return statfsSync(path).bavail ? ok(`The trail is ${trailPath()}.`) : fail('The disk is full.', 'Free some space.');
  } catch (error) {
    return fail(`The trail cannot be written: ${messageOf(error)}`, 'Check its permissions, or set KYA_HOME.');
  }
}

function checkSettings(project: string): Check[] {
  const checks: Check[] = [];
  const report = (error: unknown) => checks.push(failure(error));
  const { mode, from, holds } = loadPolicy(project, {}, report);
  const held = holds && mode !== 'hold' ? ' Calls are still held, as the config asks.' : '';
  return [
    ok(`The mode is ${mode} (${from}).${held}`),
    ...checks,
    ...ignoredKeys(project).map((text) => warn(text)),
    ...checkOutlets(project).map(({ text, fix }) => warn(text, fix)),
  ];
}

function checkErrors(): Check[] {
  const since = new Date(Date.now() - RECENT_DAYS * DAY_MS).toISOString();
  const kinds = new Map<string, { times: number; last: string }>();
  for (const { ts, source, message } of readProblems().filter((problem) => problem.ts > since)) {
    const text = `${source}: ${message}`;
    kinds.set(text, { times: (kinds.get(text)?.times ?? 0) + 1, last: ts });
  }
  const latest = [...kinds].sort(([, a], [, b]) => a.last.localeCompare(b.last)).slice(-ERRORS_SHOWN);
  return latest.map(([text, { times, last }], i) =>
    warn(
      `${text} (${plural(times, 'time')}, last at ${timeIn(last, LOCAL)})`,
      i === latest.length - 1 ? `Delete ${problemsPath()} to clear these.` : undefined,
    ),
  );
}

function checkHook(host: HookHost, hook: WiredHook): Check {
  const rewire = `Run kya connect ${host.id} --hooks${hook.scope === 'project' ? ' --project' : ''}.`;
  const subject = `The hook in ${hook.path}`;
  const broken = (cause: string) => fail(`${subject} does not work: ${cause}.`, rewire);
  if (hook.fault) return broken(hook.fault);
  if (hook.kyaHome && resolve(hook.kyaHome) !== kyaPath('..'))
    return warn(`${subject} records to another KYA_HOME, ${hook.kyaHome}, so it was not run.`, rewire);
  if (!mayProbe(host, hook)) return warn(`${subject} is not this kya's, so it was not run.`, rewire);
  const cause = probe(host, hook);
  return cause ? broken(cause) : ok(`${subject} denied a test call.`);
}

function checkHooks({ hooks, offIn, plugin }: HostState, host: HookHost, lastRecorded: string | null): Check[] {
  const checks = hooks.map((hook) => checkHook(host, hook));
  if (plugin) {
    const found = onPath('kya').length > 0;
    checks.push(found ? ok('The plugin is installed.') : fail('The plugin finds no kya on PATH.', 'Put kya on PATH.'));
  }
  if (checks.length === 0) return [warn('No hook is wired.', `Run kya connect ${host.id} --hooks.`)];
  if (offIn) checks.unshift(fail(`${offIn} turns all hooks off.`, 'Remove that setting.'));
  const firstStep = host.hooks.trustStep ?? `Restart ${host.title} and let it call a tool.`;
  return [
    ...checks,
    lastRecorded ? ok(`Last recorded at ${lastRecorded}.`) : warn('It has recorded nothing yet.', firstStep),
  ];
}

function checkServers({ host, servers }: HostState): Check[] {
  const connect = `Run kya connect ${host.id}.`;
  const checks = servers
    .filter((server) => server.own)
    .map(({ name, path, command = '', args = [] }) => {
      const gone = [command, args[0] ?? ''].find((file) => isAbsolute(file) && !existsSync(file));
      const server = `The MCP server "${name}"`;
      return gone ? fail(`${server} names ${gone}, which has gone.`, connect) : ok(`${server} is in ${path}.`);
    });
  if (checks.length === 0) checks.push(warn('The MCP server is not wired.', connect));
  const gated = servers.filter((server) => server.gated).map(({ name }) => name);
  return gated.length ? [...checks, ok(`Behind the gate: ${gated.join(', ')}.`)] : checks;
}

function lastHookTime(table: Table, product: string): string | null {
  const hooked = table.where('source', (source) => source === 'hook');
  const live = table.where('host', (host) => host !== 'import');
  const own = table.where('product', (word) => word === product);
  const last = table
    .numbers('ts')
    .reduce((max, ts, i) => (hooked[i] && live[i] && own[i] ? Math.max(max, ts) : max), 0);
  return last ? new Date(last).toISOString() : null;
}

export async function diagnose(project: string): Promise<Diagnosis> {
  const checks = [checkStorage(), ...checkSettings(project), ...checkErrors()];
  checks.push(...(await checkDaemons()));
  const table = await openTable().catch(
    (error) =>
      void checks.push(
        error instanceof UserError ? failure(error) : fail(`The trail cannot be read: ${messageOf(error)}`),
      ),
  );
  if (table?.exposedLines()) {
    const text = `The trail's file holds what look like secrets in ${plural(table.exposedLines(), 'older row')}. kya shows and exports them masked.`;
    checks.push(warn(text, 'Run kya prune --secrets to erase them from the file, and rotate any that are real.'));
  }
  const present = inspectHosts(project).filter((state) => state.installed || state.hooks.length);
  if (present.length === 0)
    checks.push(warn('No coding host was found.', 'kya connect <host> wires one all the same.'));
  const hosts = present.map((state) => {
    const { host, problems } = state;
    const lastRecorded = table ? lastHookTime(table, host.id) : null;
    const own = [
      ...problems.map((problem) => fail(problem, 'Correct the file, then run kya start.')),
      ...(host.hooks ? checkHooks(state, host as HookHost, lastRecorded) : []),
      ...checkServers(state),
    ];
    return { host: host.id, title: host.title, lastRecorded, checks: own };
  });
  const all = [...checks, ...hosts.flatMap((host) => host.checks)];
  return { ok: all.every(({ status }) => status !== 'fail'), checks, hosts };
}
