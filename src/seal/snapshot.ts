// Reads the trail's own bytes for signing and verifying. The cache is never consulted.
import { rmSync, statSync } from 'node:fs';
import { trailPath } from '../config/home.ts';
import { namesIn } from '../config/read.ts';
import { randomId } from '../event/ids.ts';
import { isObject, unwrapJson } from '../event/json.ts';
import { DAY_MS } from '../event/time.ts';
import { TrailTree } from '../evidence/lines.ts';
import { finishErasures } from '../prune/journal.ts';
import { erasureListNames } from '../prune/lists.ts';
import { cachePath } from '../trail/cache.ts';
import { tableFrom } from '../trail/open.ts';
import { parseBlocks } from '../trail/parse.ts';
import { type Block, eachLine, readBlocks } from '../trail/read.ts';
import { Segment } from '../trail/segment.ts';
import type { Table } from '../trail/table.ts';
import { wordIn } from '../trail/words.ts';

const BLOCK_BYTES = 1 << 23;
/** A larger trail's columns wait in files of this process's own. */
const IN_MEMORY_BYTES = 1 << 27;

export interface Snapshot {
  tree: TrailTree;
  /** Parsed from the very bytes that `tree` hashed. */
  table: Table;
  segments: Segment[];
}

/** A last line with no newline is left out unless it is whole, since its writer may still add to it. */
const isSettled = ({ bytes }: Block) => bytes.at(-1) === 10 || isObject(unwrapJson(bytes.toString()));

const sizeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** Adds each block's lines to the tree, and then passes the block on. */
function* hashed(path: string, tree: TrailTree): Generator<Block> {
  for (const block of readBlocks(path, 0, sizeOf(path), BLOCK_BYTES)) {
    if (!isSettled(block)) return;
    eachLine(block.bytes, (start, end) => tree.addLine(block.bytes.subarray(start, end)));
    yield block;
  }
}

function hashTrail(path: string): TrailTree {
  const tree = new TrailTree();
  for (const _ of hashed(path, tree));
  return tree;
}

/** A row that is being erased can be read half old and half new, so a read that met a prune is done again. */
async function betweenPrunes<T>(read: (path: string) => T | Promise<T>): Promise<T> {
  for (;;) {
    const lists = erasureListNames().join();
    if (finishErasures() > 0) continue;
    const result = await read(trailPath());
    if (erasureListNames().join() === lists) return result;
  }
}

/** The tree of this home's trail, or of a copy that is only read. */
export const readTree = async (copy?: string): Promise<TrailTree> =>
  copy === undefined ? betweenPrunes(hashTrail) : hashTrail(copy);

/** It is under the cache, which a prune deletes. What a killed process left there goes after a day. */
function spillFolder(): string {
  for (const name of namesIn(cachePath('snapshots'))) {
    if (Date.now() - Number.parseInt(name, 10) > DAY_MS)
      rmSync(cachePath('snapshots', name), { recursive: true, force: true });
  }
  const folder = cachePath('snapshots', `${Date.now()}-${randomId()}`);
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const readSnapshot = (): Promise<Snapshot> =>
  betweenPrunes(async (path) => {
    const tree = new TrailTree();
    const segments: Segment[] = [];
    const folder = sizeOf(path) > IN_MEMORY_BYTES ? spillFolder() : undefined;
    for await (const [{ start, bytes }, columns] of parseBlocks(hashed(path, tree), sizeOf(path))) {
      segments.push(Segment.of(columns, { start, end: start + bytes.length, crc: 0 }, path, folder));
      if (folder) segments.at(-1)!.trySave();
    }
    return { tree, segments, table: await tableFrom(segments) };
  });

/** Each line that is a row, and so neither a tombstone nor torn. */
export function* rowsOf({ segments }: Snapshot): Generator<[index: number, id: string, role: number]> {
  let index = 0;
  for (const segment of segments) {
    const [ids, roles] = [segment.read('id'), segment.read('role')];
    for (let row = 0; row < segment.span.rows; row++, index++) {
      if (ids?.codes[row]) yield [index, wordIn(ids, ids.codes[row]!), roles[row]!];
    }
  }
}
