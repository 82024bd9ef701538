// This home's latest checkpoint. Each new one must extend it, so that kya never signs two histories unawares.
import { kyaPath } from '../config/home.ts';
import { readJson } from '../config/read.ts';
import { writeJson } from '../config/write.ts';
import { UserError } from '../errors.ts';
import { asList, asObject } from '../event/json.ts';
import { type Envelope, fingerprintOf, type Opened, openEnvelope, type Predicate } from '../evidence/envelope.ts';
import type { SigningKey } from '../evidence/keys.ts';
import type { TrailTree } from '../evidence/lines.ts';
import type { Problem } from '../evidence/problem.ts';
import { verifyTrail } from '../evidence/verify.ts';
import { erasureLists } from '../prune/lists.ts';
import { signAs } from './sign.ts';

/** The latest checkpoint, and what was wrong when the trail was last hashed and held against it. */
export interface Seal {
  signedAt?: string;
  /** The fingerprint of its key. Whoever can write this home can sign a checkpoint with a key of their own. */
  signer?: string;
  rows: number;
  problems: Problem[];
}

export const checkpointPath = (): string => kyaPath('checkpoint.json');
const breakPath = () => kyaPath('checkpoint-problems.json');

/** Read it before the trail, or another process's newer checkpoint would make the trail look cut. */
export function latestCheckpoint(): Opened | Problem | undefined {
  const file = readJson(checkpointPath());
  return file === undefined ? undefined : openEnvelope(file, []);
}

function sealOf(opened: Opened | Problem, problems: Problem[]): Seal {
  if ('code' in opened) return { rows: 0, problems: [opened] };
  const { signedAt, trail } = opened.statement.predicate;
  return { signedAt, signer: fingerprintOf(opened.signer), rows: trail.size, problems };
}

/** As of the last `checkSeal`, for pages that cannot wait for the trail to be hashed. */
export function lastSeal(): Seal | undefined {
  const opened = latestCheckpoint();
  return opened && sealOf(opened, asList(asObject(readJson(breakPath())).problems) as Problem[]);
}

function noteProblems(problems: Problem[]): void {
  if (JSON.stringify(problems) !== JSON.stringify(lastSeal()?.problems)) writeJson(breakPath(), { problems });
}

/** Holds the trail against a checkpoint, whose key must have signed each erasure, and notes the verdict for `lastSeal`. */
export function checkSeal(opened: Opened | Problem, tree: TrailTree): Seal {
  const problems: Problem[] = [];
  if (!('code' in opened)) {
    verifyTrail(opened.statement.predicate.trail, { tree, erasureLists: erasureLists() }, [opened.signer], problems);
    noteProblems(problems);
  }
  return sealOf(opened, problems);
}

/** Signs the tree's head and keeps it as the latest checkpoint. */
export function seal(tree: TrailTree, key: SigningKey, after?: Predicate['after']): Envelope {
  const checkpoint = signAs('checkpoint', key, { trail: tree.head(), after });
  writeJson(checkpointPath(), checkpoint);
  checkSeal(openEnvelope(checkpoint, []), tree);
  return checkpoint;
}

/** The consistency proof from the trail that an earlier signed file covers. */
export function linkAfter(path: string | undefined, tree: TrailTree): Predicate['after'] {
  if (path === undefined) return undefined;
  const file = readJson(path);
  if (file === undefined) throw new UserError(`--after ${path} does not exist.`);
  const opened = openEnvelope(file, []);
  if ('code' in opened) throw new UserError(`--after ${path} does not verify. ${opened.message}`);
  const { trail } = opened.statement.predicate;
  if (!tree.startsWith(trail)) {
    throw new UserError(`The trail does not extend the one in ${path}.`, `kya verify ${path} --trail says why.`);
  }
  return { trail, path: trail.size ? tree.consistencyPath(trail.size) : [] };
}
