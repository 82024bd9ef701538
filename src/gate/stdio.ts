// A link to a server that runs as a child process.
import type { ChildProcess, SpawnOptions } from 'node:child_process';
import spawn from 'cross-spawn';
import type { Launch } from '../hosts/host.ts';
import { readLines } from './lines.ts';
import { type Link, parseMessages, type Send, serialize } from './wire.ts';

/** A server's own child may keep its output open after it has died. */
const DRAIN_MS = 500;

/** `close` ends the server's input, which asks it to exit. */
export interface ServerProcess extends Link {
  child: ChildProcess;
}

export interface Listeners {
  receive: Send;
  ended(reason: string): void;
  /** A line of output that is no message, such as a banner. */
  stray?(line: string): void;
}

export function startServer(
  { command, args }: Launch,
  options: Pick<SpawnOptions, 'cwd' | 'env' | 'detached'> & { stderr: 'inherit' | 'pipe' },
  { receive, ended, stray }: Listeners,
): ServerProcess {
  const child = spawn(command, args, { ...options, stdio: ['pipe', 'pipe', options.stderr], windowsHide: true });
  let over = false;
  function end(reason: string): void {
    if (over) return;
    over = true;
    child.stdin!.destroy();
    ended(reason);
  }
  const exited = () =>
    end(child.signalCode ? `was ended by ${child.signalCode}` : `exited with code ${child.exitCode}`);
  child.on('error', (error) => end(`could not start (${error.message})`));
  child.on('close', exited).on('exit', () => setTimeout(exited, DRAIN_MS).unref());
  // Writing to a server that has died fails, and its exit says why.
  child.stdin!.on('error', () => {});

  readLines(
    child.stdout!,
    (line) => {
      const messages = over ? [] : parseMessages(line);
      if (messages.length === 0) stray?.(line);
      for (const message of messages) receive(message);
    },
    () => {
      child.kill();
      end('sent a message of more than 64 MB');
    },
  );

  return {
    child,
    send: (message) => void child.stdin!.write(`${serialize(message)}\n`),
    close: () => void child.stdin!.end(),
  };
}
