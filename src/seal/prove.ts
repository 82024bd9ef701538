// One event's rows with their inclusion proofs. Of every other row, only hashes leave.
import { UserError } from '../errors.ts';
import type { Envelope, Predicate } from '../evidence/envelope.ts';
import type { SigningKey } from '../evidence/keys.ts';
import { leafHash } from '../evidence/merkle.ts';
import { Role } from '../trail/fields.ts';
import { visitLines } from '../trail/visit.ts';
import { signAs } from './sign.ts';
import { rowsOf, type Snapshot } from './snapshot.ts';

export interface Proof extends Envelope {
  rows: { index: number; line: string; path: string[] }[];
}

export function proveEvent(id: string, snapshot: Snapshot, key: SigningKey, after?: Predicate['after']): Proof {
  const { table, tree } = snapshot;
  const event = table.find(id);
  if (event < 0) {
    throw table.isErased(id)
      ? new UserError(`Event ${id} was erased by kya prune.`)
      : new UserError(`The trail has no event ${id}.`, 'kya search QUERY --json shows the ids of events.');
  }
  const indexes: number[] = [];
  for (const [index, rowId, role] of rowsOf(snapshot)) {
    if (table.find(rowId) !== event) continue;
    if (role & Role.exposed) {
      throw new UserError(
        `A row of event ${id} holds an unmasked secret, which a proof would show.`,
        'Run kya prune --secrets first.',
      );
    }
    indexes.push(index);
  }

  const rows: Proof['rows'] = [];
  visitLines(new Set(indexes), (bytes, index) => {
    const line = bytes.toString();
    if (leafHash(Buffer.from(line)) === tree.leaf(index)) rows.push({ index, line, path: tree.inclusionPath(index) });
  });
  if (rows.length < indexes.length) throw new UserError(`A row of event ${id} changed while it was read.`);
  return { ...signAs('proof', key, { trail: tree.head(), after, event: { id: table.id(event), indexes } }), rows };
}
