// Recording fails open, so what went wrong is kept here for `kya doctor`.

import { appendFileSync, statSync, writeFileSync } from 'node:fs';
import { ensureFolder, kyaPath } from '../config/home.ts';
import { linesIn } from '../config/read.ts';
import { messageOf } from '../errors.ts';
import { asObject } from '../event/json.ts';
import { redactLine } from '../event/redact.ts';

const MAX_BYTES = 64 * 1024;

export interface Problem {
  ts: string;
  /** The recorder, or the host whose hook it was. */
  source: string;
  message: string;
}

export const problemsPath = (): string => kyaPath('errors.jsonl');

/** Never throws. A full log starts again. */
export function logProblem(source: string, error: unknown): void {
  try {
    const problem: Problem = { ts: new Date().toISOString(), source, message: redactLine(messageOf(error), 400) };
    ensureFolder(kyaPath());
    const full = (statSync(problemsPath(), { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES;
    (full ? writeFileSync : appendFileSync)(problemsPath(), `\n${JSON.stringify(problem)}`, { mode: 0o600 });
  } catch {
    // The disk is what failed, which doctor finds out for itself.
  }
}

/** Oldest first. */
export function readProblems(): Problem[] {
  const lines = linesIn(problemsPath());
  return lines.map((line): Partial<Problem> => asObject(line)).filter((row): row is Problem => Boolean(row.message));
}
