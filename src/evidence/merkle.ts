// The Merkle tree of RFC 9162, section 2.1, over SHA-256. Hashes are base64 text.
import { hash } from 'node:crypto';

const HASH_BYTES = 32;
const LEAF = 0;
const NODE = 1;

/** What a signature says about the trail: how many lines it had, and their root. */
export interface TreeHead {
  size: number;
  root: string;
}

const sha256 = (bytes: Uint8Array) => hash('sha256', bytes, 'base64');

const leafInput = Buffer.alloc(4096, LEAF);
const nodeInput = Buffer.alloc(1 + 2 * HASH_BYTES, NODE);

export function leafHash(line: Uint8Array): string {
  const input = line.length < leafInput.length ? leafInput : Buffer.alloc(line.length + 1, LEAF);
  input.set(line, 1);
  return sha256(input.subarray(0, line.length + 1));
}

/** Both arguments must pass `isHash`. */
function nodeHash(left: string, right: string): string {
  nodeInput.write(left, 1, 'base64');
  nodeInput.write(right, 1 + HASH_BYTES, 'base64');
  return sha256(nodeInput);
}

/** The one way to write 32 bytes in base64. */
export const isHash = (text: string): boolean => /^[A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]=$/.test(text);

/** The size of the left subtree: the largest power of two below `size`. */
function split(size: number): number {
  let left = 1;
  while (left * 2 < size) left *= 2;
  return left;
}

/** The roots of runs shorter than this are worked out again when needed, so a tree takes little more than its leaves. */
const KEPT_RUN = 64;
const PAGE_HASHES = 4096;

export class MerkleTree {
  size = 0;
  /** By a run's length: the root of each complete run of that many leaves, in pages. */
  readonly #pages = new Map<number, Buffer[]>();
  /** By height: the root of the last run that waits for its right-hand neighbour. */
  readonly #waiting: string[] = [];

  append(leaf: string): void {
    let node = leaf;
    for (let height = 0, index = this.size++; ; height++, index >>>= 1) {
      if (height === 0 || 2 ** height >= KEPT_RUN) this.#keep(2 ** height, index, node);
      if (index % 2 === 0) {
        this.#waiting[height] = node;
        return;
      }
      node = nodeHash(this.#waiting[height]!, node);
    }
  }

  #keep(run: number, index: number, root: string): void {
    const pages = this.#pages.get(run) ?? this.#pages.set(run, []).get(run)!;
    if (index % PAGE_HASHES === 0) pages.push(Buffer.alloc(PAGE_HASHES * HASH_BYTES));
    pages.at(-1)!.write(root, (index % PAGE_HASHES) * HASH_BYTES, 'base64');
  }

  #rootOf(start: number, size: number): string {
    const pages = this.#pages.get(size);
    const left = split(size);
    if (!pages) return nodeHash(this.#rootOf(start, left), this.#rootOf(start + left, size - left));
    const at = ((start / size) % PAGE_HASHES) * HASH_BYTES;
    return pages[Math.floor(start / size / PAGE_HASHES)]!.toString('base64', at, at + HASH_BYTES);
  }

  /** The head of the first `size` leaves. */
  head(size = this.size): TreeHead {
    return { size, root: size ? this.#rootOf(0, size) : sha256(Buffer.alloc(0)) };
  }

  leaf(index: number): string {
    return this.#rootOf(index, 1);
  }

  startsWith({ size, root }: TreeHead): boolean {
    return size <= this.size && this.head(size).root === root;
  }

  /** Shows that a leaf is in the tree. */
  inclusionPath(index: number, start = 0, size = this.size): string[] {
    if (size === 1) return [];
    const left = split(size);
    return index < start + left
      ? [...this.inclusionPath(index, start, left), this.#rootOf(start + left, size - left)]
      : [...this.inclusionPath(index, start + left, size - left), this.#rootOf(start, left)];
  }

  /** Shows that the tree begins with its first `earlier` leaves, of which there is at least one. */
  consistencyPath(earlier: number, start = 0, size = this.size): string[] {
    if (earlier === start + size) return start === 0 ? [] : [this.#rootOf(start, size)];
    const left = split(size);
    return earlier <= start + left
      ? [...this.consistencyPath(earlier, start, left), this.#rootOf(start + left, size - left)]
      : [...this.consistencyPath(earlier, start + left, size - left), this.#rootOf(start, left)];
  }
}

const inRange = (value: number, least: number, most: number) =>
  Number.isSafeInteger(value) && Number.isSafeInteger(most) && value >= least && value <= most;

export function verifyInclusion(leaf: string, index: number, head: TreeHead, path: readonly string[]): boolean {
  if (!inRange(index, 0, head.size - 1) || ![leaf, ...path].every(isHash)) return false;
  const unused = [...path];
  function rootOf(place: number, size: number): string | undefined {
    if (size === 1) return leaf;
    const left = split(size);
    const sibling = unused.pop();
    const own = sibling && (place < left ? rootOf(place, left) : rootOf(place - left, size - left));
    return own && (place < left ? nodeHash(own, sibling) : nodeHash(sibling, own));
  }
  return rootOf(index, head.size) === head.root && unused.length === 0;
}

export function verifyConsistency(earlier: TreeHead, later: TreeHead, path: readonly string[]): boolean {
  if (!inRange(earlier.size, 1, later.size)) return false;
  if (earlier.size === later.size) return path.length === 0 && earlier.root === later.root;
  if (![earlier.root, ...path].every(isHash)) return false;
  const unused = [...path];
  /** A subtree's root as it was with `held` leaves, and as it is with `size`. */
  function rootsOf(held: number, size: number, leftmost: boolean): [was: string, is: string] | undefined {
    const next = held === size && leftmost ? earlier.root : unused.pop();
    if (!next) return undefined;
    if (held === size) return [next, next];
    const left = split(size);
    const below = held <= left ? rootsOf(held, left, leftmost) : rootsOf(held - left, size - left, false);
    if (!below) return undefined;
    return held <= left ? [below[0], nodeHash(below[1], next)] : [nodeHash(next, below[0]), nodeHash(next, below[1])];
  }
  const [was, is] = rootsOf(earlier.size, later.size, true) ?? [];
  return was === earlier.root && is === later.root && unused.length === 0;
}
