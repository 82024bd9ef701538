// Chooses the rows to erase, and signs the lists of them.
import { writeJson } from '../config/write.ts';
import { UserError } from '../errors.ts';
import type { Envelope, Predicate } from '../evidence/envelope.ts';
import type { SigningKey } from '../evidence/keys.ts';
import { type ErasedRow, type TrailTree, tombstoneLine } from '../evidence/lines.ts';
import { matchErasures } from '../evidence/verify.ts';
import { signAs } from '../seal/sign.ts';
import { rowsOf, type Snapshot } from '../seal/snapshot.ts';
import { visitLines } from '../seal/visit.ts';
import { maskOf } from '../trail/masks.ts';
import { finishErasures, journal } from './journal.ts';
import { erasureLists, newListPath } from './lists.ts';
import { type TornLine, tornLines } from './torn.ts';

/** Keeps each list to about 5 MB. */
const ROWS_PER_LIST = 50_000;

/** With both, an event must meet both. */
export interface Selection {
  /** Epoch milliseconds. */
  before?: number;
  session?: string;
}

export interface Plan {
  events: number;
  rows: ErasedRow[];
  /** How many of `rows` are torn lines. */
  torn: number;
}

/** Every row of each chosen event, any row that was appended under an id erased earlier, and their torn lines. */
export function planErasure(snapshot: Snapshot, { before = Number.POSITIVE_INFINITY, session }: Selection): Plan {
  const { table, tree } = snapshot;
  const times = table.numbers('ts');
  const inSession = table.where('sessionId', (id) => session === undefined || id === session);
  const chosen = maskOf(table.size, (event) => inSession[event] && times[event]! < before);
  const rows: ErasedRow[] = [];
  for (const [index, id] of rowsOf(snapshot)) {
    const event = table.find(id);
    if (event < 0 || chosen[event]) rows.push([index, id, tree.leaf(index)]);
  }
  function isChosen({ id = '', time, sessionId }: TornLine): boolean {
    const event = table.find(id);
    if (event >= 0) return chosen[event] === 1;
    return table.isErased(id) || (time < before && (session === undefined || sessionId === session));
  }
  const torn = tornLines(snapshot).filter(isChosen);
  return {
    events: chosen.reduce((events, one) => events + one, 0),
    rows: rows.concat(torn.map(({ row }) => row)),
    torn: torn.length,
  };
}

function checkRoom(rows: readonly ErasedRow[]): void {
  const byIndex = new Map(rows.map((row) => [row[0], row]));
  visitLines(byIndex, (line, index) => {
    if (tombstoneLine(byIndex.get(index)!, line.length)) return;
    throw new UserError(`Row ${index + 1} of the trail is too short to hold a tombstone, so nothing was erased.`);
  });
}

type Note = Omit<NonNullable<Predicate['erasure']>, 'rows'>;

function* signedLists(rows: ErasedRow[], tree: TrailTree, key: SigningKey, note: Note): Generator<Envelope> {
  for (let start = 0; start < rows.length; start += ROWS_PER_LIST) {
    const erasure = { ...note, rows: rows.slice(start, start + ROWS_PER_LIST) };
    yield signAs('erasure', key, { trail: tree.head(), erasure });
  }
}

/** Gives the paths of the signed lists. */
export function erase(rows: ErasedRow[], tree: TrailTree, key: SigningKey, note: Note): string[] {
  checkRoom(rows);
  const lists = Array.from(signedLists(rows, tree, key, note), journal);
  finishErasures();
  return lists;
}

/** Signs for the tombstones that no list by this key covers, and gives their number. It erases nothing. */
export function adoptErasures(tree: TrailTree, key: SigningKey): number {
  const { unlisted } = matchErasures({ tree, erasureLists: erasureLists() }, [key.publicKey]);
  const reason = 'Found erased, and accepted by kya seal --force';
  for (const list of signedLists(unlisted, tree, key, { reason })) writeJson(newListPath(), list);
  return unlisted.length;
}
