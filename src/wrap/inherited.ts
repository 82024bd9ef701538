// What a program normally hands on to the one that it starts, and Node does not: open files beyond the first three, and
// the order to ignore a hangup.
import { fstatSync, readdirSync, readFileSync, type Stats } from 'node:fs';
import { basename } from 'node:path';
import { quietly } from '../record/built-in-policy.ts';

const IS_POSIX = process.platform !== 'win32';

/** One of Node's own event queues. Linux gives it no type, and macOS no permissions. */
const isQueue = (file: Stats) => file.mode < 0o1000 || (file.isFIFO() && (file.mode & 0o777) === 0);

function openFiles(): { fd: number; file: Stats }[] {
  const numbers = (IS_POSIX && quietly(() => readdirSync('/dev/fd').map(Number))) || [];
  // The listing holds the descriptor that it was read through, which is closed by now.
  return numbers.flatMap((fd) => (fd > 2 && quietly(() => ({ fd, file: fstatSync(fd) }))) || []);
}

/** The entries of `stdio` after the third that give a child what this process got, as with `3<file` or `<(...)`. */
export function inheritedFiles(): (number | 'ignore')[] {
  const open = openFiles();
  const firstOwn = Math.min(...open.filter(({ file }) => isQueue(file)).map(({ fd }) => fd));
  // Node opens a queue first, and then pipes of which it holds both ends. make's job server has lower numbers.
  const isOwnPipe = ({ fd, file }: (typeof open)[number]) =>
    fd > firstOwn && file.isFIFO() && open.some((other) => other.fd !== fd && other.file.ino === file.ino);
  const given = new Set(open.filter((entry) => !isQueue(entry.file) && !isOwnPipe(entry)).map(({ fd }) => fd));
  return Array.from({ length: Math.max(2, ...given) - 2 }, (_, i) => (given.has(i + 3) ? i + 3 : 'ignore'));
}

/**
 * Whether kya was started to outlive a hangup. Node forgets that before any script runs, so it goes by two traces:
 * bash, zsh and ksh put the program that they start in `$_`, and Linux shows which signals the parent ignores.
 */
export function isUnderNohup(): boolean {
  if (!IS_POSIX) return false;
  if (basename(process.env._ ?? '') === 'nohup') return true;
  const parent = quietly(() => readFileSync(`/proc/${process.ppid}/status`, 'utf8')) ?? '';
  // SIGHUP is the mask's lowest bit. The first process ignores it for reasons of its own.
  return process.ppid > 1 && /^SigIgn:.*[13579bdf]$/m.test(parent);
}

/** A command line that runs `argv` with SIGHUP ignored. Node starts each child with every signal at its default. */
export const ignoringHangup = (argv: string[]): string[] => ['/bin/sh', '-c', 'trap "" HUP; exec "$@"', 'kya', ...argv];
