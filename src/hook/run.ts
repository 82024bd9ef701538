// One run of the hook: a payload on stdin, an answer on stdout, an exit code.
// Only a payload that holds no call goes unjudged.
import { readSync, writeSync } from 'node:fs';
import { codeOf } from '../errors.ts';
import { asObject } from '../event/json.ts';
import type { HookHost } from '../hosts/host.ts';
import { HOOK_HOSTS } from '../hosts/registry.ts';
import { quietly } from '../record/built-in-policy.ts';
import type { ModeFlags } from '../record/mode.ts';
import { attempt } from '../record/policy.ts';
import { logProblem } from '../record/problems.ts';
import { type Answer, answer, answerUnaided, type HookOptions, refuseUnread } from './answer.ts';

const MAX_PAYLOAD_MB = 64;
const MAX_BRACKETS = 3_000_000;
const HUGE_BYTES = 2 * 2 ** 20;

export interface HookFlags extends ModeFlags {
  host?: string;
  kyaHome?: string;
  strict?: boolean;
  plugin?: boolean;
}

/** Node's streams take longer to load than the hook takes to run, and a host may hand over a non-blocking pipe. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) === 'EOF') return 0;
      if (codeOf(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Past the limit it gives nothing, but reads on: a host may take a broken pipe for a crash, and run the call. */
function readStdin(): Buffer | undefined {
  const chunks: Buffer[] = [];
  for (let total = 0; ; ) {
    const chunk = Buffer.allocUnsafe(65_536);
    const length = whenReady(() => readSync(0, chunk));
    total += length;
    const fits = total <= MAX_PAYLOAD_MB * 2 ** 20;
    if (length === 0) return fits ? Buffer.concat(chunks) : undefined;
    if (fits) chunks.push(chunk.subarray(0, length));
  }
}

/** Parsing takes far longer for an object or a list than for its length in text. */
function hasTooManyBrackets(bytes: Buffer): boolean {
  let count = 0;
  for (const bracket of bytes.length > MAX_BRACKETS ? '{[' : '') {
    const code = bracket.charCodeAt(0);
    for (let at = bytes.indexOf(code); at >= 0 && count <= MAX_BRACKETS; at = bytes.indexOf(code, at + 1)) count++;
  }
  return count > MAX_BRACKETS;
}

function answerStdin(named: HookHost | undefined, options: HookOptions): Answer | undefined {
  const bytes = readStdin();
  if (!bytes || hasTooManyBrackets(bytes)) {
    options.onProblem('A payload was too large to read, so its call was denied.');
    return refuseUnread(named);
  }
  // A parser's own message would quote the payload.
  const payload = asObject(bytes.toString().trimStart());
  if (Object.keys(payload).length === 0) throw new Error('The payload on stdin is empty or is not a JSON object.');
  return (
    attempt(options.onProblem, () => answer(payload, named, { ...options, isHuge: bytes.length > HUGE_BYTES })) ??
    quietly(() => answerUnaided(payload, named, options))
  );
}

export function runHook({ host, kyaHome, ...flags }: HookFlags): number {
  if (kyaHome) process.env.KYA_HOME = kyaHome;
  const named = HOOK_HOSTS.find(({ id }) => id === host?.toLowerCase());
  const onProblem = (error: unknown) => logProblem(named?.id ?? 'hook', error);
  if (host && !named) onProblem(`--host ${host} is not a host with hooks, so the payload decided.`);

  const given = attempt(onProblem, () => answerStdin(named, { ...flags, onProblem }));
  const { reply, denial } = given ?? { reply: named?.hooks.pass };
  const say = (fd: number, line: string) => attempt(onProblem, () => whenReady(() => writeSync(fd, `${line}\n`)));
  if (reply) say(1, JSON.stringify(reply));
  if (denial) say(2, denial);
  return denial ? 2 : 0;
}
