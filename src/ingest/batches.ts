// Reads files one after another and hands their rows on in batches. Each thread of an import runs this loop.
import type { Event } from '../event/event.ts';
import { ColumnBuilder, type Columns } from '../trail/columns.ts';
import { NEWLINE } from '../trail/read.ts';
import { type FileJob, type FileReading, readFile } from './file.ts';
import { type ReplaySetup, replayer } from './replay.ts';

const BATCH_ROWS = 2000;

export interface Work {
  jobs: FileJob[];
  setup: ReplaySetup;
  /** The number of the next job that no thread has taken, in shared memory. */
  next: Int32Array;
}

/** The rows of a batch that one job gave. */
export interface Run {
  job: number;
  /** The row after its last. */
  end: number;
  /** Present on a job's last run. */
  reading?: FileReading;
}

export interface Batch {
  runs: Run[];
  /** The rows, ready to append. */
  lines: Uint8Array;
  /** The same rows as columns, so that the cache need not parse them. */
  columns: Columns;
  /** How much input was read since the last batch. */
  bytes: number;
  /** The folders in which its calls were judged. */
  folders: string[];
}

/** Encodes each row as it comes, while the processor's cache still holds it. */
class Encoder {
  rows = 0;
  #bytes = Buffer.allocUnsafe(1 << 20).fill('\n', 0, 1);
  #size = 1;
  #columns = new ColumnBuilder(BATCH_ROWS);

  add(event: Event): void {
    const line = JSON.stringify(event);
    const room = this.#size + line.length * 3 + 1;
    if (room > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], room * 2);
    const end = this.#size + this.#bytes.write(line, this.#size);
    this.#columns.setEvent(this.rows++, event, this.#bytes.subarray(this.#size, end));
    this.#bytes[end] = NEWLINE;
    this.#size = end + 1;
  }

  /** Gives the rows so far, and starts afresh. */
  take(): Pick<Batch, 'lines' | 'columns'> {
    const taken = { lines: Buffer.from(this.#bytes.subarray(0, this.#size)), columns: this.#columns.finish(this.rows) };
    [this.rows, this.#size, this.#columns] = [0, 1, new ColumnBuilder(BATCH_ROWS)];
    return taken;
  }
}

/** A batch has a fixed cost, so small files share one. */
export async function readBatches({ jobs, setup, next }: Work, send: (batch: Batch) => void): Promise<void> {
  const replay = replayer(setup);
  const encoder = new Encoder();
  const runs: Run[] = [];
  const folders = new Set<string>();
  let bytes = 0;

  function flush(): void {
    send({ runs: runs.splice(0), ...encoder.take(), bytes, folders: [...folders] });
    folders.clear();
    bytes = 0;
  }

  for (let job = Atomics.add(next, 0, 1); job < jobs.length; job = Atomics.add(next, 0, 1)) {
    const reading = await readFile(jobs[job]!, setup, replay, {
      folders,
      row(event) {
        encoder.add(event);
        if (encoder.rows < BATCH_ROWS) return;
        runs.push({ job, end: encoder.rows });
        flush();
      },
      progress(size) {
        bytes += size;
      },
    });
    runs.push({ job, end: encoder.rows, reading });
  }
  if (runs.length) flush();
}
