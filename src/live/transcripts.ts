// Imports the hosts' transcripts as they grow. A transcript alone has the model calls, and so the cost.
import { homedir } from 'node:os';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { IMPORTERS } from '../../importers/registry.ts';
import { messageOf } from '../errors.ts';
import { findUsual } from '../ingest/find.ts';
import { logProblem } from '../record/problems.ts';
import { jobQueue, kya } from './jobs.ts';

const MIN_PAUSE_MS = 1000;
/** The pause grows with the work, so that many transcripts or a long trail cannot keep a core busy. */
const REST = { look: 200, import: 3 };

const stampOfFiles = () =>
  findUsual(IMPORTERS, homedir())
    .map(({ stat }) => `${stat?.size}:${stat?.mtimeNs}`)
    .join();

export async function followTranscripts(log: (line: string) => void): Promise<never> {
  const imports = jobQueue();
  for (let known = '', pause = 0; ; await sleep(Math.max(pause, MIN_PAUSE_MS))) {
    const started = performance.now();
    try {
      const stamp = stampOfFiles();
      pause = (performance.now() - started) * REST.look;
      if (stamp === known) continue;
      known = stamp;
      await imports(kya('import', '--json'), text);
      pause = (performance.now() - started) * REST.import;
    } catch (error) {
      const problem = `Could not import transcripts: ${messageOf(error)}`;
      log(problem);
      logProblem('live report', problem);
    }
  }
}
