// Tells generated text from words, and finds long random values that nothing names.
import { remembered } from '../remembered.ts';
import { wordsOf } from './names.ts';
import { isAlnum, lineBefore, matchAt, type Secret, type Span, skip, textBefore } from './span.ts';

/** For each letter from a to z, the letters that commonly follow it in English and in code. */
const FOLLOWERS = (
  'bcdfgiklmnprstuvwxy aeijlorsuy acehiklortuy adeilorsu abcdefglmnpqrstvwxy aefilortuy aeghilnorsu aeiortu ' +
  'abcdefglmnoprstvxz aeosu eis adeilostuy abeimopsu acdefgiklnostuv abcdfgiklmnoprstuvw adehiloprstuy lu ' +
  'acdefgiklmnoprstuvy acehiklopstuy acehilorstuy abcdefgilmnprst aeio aehinor eipt nps ae'
).split(' ');

const isDigit = (code: number) => code >= 48 && code <= 57;
const isCapital = (code: number) => code >= 65 && code <= 90;
const isSmall = (code: number) => code >= 97 && code <= 122;

/** Whether a new word starts at or just before `at`, as the `H` does in `getHost` and in `XMLHost`. */
function startsHump(value: string, at: number): boolean {
  const [a, b] = [value.charCodeAt(at - 1), value.charCodeAt(at)];
  return isCapital(b) ? isSmall(a) : isCapital(a) && isCapital(value.charCodeAt(at - 2));
}

/**
 * The share of neighbouring letters and digits that words would not put together. It is about 0.2 for names in code,
 * and 0.7 for random text. A long value is judged by its start.
 */
export function oddness(value: string): number {
  let pairs = 0;
  let odd = 0;
  for (let at = 1; at < Math.min(value.length, 128); at++) {
    const [a, b] = [value.charCodeAt(at - 1), value.charCodeAt(at)];
    if (!isAlnum(a) || !isAlnum(b)) continue;
    pairs++;
    if (isDigit(a) || isDigit(b)) odd += isDigit(a) === isDigit(b) ? 0 : 1;
    else if (startsHump(value, at) || !FOLLOWERS[(a | 32) - 97]!.includes(String.fromCharCode(b | 32))) odd++;
  }
  return pairs && odd / pairs;
}

export const hasBothCases = (value: string): boolean => value !== value.toLowerCase() && value !== value.toUpperCase();

/** Hex has too few letters to be told by `oddness`. Dashes are allowed for the sake of UUIDs. */
const isLongHex = (value: string) => /^(?:0x)?(?=.*[a-f])(?=.*\d)[\da-f-]{16,}$/i.test(value.slice(0, 128));

export const looksRandom = (value: string): boolean => oddness(value) >= 0.42 || isLongHex(value);

/** Words, or a name made of them, with no digits. */
export const isWords = (value: string): boolean => !/\d/.test(value) && oddness(value) < 0.36;

