// Reads files into the trail. It is loaded only when some file has changed.

import { homedir } from 'node:os';
import { wantsPreviews } from '../config/env.ts';
import { identity } from '../config/identity.ts';
import { userConfig } from '../config/read.ts';
import { loadSegments } from '../trail/cache.ts';
import { KeyIndex } from '../trail/key-index.ts';
import { Rows } from '../trail/rows.ts';
import { checkoutsIn } from './checkouts.ts';
import type { FileJob, FileReading } from './file.ts';
import type { Found } from './find.ts';
import type { FileResult, ImportRequest, ImportResult } from './import.ts';
import { Intake } from './intake.ts';
import { joinReadings, partsOf } from './parts.ts';
import { summarise } from './summary.ts';
import { readAll } from './threads.ts';

/** Fills in each file's result. */
export async function readFiles(
  files: Map<Found, FileResult>,
  request: ImportRequest,
): Promise<Pick<ImportResult, 'added' | 'updated' | 'summary'> & { folders: Set<string> }> {
  const { dryRun = false, policy } = request;
  const previews = wantsPreviews();
  const { hashKey, device } = identity({ create: !dryRun });
  const trail = await loadSegments();
  const intake = new Intake(trail, dryRun, hashKey);
  const { readAt } = intake;
  const setup = {
    hashKey,
    device,
    home: homedir(),
    config: userConfig(),
    policy,
    previews,
    readAt,
    checkouts: checkoutsIn(new Rows(trail)),
  };
  // A record may come in halves, so a file's records are counted by their ids.
  const tallies = [...files].map(([file, result]) => ({
    file,
    result,
    ids: new KeyIndex(),
    readings: [] as [FileJob, FileReading][],
  }));
  const parts = tallies.flatMap((tally) => partsOf(tally.file).map((job) => ({ ...tally, job })));
  const total = [...files.keys()].reduce((sum, file) => sum + Number(file.stat?.size ?? 0), 0);
  const folders = new Set<string>();
  let bytes = 0;
  await readAll({ jobs: parts.map(({ job }) => job), setup }, total, (batch) => {
    intake.take(batch);
    const { key } = batch.columns;
    let row = 0;
    for (const run of batch.runs) {
      const { job, result, ids, readings } = parts[run.job]!;
      for (; row < run.end; row++) if (ids.add(key[row * 2]!, key[row * 2 + 1]!, 0) < 0) result.records++;
      if (run.reading) readings.push([job, run.reading]);
    }
    for (const folder of batch.folders) folders.add(folder);
    bytes += batch.bytes;
    request.progress?.(bytes, total);
  });
  for (const { result, readings } of tallies) Object.assign(result, joinReadings(readings));
  const { added, updated, subject } = await intake.finish();
  return { added, updated, folders, summary: subject?.size ? summarise(subject) : null };
}
