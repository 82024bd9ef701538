// A folder that many machines export into: day=DAY/device=DEVICE/EXPORTER.parquet.
// A machine writes only files that bear its own name, each in one step, so no lock is needed.
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ensureFolder } from '../config/home.ts';
import { saveFile } from '../config/save.ts';
import { messageOf, UserError } from '../errors.ts';
import { eventId } from '../event/ids.ts';
import { DAY_MS, dayOf } from '../event/time.ts';
import type { ShownEvent, Table } from '../trail/table.ts';
import { fromParquet, toParquet } from './parquet.ts';

export interface PartitionOptions {
  folder: string;
  /** This machine's device name. */
  exporter: string;
  /** The whole trail. It says what has become of the events that earlier runs wrote. */
  trail: Table;
  /** Earlier files are brought up to date only for days between these times. */
  bounds: [from: number, to: number];
  shape(event: ShownEvent): ShownEvent;
}

const partitionOf = (time: number, device = 'unknown') =>
  `day=${dayOf(time)}/device=${/^[a-z\d]{1,32}$/.test(device) ? device : eventId([device])}`;

function byPartition(table: Table): Map<string, number[]> {
  const times = table.numbers('ts');
  const { codes, words } = table.words('device');
  const groups = new Map<number, number[]>();
  for (let event = 0; event < table.size; event++) {
    const key = Math.floor(times[event]! / DAY_MS) * words.length + codes[event]!;
    if (groups.has(key)) groups.get(key)!.push(event);
    else groups.set(key, [event]);
  }
  return new Map(
    [...groups.values()].map((events) => [
      partitionOf(times[events[0]!]!, words[codes[events[0]!]!] || undefined),
      events,
    ]),
  );
}

function writtenPartitions({ folder, exporter, bounds: [from, to] }: PartitionOptions): string[] {
  const days = readdirSync(folder).filter((name) => {
    const start = name.startsWith('day=') ? Date.parse(name.slice(4)) : Number.NaN;
    return start + DAY_MS > from && start <= to;
  });
  return days
    .flatMap((day) => readdirSync(join(folder, day)).map((device) => `${day}/${device}`))
    .filter((partition) => existsSync(join(folder, partition, `${exporter}.parquet`)));
}

/** What an earlier run wrote stays, even if the trail has lost it, unless it was erased or belongs elsewhere now. */
async function carriedOver(path: string, partition: string, trail: Table, fresh: Set<string>): Promise<ShownEvent[]> {
  const earlier = await fromParquet(path).catch((error) => {
    throw new UserError(`${path} is damaged: ${messageOf(error)}.`, 'Remove it and export again.');
  });
  return earlier
    .filter(({ id }) => !fresh.has(id) && !trail.isErased(id))
    .map((old) => (trail.find(old.id) < 0 ? old : trail.event(trail.find(old.id))))
    .filter((event) => !fresh.has(event.id) && partitionOf(Date.parse(event.ts), event.device) === partition);
}

/** Whoever may use the export's folder may use what goes into it. */
function makeFolders(path: string, mode: number): void {
  for (const folder of [dirname(dirname(path)), dirname(path)])
    if (mkdirSync(folder, { recursive: true })) chmodSync(folder, mode);
}

export async function exportPartitions(table: Table, options: PartitionOptions) {
  const { folder, exporter, trail, shape } = options;
  ensureFolder(folder);
  const mode = statSync(folder).mode & 0o7777;
  const partitions = byPartition(table);
  const files = { written: 0, unchanged: 0, removed: 0 };
  for (const partition of new Set([...partitions.keys(), ...writtenPartitions(options)])) {
    const path = join(folder, partition, `${exporter}.parquet`);
    const fresh = (partitions.get(partition) ?? []).map((event) => table.event(event));
    const exists = existsSync(path);
    const kept = exists ? await carriedOver(path, partition, trail, new Set(fresh.map(({ id }) => id))) : [];
    const events = [...fresh, ...kept].map(shape).sort((a, b) => (a.ts + a.id < b.ts + b.id ? -1 : 1));
    const bytes = Buffer.concat([...toParquet([events])]);
    const change =
      events.length === 0 ? 'removed' : exists && readFileSync(path).equals(bytes) ? 'unchanged' : 'written';
    files[change]++;
    if (change === 'removed') rmSync(path, { force: true });
    if (change !== 'written') continue;
    makeFolders(path, mode);
    await saveFile(path, bytes, mode & 0o644);
  }
  return files;
}
