// The verifier. It touches no file itself: the caller hands it everything that it judges.
import { hash, type KeyObject } from 'node:crypto';
import { asList, asObject } from '../event/json.ts';
import { fingerprintOf, type Opened, openEnvelope, type Predicate, type Statement } from './envelope.ts';
import type { TrailTree } from './lines.ts';
import { leafHash, type TreeHead, verifyConsistency, verifyInclusion } from './merkle.ts';
import type { Problem } from './problem.ts';

export interface Trail {
  tree: TrailTree;
  /** The signed erasure lists that are kept with the trail. */
  erasureLists: Iterable<unknown>;
}

export interface Inputs {
  /** The keys that the reader trusts. */
  pinned: readonly KeyObject[];
  /** A file beside the bundle, or `undefined` if there is none. */
  readCovered(name: string): Uint8Array | undefined;
  trail?: Trail;
  /** An earlier signed file that this one must extend. */
  earlier?: unknown;
}

export interface Erasure extends Pick<Predicate, 'signedAt'> {
  rows: number;
  before?: string;
  reason?: string;
}

export interface Verification {
  ok: boolean;
  problems: Problem[];
  kind?: string;
  key?: { fingerprint: string; pinned: boolean };
  signedAt?: string;
  files?: { name: string; state: 'matches' | 'changed' | 'missing' }[];
  trail?: TreeHead & { checked: boolean; appended?: number; erasures?: Erasure[] };
  results?: Predicate['results'];
  event?: { id: string; lines: string[] };
}

/** At least one, since with none an envelope opens under whatever key it carries. */
type Keys = readonly [KeyObject, ...KeyObject[]];

const RESAVED = ' It has CRLF line ends or a byte-order mark, which kya never writes: get a byte-for-byte copy.';

function verifyFiles({ subject, predicate }: Statement, { readCovered }: Inputs, problems: Problem[]) {
  const files = subject.flatMap(({ name, digest }): NonNullable<Verification['files']> => {
    if (digest.sha256 === undefined) return [];
    const bytes = /[\\/]|^\.*$/.test(name) ? undefined : readCovered(name);
    return [{ name, state: !bytes ? 'missing' : hash('sha256', bytes) === digest.sha256 ? 'matches' : 'changed' }];
  });
  // A bundle that carries its results may travel without its reports, but not with only some of them.
  if (predicate.results && files.every(({ state }) => state === 'missing')) return files;
  for (const { name, state } of files) {
    if (state === 'changed') {
      const resaved = /^\uFEFF|\r\n$/.test(Buffer.from(readCovered(name) ?? []).toString());
      problems.push({ code: 'file-changed', message: `${name} is not the signed file.${resaved ? RESAVED : ''}` });
    }
    if (state === 'missing') problems.push({ code: 'file-missing', message: `${name} is not beside the bundle.` });
  }
  return files;
}

function verifyEvent({ event, trail }: Predicate, file: unknown, problems: Problem[]) {
  if (!event) return undefined;
  const rows = asList(asObject(file).rows).map(asObject);
  const lines = rows.map((row) => String(row.line));
  const included = rows.every((row, i) => {
    const leaf = leafHash(Buffer.from(lines[i]!));
    return (
      row.index === event.indexes[i] && verifyInclusion(leaf, Number(row.index), trail, asList(row.path).map(String))
    );
  });
  if (included && rows.length === event.indexes.length) return { id: event.id, lines };
  problems.push({ code: 'bad-proof', message: "The event's rows are not the ones in the signed trail." });
  return undefined;
}

function verifyAfter({ trail, after }: Predicate, earlier: Opened | Problem, problems: Problem[]): void {
  const fail = (message: string) => void problems.push({ code: 'not-after', message });
  if ('code' in earlier) fail(`The earlier file does not verify. ${earlier.message}`);
  else {
    const head = earlier.statement.predicate.trail;
    const path = after?.trail.size === head.size ? after.path : [];
    if (head.size > 0 && !verifyConsistency(head, trail, path)) {
      fail("Nothing shows that this trail extends the earlier file's. Its signer must pass that file as --after.");
    }
  }
}

/**
 * Each tombstone must be in a list that one of `keys` signed, at the same place and with the same id and leaf. And each
 * row that such a list names must be gone. Gives the indexes of those that are not so.
 */
export function matchErasures({ tree, erasureLists }: Trail, keys: Keys) {
  const listed = new Uint8Array(tree.size);
  const erasures: Erasure[] = [];
  const undone = new Set<number>();
  for (const list of erasureLists) {
    const opened = openEnvelope(list, keys);
    if ('code' in opened || !opened.statement.predicate.erasure) continue;
    const { signedAt, erasure } = opened.statement.predicate;
    let rows = 0;
    for (const [index, id, leaf] of erasure.rows) {
      if (index >= tree.size || listed[index] || tree.leaf(index) !== leaf) continue;
      if (tree.erasedIds[index] === undefined) undone.add(index);
      else if (tree.erasedIds[index] === id) [rows, listed[index]] = [rows + 1, 1];
    }
    if (rows) erasures.push({ signedAt, ...erasure, rows });
  }
  const unlisted: number[] = [];
  tree.erasedIds.forEach((_, index) => void (listed[index] || unlisted.push(index)));
  return { erasures, unlisted, undone: [...undone] };
}

export function verifyTrail(head: TreeHead, trail: Trail, keys: Keys, problems: Problem[]) {
  const { tree } = trail;
  if (tree.size < head.size) {
    const remain = tree.size ? `${tree.size} remain` : 'the trail here is empty or absent';
    problems.push({ code: 'trail-cut', message: `Rows are missing: ${head.size} were signed and ${remain}.` });
  } else if (!tree.startsWith(head)) {
    const message = `The trail's first ${head.size} rows are not the signed ones: one was edited, removed, inserted or moved.`;
    problems.push({ code: 'trail-changed', message: message + (tree.resaved ? RESAVED : '') });
  }
  const { erasures, unlisted, undone } = matchErasures(trail, keys);
  if (undone.length) {
    const message = `Row ${undone[0]! + 1} was erased and is back, as after a restore (such rows: ${undone.length}). kya prune --again erases them.`;
    problems.push({ code: 'erasure-undone', message });
  }
  if (unlisted.length) {
    const message = `No erasure list by a trusted key covers row ${unlisted[0]! + 1} (unlisted tombstones: ${unlisted.length}).`;
    problems.push({ code: 'unlisted-erasure', message });
  }
  return { appended: Math.max(tree.size - head.size, 0), erasures };
}

export function verifySigned(file: unknown, inputs: Inputs): Verification {
  const { pinned, trail, earlier } = inputs;
  const opened = openEnvelope(file, pinned);
  if ('code' in opened) return { ok: false, problems: [opened] };
  const { statement, signer } = opened;
  const { predicate } = statement;
  const trusted: Keys = [signer, ...pinned];
  const problems: Problem[] = [];

  const files = verifyFiles(statement, inputs, problems);
  const event = verifyEvent(predicate, file, problems);
  if (earlier !== undefined) verifyAfter(predicate, openEnvelope(earlier, trusted), problems);
  const today = trail && verifyTrail(predicate.trail, trail, trusted, problems);
  return {
    ok: problems.length === 0,
    problems,
    kind: statement.predicateType.split(':')[2],
    key: { fingerprint: fingerprintOf(signer), pinned: pinned.length > 0 },
    signedAt: predicate.signedAt,
    files,
    trail: { ...predicate.trail, checked: Boolean(trail), ...today },
    results: predicate.results,
    event,
  };
}