/** Expansions, template slots, masks and plain calls that are written in full. */
const WELL_FORMED =
  /\\?\$(?:\{\w[\w:.+?#%/ -]*\}|\([a-z]{2,} .*|(?:[A-Z_][A-Z\d_]+|[a-z_][a-z\d_]+)\b)|\$?\{\{[\w .|'"()-]*\}\}|%[A-Z\d_]+%|\[(?:(?:secret|pii):[a-z-]+\]|[a-z:-]*…)…?(?:#[\da-f]{6})?|^[a-z_][a-z\d_.]+[([][\w.,'" ]*[)\]]+[;,]?$/g;

/** Letters, digits and punctuation in no order, as a generator of passwords makes them. No code or reference reads so. */
export function isScrambled(value: string): boolean {
  const text = value.slice(0, 128).replace(WELL_FORMED, '');
  if (text.length < 6 || !/[^\w ./:\\…-]/.test(text)) return false;
  const rest = text.replace(/[A-Z]?[a-z]{3,}|[A-Z]{3,}/g, (word) => (oddness(word) < 0.3 ? '' : word));
  const kinds = [/[a-z]/, /[A-Z]/, /\d/].filter((kind) => kind.test(rest)).length;
  return rest.length > 0.6 * text.length && (kinds > 1 || new Set(rest.match(/[^\w\s]/g)).size > 5);
}

const oddLengthOf = remembered((stretch) => (isWords(stretch) ? 0 : stretch.length));

/** How many characters lie in stretches of four or more letters and digits that are no words. */
export const oddLength = (text: string): number =>
  (text.match(/[A-Za-z\d]{4,}/g) ?? []).reduce((sum, stretch) => sum + oddLengthOf(stretch), 0);

/** Text that stands where a secret would, in documentation or a test. */
export const isPlaceholder = (value: string): boolean => /x{10}|your[-_]|example|placeholder|redacted/i.test(value);

/** Ids of up to 22 random characters are common, and secrets that short are not. */
const MIN_LENGTH = 24;
const RUN = /[\w+/-]{24,}={0,2}/g;

/** The last words of a name that says its value is an id, a digest, a public key or data. */
const ID_NAME =
  /(?:^| )(?:(?:uu|gu|u|c)?ids?|sha|md|h|nistp|hash|digest|checksum|integrity|commit|rev|ref|e ?tag|nonce|cursor|fingerprint|session|trace|resume|address|(?:pub|public|idempotency) ?key|(?:page|next) token|ssh (?:rsa|ed))$/;

function isNamedAsId(before: string): boolean {
  const name = /([\w-]+)[\\"' :=,[(]{1,6}$/.exec(before.slice(-40))?.[1] ?? '';
  return before.endsWith(';base64,') || ID_NAME.test(wordsOf(name).join(' '));
}

/** Prefixes by which APIs say what an id is of, and those of digests and content addresses. */
const ID_PREFIX =
  /^(?:(?:srvtoolu|mcptoolu|toolu|tooluse|tool|call|fc|ctc|ws|rs|msg|msgbatch|req|resp|chatcmpl|cmpl|gen|run|step|thread|asst|vs|file|batch|ftjob|ses|sess|session|conv|agent|task|job|trace|span|user|org|team|proj|prj|dpl|acct|cus|pi|pm|ch|cs|in|sub|price|prod|evt|txn|order|id|build|tmp|pk|sha\d+)[_-]|Qm[1-9A-Za-z]{44}$|baf[yk]|age1|AAAA[BCE])/;
/** A file's extension, or the rest of a host's name. */
const NAME_GOES_ON = /^\.[a-z][a-z\d]{0,7}(?![\w+-])/;
/** In a URL, what follows a collection's name is the id of one of its members. */
const COLLECTION = /(?:^|\/)(?:(?!\w*(?:hook|key|token|secret|invite))[a-z_-]{3,}s|[a-z]|document|file|commit|blob)\/$/;
/** Capitals alone or small letters alone spell ULIDs and their like, up to this length. */
const ONE_CASE_ID = 31;

/** Words and hashes that are joined into a name, as in `web-7d9f8b6c5d-x2k4q`, do not add up to a secret. */
const isPlainPart = (part: string) =>
  /^(?:[A-Z]?[a-z]{3,12}|(?:0x)?[\da-fA-F]{4,})$/.test(part) || (part.length > 5 && oddness(part) < 0.3);

function isNameless(value: string): boolean {
  if (oddness(value) < 0.3 || ID_PREFIX.test(value) || /abcdefg|ABCDEFG/.test(value)) return false;
  const parts = value.split(/[_+/=-]/).filter((part) => !isPlainPart(part));
  const rest = parts.join('-');
  if (hasBothCases(rest)) return rest.length >= MIN_LENGTH && oddness(rest) >= 0.48;
  return parts.some((part) => part.length > ONE_CASE_ID && /\d/.test(part) && oddness(part) >= 0.48);
}

/** Base64 has slashes too, but seldom a word or a dot before its first. */
const isPath = (run: string, previous: string) =>
  ('.~$}'.includes(previous) ||
    /^\/*(?:[a-z][a-z_-]{2,}|v\d|[A-Z][a-z]{3,}|\d{2,5})\//.test(run) ||
    (previous === ':' && run[0] === '/')) &&
  run.includes('/') &&
  !run.includes('+');

/** The parts of a path that may be keys: only in an address, and not where they name a member of a collection. */
function segmentsOf(text: string, path: string, at: number): Span[] {
  if (!/[^/]{24}/.test(path) || !/:\/\/\S*$/.test(lineBefore(text, at + 2, 120))) return [];
  return [...path.matchAll(/[^/]{24,}/g)]
    .filter(({ index }) => !COLLECTION.test(textBefore(path, index, 30)))
    .map(({ 0: part, index }) => ({ start: at + index, end: at + index + part.length }));
}

/** The end of an escape such as `\n` or `%3D` is no part of what follows it. */
const ESCAPE = /\\[nrt]|%[\dA-F]{2}/y;

export function findRandom(text: string, found: Secret[]): void {
  if (text.length < MIN_LENGTH) return;
  for (let match = matchAt(RUN, text, 0); match; match = RUN.exec(text)) {
    const previous = text[match.index - 1] ?? ' ';
    const at =
      previous === '\\' || previous === '%' ? Math.max(skip(ESCAPE, text, match.index - 1), match.index) : match.index;
    const run = match[0].slice(at - match.index);
    const spans = isPath(run, previous) ? segmentsOf(text, run, at) : [{ start: at, end: at + run.length }];
    for (const { start, end } of spans) {
      if (
        isNameless(text.slice(start, end)) &&
        !NAME_GOES_ON.test(text.slice(end, end + 10)) &&
        !isNamedAsId(lineBefore(text, start))
      )
        found.push({ start, end, kind: 'random' });
    }
  }
}
