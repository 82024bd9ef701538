// Unpacks a page's blocks, with nothing but what browsers have built in.
import type { NumberField, WordField, Words } from '../../trail/table.ts';
import {
  CODED_FIELDS,
  EVENTS_PER_ID_BLOCK,
  EVENTS_PER_TEXT_BLOCK,
  type Manifest,
  SCALED_FIELDS,
  SCALES,
  type TextBlock,
  type TextField,
  unpackVarints,
} from './format.ts';

/** Gives the base64 text of the block with this name. */
export type BlockSource = (name: string) => string;

/** Everything but free text. */
export interface PageColumns {
  ids: string[];
  parents: Int32Array;
  numbers: Map<NumberField, Float64Array>;
  words: Map<WordField, Words>;
}

function inflate(base64: string): Response {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Response(bytes).body!.pipeThrough(new DecompressionStream('gzip')));
}

export const readJsonBlock = <T>(source: BlockSource, name: string): Promise<T> => inflate(source(name)).json();

/** Whole columns of free text. As in the trail's own table, one text may appear under several codes. */
export async function readText(
  source: BlockSource,
  size: number,
  fields: readonly TextField[],
): Promise<[TextField, Words][]> {
  const columns = fields.map((field): [TextField, Words] => [field, { codes: new Uint32Array(size), words: [''] }]);
  const runs = Array.from({ length: Math.ceil(size / EVENTS_PER_TEXT_BLOCK) }, async (_, run) => {
    const block = await readJsonBlock<TextBlock>(source, `text:${run}`);
    for (const [field, { codes, words }] of columns) {
      block[field]?.forEach((text, i) => {
        if (text) codes[run * EVENTS_PER_TEXT_BLOCK + i] = words.push(text) - 1;
      });
    }
  });
  await Promise.all(runs);
  return columns;
}

/** Each column has room for `capacity` events. */
export async function readColumns(
  source: BlockSource,
  { size, start }: Manifest,
  capacity: number,
): Promise<PageColumns> {
  const varints = async <T extends Float64Array | Uint32Array>(name: string, into: T) =>
    unpackVarints(new Uint8Array(await inflate(source(name)).arrayBuffer()), into);

  const times = await varints('times', new Float64Array(capacity));
  for (let i = 0; i < size; i++) times[i]! += i ? times[i - 1]! : start;

  const distances = await varints('parents', new Uint32Array(size));
  const parents = new Int32Array(capacity).fill(-1);
  for (let i = 0; i < size; i++) {
    const distance = distances[i]!;
    if (distance) parents[i] = distance % 2 ? i - (distance + 1) / 2 : i + distance / 2;
  }

  const numbers = new Map<NumberField, Float64Array>([['ts', times]]);
  for (const field of SCALED_FIELDS) {
    const values = await varints(`numbers:${field}`, new Float64Array(capacity));
    const scale = SCALES[field];
    for (let i = 0; i < size; i++) values[i] = values[i] ? (values[i]! - 1) / scale : Number.NaN;
    numbers.set(field, values);
  }

  const words = new Map<WordField, Words>();
  for (const field of CODED_FIELDS) {
    const codes = await varints(`codes:${field}`, new Uint32Array(capacity));
    words.set(field, { codes, words: await readJsonBlock(source, `words:${field}`) });
  }
  const runs = Array.from({ length: Math.ceil(size / EVENTS_PER_ID_BLOCK) }, (_, run) =>
    readJsonBlock<string[]>(source, `ids:${run}`),
  );
  return { ids: ([] as string[]).concat(...(await Promise.all(runs))), parents, numbers, words };
}
