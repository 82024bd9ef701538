// Keeps what was erased from coming back with an import.
import { sessionHash } from '../event/ids.ts';
import { remembered } from '../event/remembered.ts';
import { erasedSessions } from '../prune/sessions.ts';
import type { Columns } from '../trail/columns.ts';
import { Role } from '../trail/fields.ts';
import { KeyIndex } from '../trail/key-index.ts';
import type { Rows } from '../trail/rows.ts';
import { wordIn } from '../trail/words.ts';

export const Fate = { kept: 0, erased: 1, undecided: 2 } as const;

/**
 * A prune takes a session from its start up to some time. So a row is erased if its id is, or if it is older than the
 * cut that a prune noted for its session, or than an erased event of its session that this import meets.
 */
export class Erasures {
  readonly #ids = new KeyIndex();
  readonly #any: boolean;
  readonly #notedCut: (session: string) => number;
  readonly #metCuts = new Map<string, number>();

  constructor(trail: Rows, hashKey: string) {
    const { role } = trail;
    const noted = erasedSessions();
    this.#any = noted.size > 0 || role.includes(Role.erased);
    this.#notedCut = remembered((session) => noted.get(sessionHash(hashKey, session)) ?? 0);
    const keys = this.#any ? trail.ints('key') : [];
    for (let row = role.indexOf(Role.erased); row >= 0; row = role.indexOf(Role.erased, row + 1)) {
      this.#ids.add(keys[row * 2]!, keys[row * 2 + 1]!, 0);
    }
  }

  /** The fate of each row. Until the import's `last` call, a later row may still show that an earlier one was erased. */
  fates({ key, role, ts, sessionId }: Columns, last: boolean): Uint8Array {
    const fates = new Uint8Array(role.length);
    if (!this.#any) return fates;
    const sessionOf = (row: number) => (sessionId ? wordIn(sessionId, sessionId.codes[row]!) : '');
    for (let row = 0; row < fates.length; row++) {
      if (this.#ids.get(key[row * 2]!, key[row * 2 + 1]!) < 0) continue;
      fates[row] = Fate.erased;
      const cut = Math.max(ts![row]!, this.#metCuts.get(sessionOf(row)) ?? 0);
      if (sessionOf(row)) this.#metCuts.set(sessionOf(row), cut);
    }
    for (let row = 0; row < fates.length; row++) {
      const session = sessionOf(row);
      if (fates[row] || !session) continue;
      const met = this.#metCuts.get(session);
      if (ts![row]! < Math.max(this.#notedCut(session), met ?? 0)) fates[row] = Fate.erased;
      else if (met !== undefined && !last) fates[row] = Fate.undecided;
    }
    return fates;
  }
}
