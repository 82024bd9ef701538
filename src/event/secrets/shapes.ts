// Credentials that show what they are: the issuers' shapes in catalog/secrets.json, JSON Web Tokens, private keys,
// and long keys under the plainest names. One pass finds them all, which is quick enough for the whole of a long output.
import catalog from '../../../catalog/secrets.json?text';
import { type Cues, cueFinder } from '../cues.ts';
import { hasBothCases, isPlaceholder, isWords, looksRandom, oddLength, oddness } from './random.ts';
import { matchAt, type Secret, skip, startsWord, textBefore } from './span.ts';

/** A pattern is compiled when it first runs, which is when a prefix that uses it is seen. */
const ALPHABETS: Record<string, RegExp> = {
  digits: /\d*/y,
  hex: /[\da-fA-F]*/y,
  upper: /[A-Z\d]*/y,
  numbered: /(?:\d[A-Za-z\d-]*)?/y,
  alnum: /[A-Za-z\d]*/y,
  word: /\w*/y,
  base64url: /[\w-]*/y,
  dotted: /[\w~-]*(?:\.[\w~-]+){0,8}/y,
  base64: /[A-Za-z\d+/]*={0,2}/y,
  base64any: /[\w+/=-]*/y,
  path: /[\w/@-]*/y,
  printable: /[\w+/=%$:.~-]*/y,
};

/** catalog/secrets.schema.json describes the fields. */
interface Shape {
  kind: string;
  prefixes: string[];
  alphabet: string;
  min: number;
  max?: number;
  lead?: number;
  mixedCase?: boolean;
  keepPrefix?: boolean;
  quiet?: boolean;
  inNames?: boolean;
}

/** A body is judged by this much of its start, so that a text of nothing but prefixes takes linear time. */
const JUDGED = 128;
/** Issuers change their lengths, so a random body of this length is masked after any prefix that is distinct enough. */
const ANY_BODY = 16;

/** Where the token starts whose fixed text is at `at`. */
function startOf({ lead, quiet, keepPrefix }: Shape, text: string, at: number): number | undefined {
  if (keepPrefix) return at;
  if (!lead) return startsWord(text, at) && !(quiet && /[_/.-]/.test(text.charAt(at - 1))) ? at : undefined;
  const { length } = /[\w~.-]*$/.exec(textBefore(text, at, 48))![0];
  return length >= lead && (lead < 20 || looksRandom(text.slice(at - lead, at))) ? at - length : undefined;
}

/** Any prefix turns up by chance in enough base64. */
function isInBlob(text: string, start: number): boolean {
  const before = textBefore(text, start, 32);
  return /^[\w+/-]{32}$/.test(before) && hasBothCases(before) && oddness(before) >= 0.5;
}

function tokenAt(shape: Shape, prefix: string, text: string, at: number): Secret | undefined {
  const start = startOf(shape, text, at);
  if (start === undefined) return;
  const { kind, min, max = JUDGED, quiet, keepPrefix } = shape;
  const alphabet = ALPHABETS[shape.alphabet]!;
  const from = at + prefix.length;
  const ahead = text.slice(from, from + JUDGED);
  const body = matchAt(alphabet, ahead, 0)![0];
  const fits =
    body.length >= min &&
    body.length <= max &&
    !(max < JUDGED && /[A-Za-z\d]/.test(ahead.charAt(body.length)) && shape.alphabet !== 'upper') &&
    (!shape.mixedCase || hasBothCases(body)) &&
    (keepPrefix || !isWords(body));
  if (!fits) {
    if (quiet || shape.lead || prefix.length < 4 || !/[_.:/-]$/.test(prefix)) return;
    const loose = matchAt(ALPHABETS.base64url!, ahead, 0)![0];
    if (loose.length < ANY_BODY || !looksRandom(loose) || /[_.-]/.test(keepPrefix ? '' : text.charAt(at - 1))) return;
  }
  const end = Math.max(skip(alphabet, text, from), skip(fits ? ALPHABETS.alnum! : ALPHABETS.base64url!, text, from));
  const real = fits && !quiet && !isPlaceholder(body) && !isInBlob(text, start);
  const inNames = fits && shape.inNames && /[A-Z\d]/.test(body);
  return { start: keepPrefix ? from : start, end, kind, real, inNames };
}

