// Reads one file into rows: picks its importer from the first records, and keeps count of what had to be skipped.
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Chain, Importer, Input, Reader } from '../../importers/importer.ts';
import { IMPORTERS } from '../../importers/registry.ts';
import { Ambiguous } from '../../importers/values.ts';
import { messageOf } from '../errors.ts';
import type { Event } from '../event/event.ts';
import { remask } from '../event/foreign-row.ts';
import { keyedHash } from '../event/ids.ts';
import type { Json } from '../event/json.ts';
import { redactLine } from '../event/redact.ts';
import { readRecords } from './containers/read.ts';
import type { Sink } from './containers/sink.ts';
import { Refusal } from './limits.ts';
import type { ReplaySetup, replayer } from './replay.ts';

const CHUNK_BYTES = 1 << 18;
/** How many records are tried before a file counts as unrecognised. */
const TRIAL_RECORDS = 200;
export const PROBLEMS_SHOWN = 5;
const ENVELOPES = new Set(IMPORTERS.flatMap((importer) => importer.envelopes ?? []));

export interface FileJob {
  /** `-` is stdin. */
  path: string;
  from?: string;
  /** Only these bytes, which are whole lines. */
  range?: [start: number, end: number];
}

export interface FileReading {
  /** The source that was read, or for a refused file the one that it looks like. */
  from: string | null;
  chain: Chain | null;
  skipped: number;
  problems: { line: number; reason: string }[];
  notes: string[];
  /** Why the file could not be read to its end. */
  error?: string;
}

export interface FileOutput {
  row(event: Event): void;
  /** Gets each folder in which a call is judged. */
  folders: Set<string>;
  /** Called after each stretch of the file, with its size. */
  progress(bytes: number): void;
}

/** A cursor copies each chunk before it asks for the next, so one buffer serves a thread. */
const chunk = Buffer.allocUnsafe(CHUNK_BYTES);

async function* fileChunks({ path, range }: FileJob, output: FileOutput): AsyncGenerator<Buffer> {
  const fd = openSync(path, 'r');
  try {
    for (let [at, end] = range ?? [0, Number.POSITIVE_INFINITY]; at < end; ) {
      // Lets messages from other threads in.
      await setImmediate();
      // A named pipe has no positions.
      const size = readSync(fd, chunk, 0, Math.min(CHUNK_BYTES, end - at), range ? at : null);
      if (size === 0) return;
      at += size;
      output.progress(size);
      yield chunk.subarray(0, size);
    }
  } finally {
    closeSync(fd);
  }
}

const importerOf = (record: Json) => IMPORTERS.find((importer) => importer.recognises(record));

export async function readFile(
  job: FileJob,
  setup: ReplaySetup,
  replay: ReturnType<typeof replayer>,
  output: FileOutput,
) {
  const reading: FileReading = { from: null, chain: null, skipped: 0, problems: [], notes: [] };
  const named = IMPORTERS.find((importer) => importer.id === job.from);
  const trial: Parameters<Sink['record']>[] = [];
  let reader: Reader | undefined;
  let line = 0;

  function broken(place: number, reason: string): void {
    if (reading.skipped++ < PROBLEMS_SHOWN) reading.problems.push({ line: place, reason: redactLine(reason, 300) });
    if (!reader && reading.skipped > TRIAL_RECORDS * 50) throw new Refusal('it holds no readable record');
  }

  function attempt(read: () => void): void {
    try {
      read();
    } catch (error) {
      if (error instanceof Ambiguous) throw new Refusal(`line ${line}: ${error.message}`);
      if (error instanceof Refusal || (error as NodeJS.ErrnoException).syscall) throw error;
      broken(
        line,
        error instanceof RangeError && /call stack/.test(error.message) ? 'nested too deeply' : messageOf(error),
      );
    }
  }

  function start(importer: Importer): void {
    const toEvent = replay(importer.id, output.folders);
    const modified = job.path === '-' ? Date.now() : Math.floor(statSync(job.path).mtimeMs);
    const log = importer.isExport
      ? undefined
      : keyedHash(setup.hashKey, basename(job.path).replace(/\.(?:gz|zst)$/, '')).slice(0, 6);
    const input: Input = {
      path: job.path.replaceAll('\\', '/'),
      modified,
      emit(draft) {
        const event = toEvent(draft);
        event.readAt = setup.readAt;
        event.log = log;
        event.asOf = log ? (job.range?.[0] ?? 0) + line : Math.max(draft.revised ?? 0, 0);
        event.modified = job.path === '-' ? undefined : Math.max(modified, 0);
        output.row(event);
      },
      emitEvent: (event) => output.row(remask(event)),
      attempt,
      note: (text) => void (reading.notes.includes(text) || reading.notes.push(text)),
    };
    reading.from = importer.id;
    reader = importer.open(input);
    for (const held of trial.splice(0)) record(...held);
  }

  /** No record was the named source's. It is still tried, unless the file is plainly another's. */
  function endTrial(): void {
    const other = trial.map(([value]) => importerOf(value)).find(Boolean);
    reading.from = other?.id ?? null;
    if (other)
      throw new Refusal(
        `it looks like ${other.title}, not ${named?.title}; use --from ${other.id} or leave --from out`,
      );
    if (named) start(named);
    else throw new Refusal(describeUnknown(trial[0]?.[0], reading));
  }

  function record(value: Json, place: number, text?: string): void {
    if (reader) {
      line = place;
      attempt(() => reader!.read(value, text));
      return;
    }
    trial.push([value, place, text]);
    const importer = named ? named.recognises(value) && named : importerOf(value);
    if (importer) start(importer);
    else if (trial.length >= TRIAL_RECORDS) endTrial();
  }

  const sink: Sink = { record, broken, envelopes: ENVELOPES, recognises: (value) => Boolean(importerOf(value)) };
  try {
    if (job.path === '-') await readRecords(process.stdin, sink);
    else await readRecords(fileChunks(job, output), sink, job.path);
    if (!reader) endTrial();
    attempt(() => {
      reading.chain = reader!.end?.() ?? null;
    });
  } catch (error) {
    const unreadable = (error as NodeJS.ErrnoException).path === job.path;
    if (!(error instanceof Refusal || unreadable)) throw error;
    reading.error = redactLine(messageOf(error), 400);
  }
  return reading;
}

function describeUnknown(first: Json | undefined, { problems }: FileReading): string {
  if (!first) return problems[0] ? `line ${problems[0].line}: ${problems[0].reason}` : 'it holds no records';
  const keys = Object.keys(first);
  if (keys.join() === 'line') return 'it looks like plain text, not an export or a log that kya knows';
  return `its records (with ${keys.slice(0, 8).join(', ')}) are from no source that kya knows`;
}
