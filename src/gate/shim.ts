// Stands between a host and one stdio server, in the server's place. The server gets this process's environment,
// folder, standard error and signals, and the host gets its exit code.
import type { ChildProcess } from 'node:child_process';
import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import { randomId } from '../event/ids.ts';
import type { Launch } from '../hosts/host.ts';
import { SERVER_NODE_OPTIONS } from './entry.ts';
import { readLines } from './lines.ts';
import { guarded } from './middleware.ts';
import { GRACE_MS } from './process-group.ts';
import { type ServerProcess, startServer } from './stdio.ts';
import { Code, type Connect, failure, parseMessages, type Send, serialize } from './wire.ts';

const NOT_FOUND = 127;

function exitCodeOf({ pid, exitCode, signalCode }: ChildProcess): number {
  if (pid === undefined) return NOT_FOUND;
  return signalCode ? 128 + constants.signals[signalCode] : (exitCode ?? 1);
}

function serverEnv(): NodeJS.ProcessEnv {
  const { [SERVER_NODE_OPTIONS]: NODE_OPTIONS, ...env } = process.env;
  return NODE_OPTIONS ? { ...env, NODE_OPTIONS } : env;
}

/** Stops reading `source` while a sink is behind, so that the sender waits as it would with no shim between. */
function pace(source: Readable, sinks: Writable[], isLive = () => true): void {
  const adjust = () => (isLive() && sinks.some((sink) => sink.writableNeedDrain) ? source.pause() : source.resume());
  source.on('data', adjust);
  for (const sink of sinks) sink.on('drain', adjust).on('close', adjust);
}

export function runShim(name: string, launch: Launch, done: (exitCode: number) => void): void {
  const reply: Send = (message) => process.stdout.write(`${serialize(message)}\n`);
  const stray = (line: string) => process.stderr.write(`${line}\n`);
  let server: ServerProcess;
  const connect: Connect = (receive, ended) => {
    server = startServer(launch, { env: serverEnv(), stderr: 'inherit' }, { receive, ended, stray });
    const { child } = server;
    // What a server wrote before it exited is read at once, as the wait for its last words is short.
    pace(child.stdout!, [process.stdout, process.stderr], () => child.exitCode === null && child.signalCode === null);
    pace(process.stdin, [child.stdin!]);
    return server;
  };
  const link = guarded(
    name,
    `gate-${randomId()}`,
    connect,
  )(reply, (reason) => {
    const code = exitCodeOf(server.child);
    if (code !== 0) stray(`kya: The ${name} server ${reason}.`);
    process.stdin.destroy();
    server.child.stdout!.destroy();
    done(code);
  });

  // What cannot be read cannot be judged, so it never reaches the server.
  readLines(
    process.stdin,
    (line) => {
      const messages = parseMessages(line);
      if (messages.length === 0)
        reply(failure(null, Code.parse, 'This is not a JSON-RPC message, or it nests too deep.'));
      for (const message of messages) link.send(message);
    },
    () => reply(failure(null, Code.invalidRequest, 'The message is larger than 64 MB.')),
  );
  // When its input closes, a server may take as long as the host lets it.
  process.stdin.on('end', () => link.close());
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      link.close();
      server.child.kill(signal);
      setTimeout(() => server.child.kill(), GRACE_MS).unref();
      setTimeout(() => server.child.kill('SIGKILL'), 2 * GRACE_MS).unref();
    });
  }
}
