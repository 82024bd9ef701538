// Parses blocks that are already in memory, sharing them with a few workers when there are many.
import { on } from 'node:events';
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { deserialize } from 'node:v8';
import { type Columns, toColumns } from './columns.ts';
import type { Block } from './read.ts';

const BYTES_PER_WORKER = 32 << 20;
const MAX_WORKERS = 3;
/** Enough to keep a worker busy while this thread parses a block, and few enough to bound memory. */
const QUEUE = 2;

class Parser {
  // Asked for here, so that a small trail does not pay for loading the module.
  readonly worker = new (process.getBuiltinModule('node:worker_threads').Worker)(
    new URL('./parse.worker.js', import.meta.url),
  );
  readonly #replies = on(this.worker, 'message');
  waiting = 0;

  async parse(bytes: Buffer): Promise<Columns> {
    this.waiting++;
    this.worker.postMessage(bytes);
    const { value } = await this.#replies.next();
    this.waiting--;
    return deserialize(value[0]);
  }
}

/** Gives each block with its columns, in order. `bytes` is about how much the blocks hold in all. */
export async function* parseBlocks(blocks: Iterable<Block>, bytes: number): AsyncGenerator<[Block, Columns]> {
  const length = Math.min(availableParallelism() - 1, bytes / BYTES_PER_WORKER, MAX_WORKERS);
  const parsers = Array.from({ length }, () => new Parser());
  const parsed: Promise<[Block, Columns]>[] = [];
  try {
    for (const block of blocks) {
      const free = parsers.find(({ waiting }) => waiting < QUEUE);
      parsed.push(Promise.all([block, free ? free.parse(block.bytes) : toColumns(block.bytes)]));
      // A worker's failure is raised below, and must not end the process before that.
      parsed.at(-1)!.catch(() => {});
      if (parsed.length > parsers.length * (QUEUE + 1)) yield parsed.shift()!;
      await setImmediate();
    }
    yield* parsed;
  } finally {
    for (const { worker } of parsers) void worker.terminate();
  }
}
