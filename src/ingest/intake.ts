// Lets into the trail only the rows that it does not have yet.

import type { Event } from '../event/event.ts';
import { appendBytes, appendEvents, flushTrail } from '../trail/append.ts';
import { loadSegments } from '../trail/cache.ts';
import { type Columns, selectRows, toColumns } from '../trail/columns.ts';
import { Role } from '../trail/fields.ts';
import { Groups, linkRows } from '../trail/groups.ts';
import { KeyIndex } from '../trail/key-index.ts';
import { pricedTable, tableFrom } from '../trail/open.ts';
import { Prefill } from '../trail/prefill.ts';
import { eachLine } from '../trail/read.ts';
import { Rows } from '../trail/rows.ts';
import { Segment } from '../trail/segment.ts';
import type { Table } from '../trail/table.ts';
import { visitLines } from '../trail/visit.ts';
import type { Batch } from './batches.ts';
import { Erasures, Fate } from './erased.ts';

const OVERTAKEN = Role.replaced | Role.misjudged;

function pick(lines: Buffer, wanted: Uint8Array): Buffer {
  const parts: Buffer[] = [lines.subarray(0, 1)];
  let row = 0;
  eachLine(lines, (start, end) => wanted[row++] && parts.push(lines.subarray(start, end + 1)));
  return Buffer.concat(parts);
}

/** A row's content, or that together with when it was read, as the second half of a key. */
const contentOf = (low: number, digest: number, readAt = Number.NaN) => low ^ digest ^ ((readAt % 2 ** 32) | 0);

export class Intake {
  /** Later than any reading in the trail, even if the clock has been set back. */
  readonly readAt: number;
  readonly #before: Rows;
  readonly #erasures: Erasures;
  /** Lines that wait for the end of the import, when it is known whether they were erased. */
  readonly #undecided: Buffer[] = [];
  /** Rows that stand, by id and content: a record that has grown or changed is a new row of an old event. */
  readonly #rows: KeyIndex;
  /** Every row that says when it was read, by id, content and that time. Rows of another home keep theirs. */
  readonly #readings = new KeyIndex();
  /** 1 for each row of the trail that this import read again, as it was. */
  readonly #confirmed: Uint8Array;
  /** What a dry run has read, duplicates included. */
  readonly #held: Segment[] = [];
  #prefill?: Prefill;

  /** `trail` is what was there before. */
  constructor(
    trail: readonly Segment[],
    readonly dryRun: boolean,
    hashKey: string,
  ) {
    const before = new Rows(trail);
    linkRows(before);
    const { role, size } = before;
    const [keys, digests, times] = [before.ints('key'), before.ints('digest'), before.numbers('readAt')];
    this.#before = before;
    this.#erasures = new Erasures(before, hashKey);
    this.#rows = new KeyIndex(size);
    this.#confirmed = new Uint8Array(size);
    this.readAt = times.reduce((latest, time) => (time >= latest ? time + 1 : latest), Date.now());
    for (let row = 0; row < size; row++) {
      const [high, low] = [keys[row * 2]!, keys[row * 2 + 1]!];
      if (!(role[row]! & OVERTAKEN)) this.#rows.add(high, contentOf(low, digests[row]!), row);
      if (role[row]! & OVERTAKEN || times[row]! >= 0)
        this.#readings.add(high, contentOf(low, digests[row]!, times[row]), 0);
    }
  }

  #isNew({ key, digest, readAt, asOf }: Columns, row: number): boolean {
    const [high, low, time] = [key[row * 2]!, key[row * 2 + 1]!, readAt?.[row]];
    const isFresh = time === this.readAt;
    if (!isFresh && this.#readings.add(high, contentOf(low, digest[row]!, time), 0) >= 0) return false;
    const twin = this.#rows.add(high, contentOf(low, digest[row]!), this.#before.size);
    if (isFresh && twin >= 0 && twin < this.#before.size) this.#confirmed[twin] = 1;
    // Another home's trail may hold a reading, one that replaces it, and the first once more.
    return twin < 0 || (!isFresh && asOf !== undefined && asOf[row]! >= 0);
  }

  take({ lines, columns }: Pick<Batch, 'lines' | 'columns'>, last = false): void {
    const all = Buffer.from(lines.buffer, lines.byteOffset, lines.length);
    const fates = this.#erasures.fates(columns, last);
    const wanted = fates.map((fate, row) => +(fate === Fate.kept && this.#isNew(columns, row)));
    if (fates.includes(Fate.undecided))
      this.#undecided.push(
        pick(
          all,
          fates.map((fate) => +(fate === Fate.undecided)),
        ),
      );
    if (this.dryRun) this.#held.push(Segment.of(columns));
    else if (wanted.includes(1)) {
      const bytes = wanted.includes(0) ? pick(all, wanted) : all;
      appendBytes(bytes);
      this.#prefill ??= new Prefill(this.#before.segments);
      // No word of an erased row may reach the cache.
      this.#prefill.add(
        bytes,
        bytes === all ? columns : fates.some(Boolean) ? toColumns(bytes) : selectRows(columns, wanted),
      );
    }
  }

  /**
   * A record may be read as several rows. If only some have changed, the new reading would replace the others too, so
   * those are appended again as part of it. Gives whether there were any.
   */
  #renewConfirmed({ role }: Rows): boolean {
    const lost = { has: (row: number) => this.#confirmed[row] === 1 && (role[row]! & OVERTAKEN) !== 0 };
    if (!this.#confirmed.some((_, row) => lost.has(row))) return false;
    const renewed: Event[] = [];
    visitLines(lost, (line) => renewed.push({ ...JSON.parse(line.toString()), readAt: this.readAt }));
    appendEvents(renewed);
    return true;
  }

  /** The events that this import alone gave rows to, and the number of others that it gave rows to. */
  async #changes(groups: Groups): Promise<{ added: Table; updated: number }> {
    const { size } = this.#before;
    const [keys, digests] = [groups.rows.ints('key'), groups.rows.ints('digest')];
    const [isOld, isOurs] = [new Uint8Array(groups.heads.length), new Uint8Array(groups.heads.length)];
    for (let row = 0; row < groups.rows.size; row++) {
      const [high, low] = [keys[row * 2]!, keys[row * 2 + 1]!];
      const event = groups.eventOf(high, low);
      if (row < size) isOld[event] = 1;
      else if (this.#rows.get(high, contentOf(low, digests[row]!)) === size) isOurs[event] = 1;
    }
    const added = (await pricedTable(groups)).filter((event) => isOurs[event] && !isOld[event]);
    return { added, updated: isOurs.reduce((sum, ours) => sum + ours, 0) - added.size };
  }

  /** `subject` is what to summarise: the added events, or in a dry run all that were read. */
  async finish(): Promise<{ added: number; updated: number; subject?: Table }> {
    for (const lines of this.#undecided.splice(0)) this.take({ lines, columns: toColumns(lines) }, true);
    if (this.dryRun) {
      const { added, updated } = await this.#changes(new Groups(new Rows([...this.#before.segments, ...this.#held])));
      return { added: added.size, updated, subject: await tableFrom(this.#held) };
    }
    if (!this.#prefill) return { added: 0, updated: 0 };
    this.#prefill.finish();
    const regroup = async () => new Groups(new Rows(await loadSegments()));
    const groups = await regroup();
    const settled = this.#renewConfirmed(groups.rows) ? await regroup() : groups;
    const [, { added, updated }] = await Promise.all([flushTrail(), this.#changes(settled)]);
    return { added: added.size, updated, subject: added };
  }
}
