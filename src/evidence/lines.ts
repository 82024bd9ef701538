// How the trail's lines become Merkle leaves. A tombstone stands for the leaf of the row that it replaced.
import { TOMBSTONE_START, type Tombstone } from '../event/event.ts';
import { isHash, leafHash, MerkleTree } from './merkle.ts';

/** `index` counts the trail's lines from 0, leaving out empty ones. */
export type ErasedRow = [index: number, id: string, leaf: string];

const PREFIX = Buffer.from(TOMBSTONE_START);

/** The line of `bytes` bytes that replaces a row. There is none if the row was shorter than any that kya writes. */
export function tombstoneLine([, erased, leaf]: ErasedRow, bytes: number): string | undefined {
  const json = JSON.stringify({ erased, leaf } satisfies Tombstone);
  const room = bytes - Buffer.byteLength(json);
  return room < 0 ? undefined : json + ' '.repeat(room);
}

/** Only the exact bytes of `tombstoneLine` count, so that nothing can ride along in a line that is not hashed. */
export function readTombstone(line: Buffer, index: number): ErasedRow | undefined {
  try {
    const { erased, leaf } = JSON.parse(line.toString()) as Tombstone;
    const row: ErasedRow = [index, String(erased), String(leaf)];
    return isHash(row[2]) && line.equals(Buffer.from(tombstoneLine(row, line.length) ?? '')) ? row : undefined;
  } catch {
    return undefined;
  }
}

export class TrailTree extends MerkleTree {
  /** By index: the id on each line that claims to be a tombstone. A malformed one has '', which no prune's list covers. */
  readonly erasedIds: string[] = [];
  /** A line ends in a carriage return, or the first starts with a byte-order mark. kya writes neither. */
  resaved = false;

  addLine(line: Buffer): void {
    this.resaved ||= line[line.length - 1] === 13 || (this.size === 0 && line[0] === 0xef);
    const claimed = line[2] === PREFIX[2] && PREFIX.equals(line.subarray(0, PREFIX.length));
    const tombstone: ErasedRow | undefined = claimed
      ? (readTombstone(line, this.size) ?? [this.size, '', leafHash(line)])
      : undefined;
    if (tombstone) this.erasedIds[this.size] = tombstone[1];
    this.append(tombstone?.[2] ?? leafHash(line));
  }
}
