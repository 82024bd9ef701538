// Finds credentials by each thing that can give one away. Masking errs towards hiding, and flags towards silence.
import { findNamed } from './secrets/named.ts';
import { isSure, type Meaning } from './secrets/names.ts';
import { findPlaced } from './secrets/programs.ts';
import { findRandom } from './secrets/random.ts';
import { findShapes } from './secrets/shapes.ts';
import { SCHEME } from './secrets/site.ts';
import { type Secret, skip, textBefore } from './secrets/span.ts';
import { findUserInfo } from './secrets/urls.ts';
import { isReference } from './secrets/values.ts';

type Finder = (text: string, found: Secret[]) => void;

/** The finders that can be sure. Of two that find one value, the earlier names it. */
const SURE: Finder[] = [findShapes, findUserInfo];
const ALL: Finder[] = [...SURE, findNamed, findPlaced, findRandom];

/** In order, with those that overlap joined into one. */
function find(finders: Finder[], text: string, keep?: (secret: Secret) => boolean): Secret[] {
  const found: Secret[] = [];
  for (const finder of finders) finder(text, found);
  if (found.length === 0) return found;
  const ranked = (keep ? found.filter(keep) : found).map((secret, rank) => ({ ...secret, rank }));
  const joined: typeof ranked = [];
  for (const secret of ranked.sort((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (!last || secret.start >= last.end) joined.push(secret);
    else
      Object.assign(last, secret.rank < last.rank && secret, {
        start: last.start,
        end: Math.max(last.end, secret.end),
      });
  }
  return joined;
}

/** Everything that may be a secret. */
export const secretsIn = (text: string): readonly Secret[] => find(ALL, text);

/** Masks a value that is known to be whole, such as a tool's argument, if its name makes any value a secret. */
export function maskWhole(value: string, meaning: Meaning): string | undefined {
  if (!isSure(meaning)) return;
  const scheme = meaning === 'credential' ? value.slice(0, skip(SCHEME, value, 0)) : '';
  const text = value.slice(scheme.length);
  // A reference ends where it closes: `<Summer>2024` is none.
  if (text.length < 3 || (isReference({ text, quote: "'" }) && !/[>}\]][^\s>}\]]*\d/.test(text.slice(0, 256)))) return;
  const kind = find(SURE, text)[0]?.kind ?? (scheme ? 'authorization' : meaning);
  return `${scheme}[secret:${kind}]`;
}

/** Values that were typed to fill a place: runs of the alphabet or of one character, and words that say so. */
const MADE_UP = /abcdefgh|(\w)\1{11}|fake|dummy|sample|changeme/i;

/** The kinds of secret that a text holds beyond reasonable doubt. */
export const sureKindsIn = (text: string): string[] =>
  find(SURE, text)
    .filter(({ real, start, end, kind }) => real && (kind === 'private-key' || !MADE_UP.test(text.slice(start, end))))
    .map(({ kind }) => kind);

/** What comes before a value that no id would hold. */
const ASSIGNED =
  /(?:passw(?:or)?d|passphrase|[_-]pwd|[_-]pass|secret|token|(?:api|access|secret|private|account)[_-]?key|credentials?|cookie)["']? {0,3}[:=] {0,3}["']?$|--(?:password|token|secret|api-key) +$/i;

const AFTER_SCHEME = /(?:\bbearer|authorization: (?:basic|token)) +$/i;
const TOKEN = /^(?=[\w.~+/=-]{0,40}\d|[\w.~+/=-]{20})[\w.~+/=-]{8}/;

function isPlainlySecret(text: string, { inNames, start, end }: Secret): boolean {
  const before = textBefore(text, start, 80);
  return inNames || ASSIGNED.test(before) || (AFTER_SCHEME.test(before) && TOKEN.test(text.slice(start, end)));
}

/** The secrets in a name or an id. Ids are random by design and tie rows together, so only the plainest are taken. */
export function secretsInName(text: string): Secret[] {
  const mayAssign = text.includes(':') || text.includes('=') || text.includes(' ');
  return find(mayAssign ? [...SURE, findNamed] : SURE, text, (secret) => isPlainlySecret(text, secret));
}
