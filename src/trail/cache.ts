// Keeps the trail's segments in step with the trail. The cache is never the truth and is safe to delete.
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { kyaPath, trailPath } from '../config/home.ts';
import { writeDisposable } from '../config/write.ts';
import { MASKING_VERSION } from '../event/event.ts';
import { parseBlocks } from './parse.ts';
import { readBlocks, readRange } from './read.ts';
import { Segment, type Span, segmentName } from './segment.ts';

/** Raise it whenever the columns or their meaning change. */
const CACHE_VERSION = 5;
export const SEGMENT_BYTES = 1 << 24;
/** A shorter tail is parsed on each run, which is cheaper than a file of its own. */
export const MIN_SEGMENT_BYTES = 1 << 17;
const MAX_SMALL_SEGMENTS = 16;

interface Manifest {
  /** The trail's inode, size and times when the spans were last checked against it. */
  stamp: string;
  spans: Span[];
}

/** Everything derived from the trail's text lives under this folder, so that erasing rows can purge it all. */
export const cachePath = (...parts: string[]): string => kyaPath('cache', ...parts);

export const purgeCache = (): void => rmSync(cachePath(), { recursive: true, force: true, maxRetries: 3 });

const checksum = (json: string) => `v${CACHE_VERSION}.${MASKING_VERSION}:${crc32(json)}`;

function readManifest(path: string): Manifest | undefined {
  try {
    const [sum, json = ''] = readFileSync(path, 'utf8').split('\n');
    return sum === checksum(json) ? JSON.parse(json) : undefined;
  } catch {
    return undefined;
  }
}

export function writeManifest(folder: string, manifest: Manifest): void {
  const json = JSON.stringify(manifest);
  const current = new Set(manifest.spans.map(segmentName));
  try {
    writeDisposable(join(folder, 'manifest'), `${checksum(json)}\n${json}`);
    for (const name of readdirSync(folder)) if (name.endsWith('.seg') && !current.has(name)) rmSync(join(folder, name));
  } catch {
    // The next run checks the trail again.
  }
}

function stillHolds(trail: string, { start, end, crc }: Span): boolean {
  const buffer = Buffer.allocUnsafe(1 << 18);
  let sum = 0;
  for (let at = start; at < end; at += buffer.length) {
    sum = crc32(readRange(trail, at, Math.min(at + buffer.length, end), buffer), sum);
  }
  return sum === crc;
}

/** The spans before the first one that `holds` rejects, less a long run of small ones, which are parsed again as one. */
function usable(spans: Span[], holds: (span: Span) => boolean): Span[] {
  const changed = spans.findIndex((span) => !holds(span));
  const kept = changed < 0 ? spans : spans.slice(0, changed);
  const large = kept.findLastIndex((span) => span.end - span.start > SEGMENT_BYTES / 4) + 1;
  return kept.length - large > MAX_SMALL_SEGMENTS ? kept.slice(0, large) : kept;
}

/**
 * The whole trail as segments. Whenever the file has changed at all, every cached byte is checked against it.
 * A process that follows the trail passes its `known` segments, which are trusted while the cache still lists them.
 */
export async function loadSegments(known: readonly Segment[] = []): Promise<Segment[]> {
  const trail = trailPath();
  const stat = statSync(trail, { bigint: true, throwIfNoEntry: false });
  if (!stat) return [];
  const size = Number(stat.size);
  const stamp = [stat.ino, stat.size, stat.mtimeNs, stat.ctimeNs].join(':');
  const folder = cachePath('table');
  const manifest = readManifest(join(folder, 'manifest'));
  const trusted = new Map(known.map((segment) => [segmentName(segment.span), segment]));
  const holds = (span: Span) =>
    span.end <= size && (manifest?.stamp === stamp || trusted.has(segmentName(span)) || stillHolds(trail, span));

  const spans = usable(manifest?.spans ?? [], holds);
  const segments = spans.map((span) => trusted.get(segmentName(span)) ?? new Segment(span, trail, folder));
  let saving = true;
  const cached = spans.length;
  const from = spans.at(-1)?.end ?? 0;
  for await (const [block, columns] of parseBlocks(readBlocks(trail, from, size, SEGMENT_BYTES), size - from)) {
    const bounds = { start: block.start, end: block.start + block.bytes.length, crc: crc32(block.bytes) };
    const segment = Segment.of(columns, bounds, trail, folder);
    segments.push(segment);
    saving &&= block.bytes.length >= MIN_SEGMENT_BYTES && block.bytes.at(-1) === 10 && segment.trySave();
    if (saving) spans.push(segment.span);
  }
  const saved = spans.slice(cached);
  // A prune may have erased rows, and purged the cache, since they were read.
  const touched = saved.length > 0 && statSync(trail, { bigint: true }).ctimeNs !== stat.ctimeNs;
  if (touched && !saved.every((span) => stillHolds(trail, span))) {
    purgeCache();
    return segments;
  }
  // A follower has not checked its trusted segments, so it must not vouch for them.
  if (saved.length || (manifest && manifest.stamp !== stamp && known.length === 0)) {
    writeManifest(folder, { stamp: known.length ? '' : stamp, spans });
  }
  return segments;
}
