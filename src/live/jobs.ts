// Work that needs the whole trail runs in child processes, one of a kind at a time. The server stays small and quick.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { reportFolder } from './address.ts';

const running = new Set<ChildProcess>();
process.on('exit', () => {
  for (const child of running) child.kill();
});

/** V8 keeps its heap small, and glibc gives back each freed column. That saves a fifth of a large page's memory. */
const LEAN = { flags: ['--optimize-for-size'], env: { MALLOC_MMAP_THRESHOLD_: '131072' } };

/** An upgrade may delete the Node that the report runs on. Linux can start it all the same; elsewhere PATH may have one. */
const node = () => [process.execPath, '/proc/self/exe'].find((path) => existsSync(path)) ?? 'node';

async function run<T>(args: string[], read: (output: Readable) => Promise<T>, lean: boolean): Promise<T> {
  if (!existsSync(args[0]!)) throw new Error('kya has been moved or removed since this report started. Run kya start.');
  const { flags, env } = lean ? LEAN : { flags: [], env: {} };
  const child = spawn(node(), [...flags, ...args], {
    cwd: reportFolder(),
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  });
  running.add(child);
  try {
    const [result, complaint, [status]] = await Promise.all([
      read(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    if (status !== 0) throw new Error(complaint.trim() || 'A helper process was stopped.');
    return result;
  } finally {
    child.kill();
    running.delete(child);
  }
}

/** A queue of Node processes. A job that is no longer `wanted` when its turn comes is dropped. */
export function jobQueue({ lean = false } = {}) {
  let last: Promise<unknown> = Promise.resolve();
  return <T>(args: string[], read: (output: Readable) => Promise<T>, wanted = () => true): Promise<T | undefined> => {
    const job = last.then(() => (wanted() ? run(args, read, lean) : undefined));
    last = job.catch(() => {});
    return job;
  };
}

/** The arguments that run a kya command. */
export const kya = (...args: string[]): string[] => [process.argv[1]!, ...args];
