// Reads files one after another and hands their rows on in batches. Each thread of an import runs this loop.
import type { Event } from '../event/event.ts';
import { toBytes } from '../trail/append.ts';
import { ColumnBuilder, type Columns } from '../trail/columns.ts';
import { eachLine } from '../trail/read.ts';
import { type FileJob, type FileReading, readFile } from './file.ts';
import { type ReplaySetup, replayer } from './replay.ts';

const BATCH_ROWS = 500;
/** A batch has a fixed cost, so files with fewer rows than this share one. */
const MIN_BATCH_ROWS = 100;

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
}

function encode(events: Event[]): Pick<Batch, 'lines' | 'columns'> {
  const lines = toBytes(events.map((event) => JSON.stringify(event)));
  const builder = new ColumnBuilder(events.length);
  let row = 0;
  eachLine(lines, (start, end) => builder.setEvent(row, events[row++]!, lines.subarray(start, end)));
  return { lines, columns: builder.finish() };
}

export async function readBatches({ jobs, setup, next }: Work, send: (batch: Batch) => void): Promise<void> {
  const replay = replayer(setup);
  const events: Event[] = [];
  const runs: Run[] = [];
  let bytes = 0;

  function flush(): void {
    send({ runs: runs.splice(0), ...encode(events.splice(0)), bytes });
    bytes = 0;
  }

  for (let job = Atomics.add(next, 0, 1); job < jobs.length; job = Atomics.add(next, 0, 1)) {
    const reading = await readFile(jobs[job]!, replay, {
      row(event) {
        if (events.push(event) < BATCH_ROWS) return;
        runs.push({ job, end: events.length });
        flush();
      },
      progress(size) {
        bytes += size;
      },
    });
    runs.push({ job, end: events.length, reading });
    if (events.length >= MIN_BATCH_ROWS) flush();
  }
  if (runs.length) flush();
}
