// People's statements about what no machine can check, kept in the project's `.kya/attestations.json`.
import { projectPath } from '../config/home.ts';
import { inTurn } from '../config/lock.ts';
import { readJson } from '../config/read.ts';
import { writeJson } from '../config/write.ts';
import { UserError } from '../errors.ts';
import { asObject, asText, isObject } from '../event/json.ts';
import { sensitiveFlags } from '../event/redact.ts';
import { DAY_MS } from '../event/time.ts';
import { visible } from '../event/visible.ts';
import type { Attestation } from './result.ts';

const VALID_DAYS = 365;
const TEXT_LIMIT = 2000;

export const attestationsPath = (project: string): string => projectPath(project, 'attestations.json');

function isAttestation(value: unknown): boolean {
  const { text, attestedAt, expiresAt } = asObject(value);
  return Boolean(asText(text)) && [attestedAt, expiresAt].every((date) => Date.parse(asText(date) ?? '') > 0);
}

/** By requirement id. */
export function readAttestations(project: string): Record<string, Attestation> {
  const path = attestationsPath(project);
  const file = readJson(path) ?? {};
  if (isObject(file) && Object.values(file).every(isAttestation)) return file as Record<string, Attestation>;
  throw new UserError(`${path} must give "text", "attestedAt" and "expiresAt" for each requirement id.`);
}

export function attest(project: string, id: string, text: string, expires = Date.now() + VALID_DAYS * DAY_MS): void {
  if (!text.trim() || text.length > TEXT_LIMIT) {
    throw new UserError(`--attest needs --text with a statement of at most ${TEXT_LIMIT} characters.`);
  }
  if (sensitiveFlags(text).some((flag) => flag.startsWith('secret:'))) {
    throw new UserError('The statement holds a credential, and reports quote it in full.', 'Take the credential out.');
  }
  if (expires <= Date.now()) throw new UserError('--expires is in the past.');
  const [attestedAt, expiresAt] = [Date.now(), expires].map((time) => new Date(time).toISOString());
  const attestation = { text: visible(text.trim()), attestedAt, expiresAt };
  const path = attestationsPath(project);
  inTurn(path, () => writeJson(path, { ...readAttestations(project), [id]: attestation }));
}
