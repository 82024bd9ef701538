// Decides which rows are one event: those that share an id, and those that `pairUnkeyed` and `joinRetold` match.
import type { Chains } from './chains.ts';
import { Role } from './fields.ts';
import { KeyIndex } from './key-index.ts';
import { pairUnkeyed } from './pairs.ts';
import { readingMarker } from './readings.ts';
import { joinRetold } from './retold.ts';
import type { Rows } from './rows.ts';

/** Makes `other`'s rows part of `head`'s event. */
export type Join = (head: number, other: number) => void;

const IMPORTED = Role.imported | Role.retold;

/** Links the rows of each id. `roles` has, at each head, the roles of all its rows, and 0 elsewhere. */
function linkById(role: Uint16Array, keys: Int32Array, index: KeyIndex) {
  const next = new Int32Array(role.length).fill(-1);
  const roles = new Uint16Array(role.length);
  let badLines = 0;
  let anyRole = 0;
  for (let row = 0; row < role.length; row++) {
    if (role[row] === 0) {
      badLines++;
      continue;
    }
    anyRole |= role[row]!;
    const head = index.add(keys[row * 2]!, keys[row * 2 + 1]!, row);
    roles[head < 0 ? row : head]! |= role[row]!;
    if (head < 0) continue;
    next[row] = next[head]!;
    next[head] = row;
  }
  return { next, roles, badLines, anyRole };
}

type Links = ReturnType<typeof linkById>;

/** Takes replaced rows out of their events. Gives each head that was one, followed by the head that it now has. */
function dropReplaced(rows: Rows, { next, roles }: Links): number[] {
  const { role } = rows;
  const moved: number[] = [];
  let mark: ReturnType<typeof readingMarker> | undefined;
  for (let head = 0; head < next.length; head++) {
    if (next[head]! < 0 || !(roles[head]! & IMPORTED) || roles[head]! & Role.erased) continue;
    const imported: number[] = [];
    for (let row = head; row >= 0; row = next[row]!) if (role[row]! & IMPORTED) imported.push(row);
    if (imported.length < 2) continue;
    mark ??= readingMarker(rows);
    mark(imported);
    let [first, last, all] = [-1, -1, 0];
    for (let row = head; row >= 0; row = next[row]!) {
      if (role[row]! & Role.replaced) continue;
      if (last < 0) first = row;
      else next[last] = row;
      last = row;
      all |= role[row]!;
    }
    next[last] = -1;
    roles[head] = 0;
    // A new head lies further on, where this loop finds it settled.
    roles[first] = all;
    if (first !== head) moved.push(head, first);
  }
  return moved;
}

/** Links the rows that stand, by id, and marks the others in `rows.role`. */
export function linkRows(rows: Rows) {
  const index = new KeyIndex(rows.size);
  const links = linkById(rows.role, rows.ints('key'), index);
  return { ...links, index, moved: rows.has('readAt') ? dropReplaced(rows, links) : [] };
}

function numberEvents(roles: Uint16Array, next: Int32Array) {
  const heads = new Uint32Array(roles.length);
  const shared = new Uint32Array(roles.length >> 1);
  const eventOf = new Int32Array(roles.length).fill(-1);
  let events = 0;
  let sharing = 0;
  for (let row = 0; row < roles.length; row++) {
    if (roles[row] === 0 || roles[row]! & Role.erased) continue;
    if (next[row]! >= 0) shared[sharing++] = row;
    eventOf[row] = events;
    heads[events++] = row;
  }
  return { heads: heads.subarray(0, events), shared: shared.subarray(0, sharing), eventOf };
}

/** Each runs only if some row has its role. */
const MATCHERS = [
  [Role.unkeyed, pairUnkeyed],
  [Role.retold, joinRetold],
] as const;

export class Groups implements Chains {
  /** Each event's first row, which also gives the event its id. */
  readonly heads: Uint32Array;
  readonly next: Int32Array;
  readonly shared: Uint32Array;
  readonly badLines: number;
  /** For the first row of each id: its event, or -1 if it was erased. */
  readonly #eventOf: Int32Array;
  readonly #index: KeyIndex;

  constructor(readonly rows: Rows) {
    const { next, roles, badLines, anyRole, index, moved: joined } = linkRows(rows);
    this.#index = index;
    const join: Join = (head, other) => {
      let last = head;
      while (next[last]! >= 0) last = next[last]!;
      next[last] = other;
      roles[head]! |= roles[other]!;
      roles[other] = 0;
      joined.push(other, head);
    };
    let { heads, shared, eventOf } = numberEvents(roles, next);
    for (const [role, match] of MATCHERS) {
      const before = joined.length;
      if (anyRole & role) match({ rows, next, shared }, heads, roles, join);
      if (joined.length > before) ({ heads, shared, eventOf } = numberEvents(roles, next));
    }
    for (let i = joined.length - 2; i >= 0; i -= 2) eventOf[joined[i]!] = eventOf[joined[i + 1]!]!;
    this.heads = heads;
    this.next = next;
    this.shared = shared;
    this.badLines = badLines;
    this.#eventOf = eventOf;
  }

  isErased(high: number, low: number): boolean {
    return this.#eventOf[this.#index.get(high, low)] === -1;
  }

  /** The event with a row that has this key, or -1. */
  eventOf(high: number, low: number): number {
    const row = this.#index.get(high, low);
    return row < 0 ? -1 : this.#eventOf[row]!;
  }
}
