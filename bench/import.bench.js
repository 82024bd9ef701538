// Importing trace exports, beside a bare read and JSON.parse of the same file.
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeObservations } from './support/langfuse.js';
import { bareImport, bareParse, KYA, race, report, run, scaled, scratchFolder } from './support/measure.js';

const folder = scratchFolder();

function importOnce(path, records, options) {
  const home = scratchFolder();
  const result = run([...KYA, 'import', path, '--json'], { home, ...options });
  rmSync(home, { recursive: true });
  const { added } = JSON.parse(result.stdout);
  if (added !== records) throw new Error(`imported ${added} of ${records}`);
  return result;
}

function beside(name, { records, target, ...shape }) {
  const path = writeObservations(join(folder, 'export.jsonl'), records, shape);
  const floor = target && { floor: () => bareImport('langfuse', [path]) };
  const times = race({ kya: () => importOnce(path, records), bare: () => bareParse(path), ...floor });
  const bare = { baseline: times.bare, against: 'bare parse' };
  report(`\`import\`, ${name} (${Math.round(statSync(path).size / 1e6)} MB)`, {
    value: times.kya,
    ...bare,
    target,
  });
  if (floor) report('Library calls alone', { value: times.floor, ...bare });
}

beside('4 KB records', { records: scaled(100_000), bytes: 4000, target: 3 });
beside('4 KB records', { records: scaled(1_000_000), bytes: 4000, target: 3 });
beside('500-byte records', { records: scaled(300_000), bytes: 500 });
beside('200 KB records', { records: scaled(2000), bytes: 200_000 });
beside('one trace of 4 KB records', { records: scaled(50_000), bytes: 4000, traceSize: Number.POSITIVE_INFINITY });
beside('100 records', { records: 100, bytes: 4000 });

const records = scaled(520_000);
const huge = writeObservations(join(folder, 'export.json'), records, { bytes: 4000, array: true });
const { ms, peakMb } = importOnce(huge, records, { memory: true });
const name = `\`import\`, one JSON array of ${(statSync(huge).size / 1e9).toFixed(1)} GB`;
report(name, { value: ms });
report(`${name}, peak memory`, { value: peakMb, unit: 'MB', target: 1024 });
