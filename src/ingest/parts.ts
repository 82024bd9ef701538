// Cuts a large JSONL file into ranges that threads can read side by side.
import { IMPORTERS } from '../../importers/registry.ts';
import { isObject, unwrapJson } from '../event/json.ts';
import { readRange } from '../trail/read.ts';
import { countLines } from './containers/json-extent.ts';
import { type FileJob, type FileReading, PROBLEMS_SHOWN } from './file.ts';
import type { Found } from './find.ts';

const PART_BYTES = 8 << 20;
const PEEK_BYTES = 1 << 21;
/** How far a line's end is looked for. Where there is none, two parts stay one. */
const CUT_REACH = 1 << 18;

/** The source that the file's first line is from, if such records can be read apart from each other. */
function divisibleSource({ path, from }: Found): string | undefined {
  const [line = ''] = new TextDecoder()
    .decode(readRange(path, 0, PEEK_BYTES))
    .trimStart()
    .split('\n', 1);
  const first = unwrapJson(line);
  if (!isObject(first)) return undefined;
  return IMPORTERS.find((it) => (from ?? it.id) === it.id && it.recognises(first) && it.standsAlone?.(first))?.id;
}

export function partsOf(file: Found): FileJob[] {
  const { path } = file;
  const size = Number(file.stat?.size ?? 0);
  const from = size > 4 * PART_BYTES && divisibleSource(file);
  if (!from) return [{ path, from: file.from }];
  const cuts = [0];
  for (let near = PART_BYTES; near < size - PEEK_BYTES; near += PART_BYTES) {
    const boundary = /\}\r?\n(?=\{)/.exec(readRange(path, near, near + CUT_REACH).toString('latin1'));
    if (boundary) cuts.push(near + boundary.index + boundary[0].length);
  }
  return cuts.map((start, i) => ({ path, from, range: [start, cuts[i + 1] ?? Number.POSITIVE_INFINITY] }));
}

/** How many lines come before a part. It is counted only for a part that has something to report. */
function linesBefore({ path, range }: FileJob): number {
  let lines = 0;
  for (let at = 0; range && at < range[0]; at += PART_BYTES) {
    const bytes = readRange(path, at, Math.min(at + PART_BYTES, range[0]));
    lines += countLines(bytes, 0, bytes.length);
  }
  return lines;
}

/** The parts' readings as the reading of the whole. */
export function joinReadings(parts: [FileJob, FileReading][]): FileReading {
  parts.sort(([a], [b]) => a.range![0] - b.range![0]);
  const readings = parts.map(([, reading]) => reading);
  const problems: FileReading['problems'] = [];
  for (const [job, reading] of parts) {
    if (reading.problems.length === 0 || problems.length >= PROBLEMS_SHOWN) continue;
    const offset = linesBefore(job);
    problems.push(...reading.problems.map(({ line, reason }) => ({ line: line + offset, reason })));
  }
  return {
    ...readings[0]!,
    skipped: readings.reduce((sum, reading) => sum + reading.skipped, 0),
    problems: problems.slice(0, PROBLEMS_SHOWN),
    notes: readings[0]!.notes.filter((note) => readings.every((reading) => reading.notes.includes(note))),
    error: readings.find((reading) => reading.error)?.error,
  };
}
