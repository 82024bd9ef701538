// Tells generated text from words, and finds long random values that nothing names.
import { lineBefore, type Secret } from './span.ts';

/** For each letter from a to z, the letters that commonly follow it in English and in code. */
const FOLLOWERS = (
  'bcdfgiklmnprstuvwxy aeijlorsuy acehiklortuy adeilorsu abcdefglmnpqrstvwxy aefilortuy aeghilnorsu aeiortu ' +
  'abcdefglmnoprstvxz aeosu eis adeilostuy abeimopsu acdefgiklnostuv abcdfgiklmnoprstuvw adehiloprstuy lu ' +
  'acdefgiklmnoprstuvy acehiklopstuy acehilorstuy abcdefgilmnprst aeio aehinor eipt nps ae'
).split(' ');

const isDigit = (code: number) => code >= 48 && code <= 57;
const isCapital = (code: number) => code >= 65 && code <= 90;
const isSmall = (code: number) => code >= 97 && code <= 122;

/**
 * The share of neighbouring letters and digits that words would not put together. It is about 0.2 for names in code,
 * and 0.7 for random text. A long value is judged by its start.
 */
export function oddness(value: string): number {
  let pairs = 0;
  let odd = 0;
  for (let at = 1; at < Math.min(value.length, 128); at++) {
    const [a, b] = [value.charCodeAt(at - 1), value.charCodeAt(at)];
    if (!(isDigit(a) || isCapital(a) || isSmall(a)) || !(isDigit(b) || isCapital(b) || isSmall(b))) continue;
    pairs++;
    if (isDigit(a) || isDigit(b)) odd += isDigit(a) === isDigit(b) ? 0 : 1;
    else if ((isSmall(a) && isCapital(b)) || !FOLLOWERS[(a | 32) - 97]!.includes(String.fromCharCode(b | 32))) odd++;
  }
  return pairs && odd / pairs;
}

export const hasBothCases = (value: string): boolean => value !== value.toLowerCase() && value !== value.toUpperCase();

/** Hex has too few letters to be told by `oddness`. Dashes are allowed for the sake of UUIDs. */
const isLongHex = (value: string) => /^(?:0x)?(?=.*[a-f])(?=.*\d)[\da-f-]{16,}$/i.test(value.slice(0, 128));

export const looksRandom = (value: string): boolean => oddness(value) >= 0.42 || isLongHex(value);

/** Words, or a name made of them, with no digits. */
export const isWords = (value: string): boolean => !/\d/.test(value) && oddness(value) < 0.36;

/** Text that stands where a secret would, in documentation or a test. */
export const isPlaceholder = (value: string): boolean => /x{10}|your[-_]|example|placeholder|redacted/i.test(value);

/** Ids of up to 22 random characters are common, and secrets that short are not. */
const MIN_LENGTH = 24;
/** The end of an escape such as `\n` or `%3D` is no part of it. */
const RUN = /(?:(?<![\w+/-])(?!(?<=\\)[nrt]|(?<=%)[\dA-F]{2})|(?<=\\[nrt]|%[\dA-F]{2}))[\w+/-]{24,}={0,2}/g;

/** The word before a value that says it is an id, a digest or a public key. */
const NAMED_AS_ID =
  /(?:(?:(?<![a-z])(?:id|ID|sha|SHA|h1|rev|ref)|Id|Sha)s?|(?:[Uu][Uu][Ii]|[CcUu]i|CI)[Dd]|(?:[Ss]ha|SHA|md|MD)\d+|[Hh]ash|HASH|[Dd]igest|[Cc]hecksum|[Ii]ntegrity|[Cc]ommit|[Ee][Tt]ag|[Nn]once|[Cc]ursor|[Ff]ingerprint|[Ss]ession|[Tt]race|resume|[Aa]ddress|(?:[Pp]ub(?:lic)?|PUBLIC|[Ii]dempotency)[_ -]?(?:[Kk]ey|KEY)|(?:[Pp]age|[Nn]ext)[_-]?[Tt]oken|ssh-(?:rsa|ed25519)|nistp\d+|;base64)[\\"' :=,[(]{1,6}$/;
/** Prefixes by which APIs say what an id is of, and those of digests and content addresses. */
const ID_PREFIX =
  /^(?:(?:srvtoolu|mcptoolu|toolu|tooluse|tool|call|fc|ctc|ws|rs|msg|msgbatch|req|resp|chatcmpl|cmpl|gen|run|step|thread|asst|vs|file|batch|ftjob|ses|sess|session|conv|agent|task|job|trace|span|user|org|team|proj|prj|dpl|acct|cus|pi|pm|ch|cs|in|sub|price|prod|evt|txn|order|id|build|tmp|pk|sha\d+)[_-]|Qm[1-9A-Za-z]{44}$|baf[yk]|age1|AAAA[BCE])/;
/** A file's extension, the rest of a host name, or the package after a store path's hash. */
const NAME_GOES_ON = /^\.[a-z][a-z\d]{0,7}(?![\w+-])/;
/** In a URL, what follows a collection's name is the id of one of its members. */
const COLLECTION = /(?:^|\/)(?:(?!\w*(?:hook|key|token|secret|invite))[a-z_-]{3,}s|[a-z]|document|file|commit|blob)\/$/;
/** Capitals alone or small letters alone spell ULIDs and their like, up to this length. */
const ONE_CASE_ID = 31;

/** Words and hashes that are joined into a name, as in `web-7d9f8b6c5d-x2k4q`, do not add up to a secret. */
const isPlainPart = (part: string) =>
  /^(?:[A-Z]?[a-z]{3,12}|(?:0x)?[\da-fA-F]{4,})$/.test(part) || (part.length > 5 && oddness(part) < 0.3);

function isNameless(value: string): boolean {
  if (value.length < MIN_LENGTH || ID_PREFIX.test(value) || /abcdefg|ABCDEFG/.test(value)) return false;
  const parts = value.split(/[_+/=-]/).filter((part) => !isPlainPart(part));
  const rest = parts.join('-');
  if (hasBothCases(rest)) return rest.length >= MIN_LENGTH && oddness(rest) >= 0.48;
  return parts.some((part) => part.length > ONE_CASE_ID && /\d/.test(part) && oddness(part) >= 0.48);
}

/** Base64 has slashes too, but seldom a word or a dot before its first. */
const isPath = (run: string, before: string) =>
  run.includes('/') &&
  (/[.~:$}]$/.test(before) || /^\/*(?:[a-z][a-z_-]{2,}|v\d|[A-Z][a-z]{3,})\//.test(run)) &&
  !run.includes('+');

export function findRandom(text: string, found: Secret[]): void {
  for (const { 0: run, index } of text.matchAll(RUN)) {
    if (!/[A-Z\d]/.test(run)) continue;
    const before = lineBefore(text, index, 120);
    const end = index + run.length;
    const add = (value: string, start: number) => {
      const isFileName = start + value.length === end && NAME_GOES_ON.test(text.slice(end, end + 10));
      if (!isFileName && isNameless(value)) found.push({ start, end: start + value.length, kind: 'random' });
    };
    if (!isPath(run, before)) {
      if (!NAMED_AS_ID.test(before.slice(-24))) add(run, index);
    } else if (/:\/\/\S*$/.test(before + run.slice(0, 2))) {
      for (const { 0: part, index: at } of run.matchAll(/[^/]{24,}/g))
        if (!COLLECTION.test(run.slice(Math.max(at - 30, 0), at))) add(part, index + at);
    }
  }
}
