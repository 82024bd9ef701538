// Pairs the rows of a call that has no id: a hook's before and after, the gate's, and the transcript's.
import { HOUR_MS } from '../event/time.ts';
import { type Chains, settledNumbers, settledWords } from './chains.ts';
import { Role } from './fields.ts';
import type { Join } from './groups.ts';
import { KeyIndex } from './key-index.ts';

/** The longest that a call may wait at a permission prompt and then run. */
const WINDOW_MS = HOUR_MS;
/** How many later rows of the same call a row is compared with. */
const NEIGHBOURS = 8;

/** For each `argsHash` that an unkeyed row has, all the heads that have it. */
function sameCalls(heads: Uint32Array, hashes: Float64Array, roles: Uint16Array): number[][] {
  const index = new KeyIndex();
  const buckets: number[][] = [];
  const hashed = heads.filter((head) => !Number.isNaN(hashes[head]) && (roles[head]! & Role.recorders) !== Role.retold);
  const high = (head: number) => (hashes[head]! / 2 ** 32) | 0;
  for (const head of hashed) {
    if (roles[head]! & Role.unkeyed && index.add(high(head), hashes[head]! | 0, buckets.length) < 0) buckets.push([]);
  }
  for (const head of hashed) {
    const bucket = index.get(high(head), hashes[head]! | 0);
    if (bucket >= 0) buckets[bucket]!.push(head);
  }
  return buckets;
}

/** Joins events one to one, nearest in time first, so that real repeats stay apart. */
export function pairUnkeyed(chains: Chains, heads: Uint32Array, roles: Uint16Array, join: Join): void {
  const { rows } = chains;
  const keys = rows.ints('key');
  const times = settledNumbers(chains, 'ts');
  const sessions = settledWords(chains, 'sessionId').codes;
  const recorders = roles.map((role) => role & Role.recorders);
  const keyed = roles.map((role) => +!(role & Role.unkeyed));
  const joinedTo = new Int32Array(rows.size).fill(-1);
  const headOf = (row: number): number => (joinedTo[row]! < 0 ? row : headOf(joinedTo[row]!));
  const only = (head: number, recorder: number) => +(recorders[head] === recorder);
  const byTime = (a: number, b: number) =>
    times[a]! - times[b]! || only(a, Role.after) - only(b, Role.after) || keys[a * 2]! - keys[b * 2]!;

  function mayPair(early: number, late: number): boolean {
    if (times[late]! - times[early]! > WINDOW_MS || recorders[early]! & recorders[late]!) return false;
    // A hook's result cannot come before its own call.
    if (only(early, Role.after)) return false;
    return sessions[early] === sessions[late] || only(early, Role.gate) + only(late, Role.gate) > 0;
  }

  function pair(a: number, b: number): void {
    if (roles[a]! & roles[b]! & Role.recorders || (keyed[a] && keyed[b])) return;
    // The earliest live row names the event, so an id that a hook has printed stays good.
    const [head, other] = (only(a, Role.imported) - only(b, Role.imported) || byTime(a, b)) < 0 ? [a, b] : [b, a];
    join(head, other);
    keyed[head]! |= keyed[other]!;
    joinedTo[other] = head;
  }

  for (const bucket of sameCalls(heads, settledNumbers(chains, 'argsHash'), roles)) {
    bucket.sort(byTime);
    const links: [gap: number, early: number, late: number][] = [];
    bucket.forEach((early, i) => {
      for (const late of bucket.slice(i + 1, i + 1 + NEIGHBOURS)) {
        if (mayPair(early, late)) links.push([times[late]! - times[early]!, early, late]);
      }
    });
    for (const [, early, late] of links.sort((a, b) => a[0] - b[0])) pair(headOf(early), headOf(late));
  }
}
