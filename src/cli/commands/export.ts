import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { identity } from '../../config/identity.ts';
import { saveFile } from '../../config/save.ts';
import { UserError } from '../../errors.ts';
import { UTC } from '../../event/zone.ts';
import { agentFlow } from '../../export/agent-flow.ts';
import { batchesOf, minimal } from '../../export/rows.ts';
import { csvLines, jsonLines } from '../../export/text.ts';
import { period, plural } from '../../text/format.ts';
import type { ShownEvent } from '../../trail/table.ts';
import { bounds, narrow, periodOf } from '../../trail/window.ts';
import { defineCommand, JSON_OPTION, oneOf } from '../command.ts';
import { printJson, warn } from '../output.ts';
import { openWindow, WINDOW_OPTIONS } from '../window.ts';

const FORMATS = ['jsonl', 'csv', 'parquet', 'agent-flow'] as const;
type Format = (typeof FORMATS)[number];

async function encode(
  format: Format,
  batches: Iterable<ShownEvent[]>,
  hashKey: string,
): Promise<Iterable<string | Uint8Array>> {
  if (format === 'parquet') return (await import('../../export/parquet.ts')).toParquet(batches);
  return format === 'csv' ? csvLines(batches) : jsonLines(format === 'jsonl' ? batches : agentFlow(batches, hashKey));
}

export default defineCommand({
  options: {
    format: { value: 'format', help: `${FORMATS.join(', ')} (default: the extension of --out, else jsonl)` },
    out: { value: 'path', help: 'The file to write (default: stdout), or with --partition the folder' },
    force: { help: 'Replace the file if it exists' },
    partition: { help: 'Keep a folder of Parquet files, by day and device, up to date' },
    minimal: { help: 'Leave out all text from calls, and hash session ids' },
    ...WINDOW_OPTIONS,
    ...JSON_OPTION,
  },
  examples: [
    'kya export --format csv --days 30 --out december.csv',
    'kya export --format agent-flow --out flow.jsonl',
    'kya export --format parquet --partition --minimal --out /shared/kya',
  ],
  async run(_args, { out, partition, ...flags }) {
    const implied = partition ? 'parquet' : (FORMATS.find((name) => out?.endsWith(`.${name}`)) ?? 'jsonl');
    const format = oneOf('--format', flags.format ?? implied, FORMATS);
    if (partition && format !== 'parquet') throw new UserError('--partition writes Parquet.', 'Use --format parquet.');
    if (!out && (format === 'parquet' || flags.json))
      throw new UserError(`${flags.json ? '--json' : 'Parquet'} needs --out.`);
    if (out && !partition && !flags.force && existsSync(out))
      throw new UserError(`${out} exists.`, 'Add --force to replace it.');

    const trail = await openWindow({});
    const table = narrow(trail, flags);
    const { hashKey, device } = identity({ create: partition || flags.minimal || format === 'agent-flow' });
    const shape = flags.minimal ? minimal(hashKey) : (event: ShownEvent) => event;
    const result = { out, format, events: table.size, period: periodOf(table) };
    const done = `Exported ${plural(table.size, 'event')}${table.size ? `, ${period(result.period, UTC)}` : ''}`;

    if (out && partition) {
      const { exportPartitions } = await import('../../export/partitions.ts');
      const files = await exportPartitions(table, {
        folder: out,
        exporter: device,
        trail,
        bounds: bounds(flags),
        shape,
      });
      warn(
        `${done}, to ${out}: ${plural(files.written, 'file')} written, ${files.unchanged} unchanged, ${files.removed} removed.`,
      );
      if (flags.json) printJson({ ...result, files });
      return;
    }
    const pieces = await encode(format, batchesOf(table, shape), hashKey);
    if (out) await saveFile(out, pieces);
    else for (const piece of pieces) if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
    warn(`${done}${out ? `, to ${out}` : ''}.`);
    if (flags.json) printJson(result);
  },
});
