// Starts, finds and stops kya's background processes, one of each name in a home.
// A pid file can outlive its process, and the pid can pass to a stranger. So no pid is ever signalled: a daemon
// counts as running while it answers on its own socket, and it is stopped by asking it there.
import { spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, rmSync, statSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ensureFolder, kyaPath } from './config/home.ts';
import { readJson, readText } from './config/read.ts';
import { writeJson } from './config/write.ts';
import { codeOf, UserError } from './errors.ts';

export interface Daemon {
  pid: number;
  port: number;
  /** The folder that it runs in. */
  cwd: string;
  /** What it runs on. `build` changes when the program's file is replaced. */
  install?: { node: string; program: string; build?: number };
}

const START_TIMEOUT_MS = 60_000;
const STOP_TIMEOUT_MS = 10_000;
/** The longest socket path that every POSIX system takes. */
const SOCKET_PATH_BYTES = 103;

const pidPath = (name: string) => kyaPath('run', `${name}.pid`);
export const logPath = (name: string): string => kyaPath('run', `${name}.log`);

function socketPath(name: string): string {
  const path = kyaPath('run', `${name}.sock`);
  const short = `kya-${hash('sha256', path).slice(0, 16)}`;
  if (process.platform === 'win32') return `\\\\.\\pipe\\${short}`;
  return Buffer.byteLength(path) <= SOCKET_PATH_BYTES ? path : join(tmpdir(), short);
}

const reach = (name: string) =>
  new Promise<Socket | undefined>((resolve) => {
    const socket: Socket = connect(socketPath(name), () => resolve(socket)).on('error', () => resolve(undefined));
  });

async function answers(name: string): Promise<boolean> {
  return Boolean((await reach(name))?.destroy());
}

export const findDaemon = async (name: string): Promise<Daemon | undefined> =>
  (await answers(name)) ? (readJson(pidPath(name)) as Daemon | undefined) : undefined;

const buildOf = (program: string) => statSync(program, { throwIfNoEntry: false })?.mtimeMs;

/** Why a daemon should be replaced, if it should. It completes a sentence that starts with the daemon's name. */
export function whyOutdated({ cwd, install }: Daemon): string | undefined {
  if (!existsSync(cwd)) return `was started in ${cwd}, which has gone`;
  if (install && !existsSync(install.node)) return `runs on ${install.node}, which has gone`;
  if (!install || buildOf(install.program) !== install.build) return 'runs a kya that has been replaced or removed';
  return undefined;
}

/** The daemon, if it runs and is fit to go on. An outdated one is stopped. */
export async function soundDaemon(name: string): Promise<Daemon | undefined> {
  const daemon = await findDaemon(name);
  if (!daemon || !whyOutdated(daemon)) return daemon;
  await stopDaemon(name);
  return undefined;
}

function removeFiles(name: string): void {
  rmSync(pidPath(name), { force: true });
  if (process.platform !== 'win32') rmSync(socketPath(name), { force: true });
}

/** The daemon calls this once it listens. From then on a request to stop, or a signal, ends it by `process.exit`. */
export async function announceDaemon(name: string, port: number): Promise<void> {
  const stop = () => process.exit();
  const control = createServer((socket) => socket.on('data', stop).on('error', () => socket.destroy()));
  // Of several that start at once, only one can bind the socket.
  const bind = () => once(control.listen(socketPath(name)).unref(), 'listening');
  ensureFolder(kyaPath('run'));
  await bind().catch(async (error) => {
    if (codeOf(error) !== 'EADDRINUSE') throw error;
    if (await answers(name)) throw new UserError(`The ${name} already runs.`);
    removeFiles(name);
    await bind();
  });
  process.on('SIGINT', stop).on('SIGTERM', stop).on('SIGHUP', stop);
  process.on('exit', () => removeFiles(name));
  const program = process.argv[1]!;
  const install = { node: process.execPath, program, build: buildOf(program) };
  writeJson(pidPath(name), { pid: process.pid, port, cwd: process.cwd(), install } satisfies Daemon);
}

/** Runs `kya ...args` detached, unless a sound daemon of that name runs, and waits until it has announced itself. */
export async function startDaemon(name: string, args: string[], cwd: string): Promise<Daemon> {
  const running = await soundDaemon(name);
  if (running) return running;
  ensureFolder(kyaPath('run'));
  const log = openSync(logPath(name), 'w', 0o600);
  const child = spawn(process.execPath, [process.argv[1]!, ...args], {
    cwd,
    // A relative KYA_HOME would name another folder from there.
    env: { ...process.env, KYA_HOME: process.env.KYA_HOME && kyaPath('..') },
    detached: true,
    windowsHide: true,
    stdio: ['ignore', log, log],
  });
  closeSync(log);
  await once(child, 'spawn');
  child.unref();

  for (const deadline = Date.now() + START_TIMEOUT_MS; Date.now() < deadline; await sleep(25)) {
    const ended = child.exitCode !== null || child.signalCode !== null;
    const daemon = await findDaemon(name);
    // If another has won, this child is waited for all the same. It could otherwise take over after a stop.
    if (daemon && (ended || daemon.pid === child.pid)) return daemon;
    if (ended && !(await answers(name))) {
      const lastWords = readText(logPath(name)).replace(/^kya: /, '');
      throw new UserError(lastWords.trim() || `The ${name} ended at once.`);
    }
  }
  child.kill();
  throw new UserError(`The ${name} did not start in time.`, `See ${logPath(name)}.`);
}

/** Waits until the daemon has gone. False if none was running. */
export async function stopDaemon(name: string): Promise<boolean> {
  const socket = await reach(name);
  if (!socket) {
    rmSync(pidPath(name), { force: true });
    return false;
  }
  await new Promise((resolve, reject) => {
    socket.on('close', resolve).resume().write('stop');
    socket.setTimeout(STOP_TIMEOUT_MS, () => {
      reject(new UserError(`The ${name} does not answer.`, `End the process named in ${pidPath(name)}.`));
      socket.destroy();
    });
  });
  return true;
}
