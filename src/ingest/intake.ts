// Lets into the trail only the rows that it does not have yet.
import { appendBytes, flushTrail } from '../trail/append.ts';
import { loadSegments } from '../trail/cache.ts';
import { selectRows, toColumns } from '../trail/columns.ts';
import { Role } from '../trail/fields.ts';
import { Groups } from '../trail/groups.ts';
import { KeyIndex } from '../trail/key-index.ts';
import { pricedTable, tableFrom } from '../trail/open.ts';
import { Prefill } from '../trail/prefill.ts';
import { eachLine } from '../trail/read.ts';
import { Rows } from '../trail/rows.ts';
import { Segment } from '../trail/segment.ts';
import type { Table } from '../trail/table.ts';
import type { Batch } from './batches.ts';

/** Marks a row that this import brought. */
const OURS = 1;

function pick(lines: Buffer, wanted: Uint8Array): Buffer {
  const parts: Buffer[] = [lines.subarray(0, 1)];
  let row = 0;
  eachLine(lines, (start, end) => wanted[row++] && parts.push(lines.subarray(start, end + 1)));
  return Buffer.concat(parts);
}

export class Intake {
  readonly #before: Rows;
  readonly #erased = new KeyIndex();
  /** Keyed by id and content: a record that has grown since the last import is a new row of an old event. */
  readonly #rows: KeyIndex;
  /** What a dry run has read, duplicates included. */
  readonly #held: Segment[] = [];
  #prefill?: Prefill;

  /** `trail` is what was there before. */
  constructor(
    trail: readonly Segment[],
    readonly dryRun: boolean,
  ) {
    this.#before = new Rows(trail);
    this.#rows = new KeyIndex(this.#before.size);
    const { role, size } = this.#before;
    const keys = this.#before.ints('key');
    const digests = this.#before.ints('digest');
    for (let row = role.indexOf(Role.erased); row >= 0; row = role.indexOf(Role.erased, row + 1)) {
      this.#erased.add(keys[row * 2]!, keys[row * 2 + 1]!, 0);
    }
    for (let row = 0; row < size; row++) this.#rows.add(keys[row * 2]!, keys[row * 2 + 1]! ^ digests[row]!, 0);
  }

  take({ lines, columns }: Batch): void {
    const { key, digest } = columns;
    const wanted = new Uint8Array(digest.length);
    let erased = false;
    for (let row = 0; row < wanted.length; row++) {
      const high = key[row * 2]!;
      const low = key[row * 2 + 1]!;
      if (this.#erased.get(high, low) >= 0) erased = true;
      else wanted[row] = +(this.#rows.add(high, low ^ digest[row]!, OURS) < 0);
    }
    if (this.dryRun) this.#held.push(Segment.of(columns));
    else if (wanted.includes(1)) {
      const all = Buffer.from(lines.buffer, lines.byteOffset, lines.length);
      const bytes = wanted.includes(0) ? pick(all, wanted) : all;
      appendBytes(bytes);
      this.#prefill ??= new Prefill(this.#before.segments);
      // No word of an erased row may reach the cache.
      this.#prefill.add(bytes, bytes === all ? columns : erased ? toColumns(bytes) : selectRows(columns, wanted));
    }
  }

  /** The events that this import alone gave rows to. */
  async #added(segments: readonly Segment[]): Promise<Table> {
    const groups = new Groups(new Rows(segments));
    const keys = groups.rows.ints('key');
    const digests = groups.rows.ints('digest');
    const isOurs = (row: number) => this.#rows.get(keys[row * 2]!, keys[row * 2 + 1]! ^ digests[row]!) === OURS;
    return (await pricedTable(groups)).filter((event) => {
      const head = groups.heads[event]!;
      for (let row = head; row >= 0; row = groups.next[row]!) if (row < this.#before.size) return false;
      return isOurs(head);
    });
  }

  /** `subject` is what to summarise: the added events, or in a dry run all that were read. */
  async finish(): Promise<{ added: number; subject?: Table }> {
    if (this.dryRun) {
      const added = await this.#added([...this.#before.segments, ...this.#held]);
      return { added: added.size, subject: await tableFrom(this.#held) };
    }
    if (!this.#prefill) return { added: 0 };
    this.#prefill.finish();
    const [, subject] = await Promise.all([flushTrail(), loadSegments().then((all) => this.#added(all))]);
    return { added: subject.size, subject };
  }
}