const JWT = /eyJ[\w-]{8,2000}\.(?:eyJ[\w-]{8,}\.[\w-]*|[\w-]*(?:\.[\w-]{8,}){3})/y;

function jwtAt(text: string, start: number): Secret | undefined {
  const token =
    startsWord(text, start) && text[start - 1] !== '-' && text[start - 1] !== '_' && matchAt(JWT, text, start)?.[0];
  if (!token) return;
  return {
    start,
    end: start + token.length,
    kind: 'jwt',
    real: !isPlaceholder(token),
    inNames: token.includes('.eyJ'),
  };
}

const PRIVATE_KEY =
  /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z0-9 ]{0,40}-----|$)|---- BEGIN SSH2 [A-Z ]{0,20}PRIVATE KEY ----[\s\S]*?(?:---- END [A-Z0-9 ]{0,40}----|$)|PuTTY-User-Key-File-\d:[\s\S]*?(?:Private-MAC: \w+|$)/y;
/** Code that parses keys names the header with no body after it. A file reader may put a line number between. */
const KEY_BODY = /^-----[^-]*-----(?:[\s\d,"'+|→]|\\[rnt]){0,200}[\w/+][\w/+:-]{7}/;

function privateKeyAt(text: string, start: number): Secret | undefined {
  const key = matchAt(PRIVATE_KEY, text, start)?.[0];
  if (!key) return;
  return { start, end: start + key.length, kind: 'private-key', real: KEY_BODY.test(key), inNames: true };
}

/** Names that say "credential" whatever the value. A bare `token` or `key` is as often a cursor or an id. */
const SURE_NAME =
  /(?:(?:api|access|secret|account)[_-]?key|(?:access|auth|api|refresh|bot)[_-]?token|secret|password|\bbearer)$/i;
const SURE_NAME_ENDS = 'key Key KEY oken OKEN ecret ECRET assword ASSWORD earer EARER';
const LONG_VALUE = /(?:\\?["']?[ \t]{0,3}[:=][ \t]{0,3}\\?["']?|(?<=[rR]) )([\w+/-]{20,})/y;

/** A key of no known issuer is as sure as one with a prefix if it is long, random and plainly named. */
function namedKeyAt(text: string, at: number, word: string): Secret | undefined {
  const named = at + word.length;
  const [whole, value] = matchAt(LONG_VALUE, text, named) ?? [];
  if (!whole || !value || !SURE_NAME.test(textBefore(text, named, 16)) || !looksRandom(value)) return;
  const end = named + whole.length;
  return { start: end - value.length, end, kind: 'credential', real: !isPlaceholder(value) };
}

type Reader = (text: string, at: number, word: string) => Secret | undefined;

const readShapes = (): Shape[] => JSON.parse(catalog).shapes;

/** Every kind of secret that can raise a flag. */
export const flaggedKinds = (): string[] => [
  ...new Set(readShapes().map(({ kind }) => kind)),
  'jwt',
  'private-key',
  'credential',
  'url-password',
];

const findCues = cueFinder<Shape | Reader>(() => [
  ...readShapes().map((shape): Cues<Shape> => [shape.prefixes, shape]),
  [['eyJ'], jwtAt],
  [['-----BEGIN ', '---- BEGIN SSH2 ', 'PuTTY-User-Key-File-'], privateKeyAt],
  [SURE_NAME_ENDS.split(' '), namedKeyAt],
]);

const UUID = /^[\da-f-]{36}$/;

/** Whether a short text is too much like words to hold a token. A hook that sees only such text never reads the catalog. */
function isPlain(text: string): boolean {
  if (text.length > 256 || text.includes('BEGIN ') || text.includes('://')) return false;
  if (text.length < 16 || (text.length === 36 && text[8] === '-' && UUID.test(text))) return true;
  return oddLength(text) < 10;
}

/** Of two shapes that match at one place, the one that the catalog lists first wins. Keys of no known issuer come last. */
export function findShapes(text: string, found: Secret[]): void {
  if (isPlain(text)) return;
  const named: Secret[] = [];
  findCues(text, (meaning, word, at) => {
    const secret = typeof meaning === 'function' ? meaning(text, at, word) : tokenAt(meaning, word, text, at);
    if (secret) (meaning === namedKeyAt ? named : found).push(secret);
    return meaning === namedKeyAt ? undefined : secret?.end;
  });
  for (const secret of named) found.push(secret);
}
