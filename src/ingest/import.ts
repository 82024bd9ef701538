// One import: find the files, read those that changed, append what is new, and say what happened.
import { homedir } from 'node:os';
import { IMPORTERS } from '../../importers/registry.ts';
import { wantsPreviews } from '../config/env.ts';
import { userConfig } from '../config/read.ts';
import { eventId } from '../event/ids.ts';
import type { FileReading } from './file.ts';
import { type Found, findGiven, findUsual } from './find.ts';
import { seenFiles } from './seen-files.ts';
import type { Summary } from './summary.ts';

export interface ImportRequest {
  /** Files, folders or `-`. With none, each source's usual places are read. */
  paths?: readonly string[];
  from?: string;
  dryRun?: boolean;
  /** A proposed project policy to replay with. Only for a dry run. */
  policy?: unknown;
  progress?(bytes: number, total: number): void;
}

export interface FileResult extends FileReading {
  path: string;
  named: boolean;
  records: number;
  /** It was imported whole before and was not read again. */
  unchanged?: true;
}

export interface ImportResult {
  added: number;
  duplicates: number;
  /** How many of the duplicates now read otherwise: they have grown, been corrected or been judged anew. */
  updated: number;
  skipped: number;
  files: FileResult[];
  /** Of the added events, or in a dry run of all that were read. */
  summary: Summary | null;
}

const alwaysRead = (from: string) => IMPORTERS.find((importer) => importer.id === from)?.alwaysRead;

function find({ paths = [], from }: ImportRequest): Found[] {
  if (paths.length) return findGiven(paths, from);
  return findUsual(
    IMPORTERS.filter((importer) => (from ?? importer.id) === importer.id),
    homedir(),
  );
}

export async function runImport(request: ImportRequest = {}): Promise<ImportResult> {
  // This chunk's name holds a hash of all the code that it loads, so it changes whenever an importer or a rule does.
  const seen = seenFiles(eventId([import.meta.url, JSON.stringify(userConfig()), +wantsPreviews()]));
  const toRead = new Map<Found, FileResult>();
  const files = find(request).map((file) => {
    const { path, named } = file;
    const result: FileResult = {
      path,
      named,
      from: null,
      records: 0,
      chain: null,
      skipped: 0,
      problems: [],
      notes: [],
    };
    const known = request.dryRun ? undefined : seen.unchanged(file);
    if (known) return { ...result, from: known.from, records: known.records, unchanged: true as const };
    toRead.set(file, result);
    return result;
  });

  const { added, updated, folders, summary } = toRead.size
    ? await (await import('./read-files.ts')).readFiles(toRead, request)
    : { added: 0, updated: 0, folders: [], summary: null };
  for (const [file, { from, records, error, skipped }] of toRead) {
    // A file that the user names is read again while it has a problem, so that the problem is reported again.
    const settled = !error && !(file.named && (skipped || !records));
    if (from && settled && !request.dryRun && !alwaysRead(from)) seen.remember(file, from, records);
  }
  seen.save(folders);

  const sum = (key: 'records' | 'skipped') =>
    files.reduce((total, file) => total + (file.from || file.named ? file[key] : 0), 0);
  return { added, duplicates: sum('records') - added, updated, skipped: sum('skipped'), files, summary };
}
