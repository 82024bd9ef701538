// Chooses the rows to erase, and signs the lists of them.

import { identity } from '../config/identity.ts';
import { writeJson } from '../config/write.ts';
import { UserError } from '../errors.ts';
import { sessionHash } from '../event/ids.ts';
import type { Envelope, Predicate } from '../evidence/envelope.ts';
import type { SigningKey } from '../evidence/keys.ts';
import { type ErasedRow, type TrailTree, tombstoneLine } from '../evidence/lines.ts';
import { matchErasures } from '../evidence/verify.ts';
import { signAs } from '../seal/sign.ts';
import { rowsOf, type Snapshot } from '../seal/snapshot.ts';
import { Role } from '../trail/fields.ts';
import { maskOf } from '../trail/masks.ts';
import { lineWalker } from '../trail/visit.ts';
import { byIndex, finishErasures, journal, MASKED } from './journal.ts';
import { erasureLists, newListPath } from './lists.ts';
import { noteErasedSessions } from './sessions.ts';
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
  /** How many lines will be erased, and how many of those are torn. */
  size: number;
  torn: number;
  /** Gives them anew each time, since there may be too many to hold. */
  rows(): Iterable<ErasedRow>;
  sessions: string[];
}

function planOf(snapshot: Snapshot, tombstoneId: (id: string, role: number) => string | false, torn: ErasedRow[]) {
  function* rows(): Generator<ErasedRow> {
    for (const [index, id, role] of rowsOf(snapshot)) {
      const erased = tombstoneId(id, role);
      if (erased) yield [index, erased, snapshot.tree.leaf(index)];
    }
    yield* torn;
  }
  let size = torn.length;
  for (const [, id, role] of rowsOf(snapshot)) if (tombstoneId(id, role)) size++;
  return { size, torn: torn.length, rows };
}

/** Every row of each chosen event, any row that was appended under an id erased earlier, and their torn lines. */
export function planErasure(snapshot: Snapshot, { before = Number.POSITIVE_INFINITY, session }: Selection): Plan {
  const { table } = snapshot;
  const times = table.numbers('ts');
  const inSession = table.where('sessionId', (id) => session === undefined || id === session);
  const chosen = maskOf(table.size, (event) => inSession[event] && times[event]! < before);
  function isChosen({ id = '', time, sessionId }: TornLine): boolean {
    const event = table.find(id);
    if (event >= 0) return chosen[event] === 1;
    return table.isErased(id) || (time < before && (session === undefined || sessionId === session));
  }
  const torn = tornLines(snapshot).flatMap((line) => (isChosen(line) ? [line.row] : []));
  const { codes, words } = table.words('sessionId');
  const touched = new Uint8Array(words.length);
  for (let event = 0; event < chosen.length; event++) touched[codes[event]!]! |= chosen[event]!;
  return {
    events: chosen.reduce((events, one) => events + one, 0),
    sessions: words.filter((word, code) => word && touched[code]),
    ...planOf(snapshot, (id) => chosen[table.find(id)] !== 0 && id, torn),
  };
}

/** Every row whose text today's masking would hide. Each gives way to a masked copy, so no event is lost. */
export function planMasking(snapshot: Snapshot): Plan {
  const events = new Set<number>();
  const isExposed = (id: string, role: number) => role & Role.exposed && events.add(snapshot.table.find(id));
  const plan = planOf(snapshot, (id, role) => Boolean(isExposed(id, role)) && MASKED, []);
  return { ...plan, events: events.size, sessions: [] };
}

function* inLists(rows: Iterable<ErasedRow>): Generator<ErasedRow[]> {
  let list: ErasedRow[] = [];
  for (const row of rows) {
    if (list.push(row) < ROWS_PER_LIST) continue;
    yield list;
    list = [];
  }
  if (list.length) yield list;
}

function checkRoom(plan: Plan): void {
  const walk = lineWalker();
  for (const list of inLists(plan.rows())) {
    const rows = byIndex(list);
    walk(rows, (line, index) => {
      if (tombstoneLine(rows.get(index)!, line.length)) return;
      throw new UserError(`Row ${index + 1} of the trail is too short to hold a tombstone, so nothing was erased.`);
    });
  }
}

type Note = Omit<NonNullable<Predicate['erasure']>, 'rows'>;

function* signedLists(all: Iterable<ErasedRow>, tree: TrailTree, key: SigningKey, note: Note): Generator<Envelope> {
  for (const rows of inLists(all)) yield signAs('erasure', key, { trail: tree.head(), erasure: { ...note, rows } });
}

/** Gives the paths of the signed lists. Nothing of the plan's sessions from before `cut` is imported afterwards. */
export function erase(plan: Plan, tree: TrailTree, key: SigningKey, note: Note, cut: number): string[] {
  checkRoom(plan);
  const { hashKey } = identity();
  noteErasedSessions(
    plan.sessions.map((session) => sessionHash(hashKey, session)),
    cut,
  );
  const lists = Array.from(signedLists(plan.rows(), tree, key, note), journal);
  finishErasures();
  return lists;
}

/** Signs for the tombstones that no list by this key covers, and gives their number. It erases nothing. */
export function adoptErasures(tree: TrailTree, key: SigningKey): number {
  const { unlisted } = matchErasures({ tree, erasureLists: erasureLists() }, [key.publicKey]);
  const reason = 'Found erased, and accepted by kya seal --force';
  function* rows(): Generator<ErasedRow> {
    for (const index of unlisted) yield [index, tree.erasedIds[index]!, tree.leaf(index)];
  }
  for (const list of signedLists(rows(), tree, key, { reason })) writeJson(newListPath(), list);
  return unlisted.length;
}
