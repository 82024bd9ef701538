// A credential's name where it stands in a text, and whether a value that goes with it is a secret.
import { type Meaning, meaningOf } from './names.ts';
import { isScrambled, isWords } from './random.ts';
import { isAlnum, lineBefore, type Span, skip, textBefore } from './span.ts';
import { isReference, looksGenerated, type Value, valueAt } from './values.ts';

export interface Site extends Span {
  text: string;
  name: string;
  meaning: Meaning;
  /** What precedes it on its line. */
  before: string;
}

/** One way to write a name and its value. It gives the value if that is a secret. */
export type Syntax = (site: Site) => Value | undefined;

const MAX_NAME = 80;
/** Letters, digits, `_`, `-` and `.`. */
const inName = (code: number) => isAlnum(code) || code === 95 || code === 45 || code === 46;

/** Names that mean more in an address: OAuth's code or the key of a function, and the id that keeps a user logged in. */
export const IN_ADDRESS = new Map<string, Meaning>([
  ['code', 'maybe'],
  ['sid', 'credential'],
]);

/** To Docker and gcloud, `--secret` says where a secret is kept. */
const namesStoredSecret = (text: string, start: number) =>
  /^--secret[ =]["']?(?:id|type|source|src)=/.test(text.slice(start, start + 20)) ||
  /\bgcloud (?:[^|;&\n]|\\\n)*$/.test(textBefore(text, start, 160));

function meaningAt(text: string, name: string, start: number): Meaning {
  if (name.length > MAX_NAME || text.startsWith('[secret:', start - 1) || text.endsWith('[secret:', start))
    return 'none';
  if (name === '--secret' && namesStoredSecret(text, start)) return 'none';
  return (/[?&]/.test(text.charAt(start - 1)) && IN_ADDRESS.get(name)) || meaningOf(name);
}

/** The identifier around a place. */
export function siteAround(text: string, at: number): Site {
  let start = at;
  let end = at;
  while (at - start < MAX_NAME && inName(text.charCodeAt(start - 1))) start--;
  while (inName(text.charCodeAt(end))) end++;
  // The `n` of a written `\n` belongs to no name.
  if (text[start - 1] === '\\' && start < at && 'nrt'.includes(text[start]!)) start++;
  const name = text.slice(start, end);
  // No value follows the last word of a text or a folder's name.
  const meaning = end === text.length || text[end] === '/' ? 'none' : meaningAt(text, name, start);
  return { text, name, start, end, meaning, before: meaning === 'none' ? '' : lineBefore(text, start) };
}

/** A command in backticks, or a message under a name such as `enter_password`. A passphrase is neither. */
function isSentence({ name }: Site, { text, quote }: Value): boolean {
  if (!quote || !text.includes(' ')) return false;
  if (quote === '`') return !isScrambled(text) && !text.split(' ', 12).some((word) => looksGenerated(word));
  return (
    name !== name.toUpperCase() && /^[A-Z][a-z]+ (?:[A-Za-z]+ ){0,8}(?:password|passphrase|token|API key)\b/.test(text)
  );
}

/** The name of a variable in quotes, as an enum or a lookup has it. */
const isVariableName = ({ text, quote }: Value) =>
  quote !== '' && /^[A-Z]+(?:_[A-Z]+)+$/.test(text) && isWords(text) && meaningOf(text) !== 'none';

/** The start of a list, an object or a block. */
const isStructure = ({ text, quote }: Value) =>
  !quote &&
  /^[[{(]/.test(text) &&
  !looksGenerated(text.slice(1), 12) &&
  !(isScrambled(text) && !/^.[\w$]*[,:\]})]/.test(text));

/** The value, if a name of that meaning makes it a secret. */
export function secretOf(site: Site, value: Value | undefined, meaning = site.meaning): Value | undefined {
  if (!value || meaning === 'none' || value.text.length < 3) return;
  if (meaning === 'maybe' ? !looksGenerated(value.text) : !/[\p{L}\d]/u.test(value.text)) return;
  return isReference(value) || isStructure(value) || isVariableName(value) || isSentence(site, value)
    ? undefined
    : value;
}

/** The common schemes, or in an `Authorization` header any word. */
export const SCHEME =
  /(?:bearer|basic|token|bot|api-?key|key|oauth2?|jwt|(?<=authorization\W{1,6})[a-z][a-z-]{2,20}(?= +(?:[\w+/=.-]{8}|\[secret:))) +(?=\S)/iy;

/** The value at a place, without the word that says how to read it, as in `Bearer …`. */
export function credentialAt(text: string, at: number): Value | undefined {
  const value = valueAt(text, at);
  const start = value ? skip(SCHEME, text, value.start) : 0;
  if (!value || start === value.start) return value;
  return value.quote ? { ...value, start, text: text.slice(start, value.end) } : valueAt(text, start);
}
