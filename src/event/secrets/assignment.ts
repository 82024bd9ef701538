// `name = value`, `name: value` and their kin. Without quotes, the same text can be a setting, code or a sentence.
import { startsLine, wholeValue } from './extent.ts';
import { isSure, type Meaning, meaningOf, meaningOfVariable } from './names.ts';
import { isScrambled, isWords, looksRandom } from './random.ts';
import { credentialAt, IN_ADDRESS, type Site, type Syntax, secretOf } from './site.ts';
import { matchAt, skip } from './span.ts';
import { bareValue, isReference, type Value, valueAt } from './values.ts';

const { raw } = String;

/** The quote, bracket or Markdown emphasis that closes the name. */
const CLOSING = raw`(?:\\{0,3}["'\x60]|&quot;)\]?|\](?=[=:])|\*\*`;
/** As in `apiKey: string =`, `password string =` and `password[16] =`. */
const TYPE = raw`\??: ?(?! ?(?:Bearer |Basic |'))[&\w.[\]<>' |]{2,30}? (?==)| (?:string|\[\]byte)(?= =)|\[\d*\]`;
const OPERATOR = raw`===?|!==?|=>|[:?+|]?=|\|\|=?|\?\?|<-|:(?!:)|%3[Dd]`;
const SIGN = new RegExp(raw`(?:${CLOSING})?(?:${TYPE})?[ \t]*(?:${OPERATOR})(?:\*\* )?[ \t]*`, 'y');
/** Formatters move a long string to the next line. Python has a docstring or a statement there. */
const NEXT_LINE = /\(?\\?\r?\n[ \t]+(?=["'`](?!["'])|(?!(?:pass|break|return|continue|raise)\b)[\w+/=-]+\r?(?:\n|$))/y;

/** A type that holds a string as it is. */
const WRAPPER =
  /(?:\w+\.)?(?:Secret(?:Str|Bytes|String)?(?:::(?:new|from))?|String::from|Some|new String|\[\]byte|Buffer\.from)\((?=b?\\?["'])/y;
/** A bracket of code is closed on its line, unless the line is continued or was cut. */
const BRACKETED = /[^\n]{0,200}?(?:\(["']|[)\]>](?![\w!@#$%^])|[([{,…][ \t\r]*(?:\n|$))|[^\n]{200}/y;

const EXPRESSION = /^[!&*@:]?[A-Za-z_$][\w$]*(?:(?:\??\.|->|::)[A-Za-z_$][\w$]*)*/;
const OBJECT =
  /^(?:this|self|process|import|os|env|ENV|config|settings|req|request|args|opts|options|props|var|local|data|secrets|user)\W/;

/** A config's `name = value` starts its line, and a statement is mostly indented. A reader may number the lines. */
const isStatement = ({ text, before, end }: Site, value: Value) =>
  /^ {2}|\S/.test(before.replace(/^[\s\d]*[→\t]|^[+-]/, '')) && text.slice(end, value.start).includes('=');

/** Whether a value without quotes is a variable, a type or a call. `tight` is for `name=value` with no spaces. */
export function isCode(site: Site, value: Value, tight: boolean): boolean {
  const { text, before, name, meaning } = site;
  const expression = EXPRESSION.exec(value.text)?.[0];
  if (!expression) return !tight && /^\/|^\d{1,3}(?:\.\d+)?$/.test(value.text) && !looksRandom(value.text);
  if (expression.length >= 8 && looksRandom(expression)) return false;
  const follows = text.slice(value.start + expression.length, value.start + expression.length + 4);
  if (OBJECT.test(value.text)) return true;
  if (/^(?:[([]|<\w)/.test(follows))
    return !isScrambled(value.text) && matchAt(BRACKETED, text, value.start + expression.length) !== null;
  if (/\d/.test(expression) && !/^[a-z]+\d?(?:[A-Z_.][A-Za-z]+)+$/.test(expression)) return false;
  if (expression === name && /_|[a-z][A-Z]/.test(name)) return true;
  if (tight) return /^(?:\)|,\s|,\\n)/.test(follows) && /[(,]\s*$|(?:^|\\n)\s+$/.test(before);
  const isDeclared = /\b(?:const|let|var|val|final) $/.test(before) || /^(?:this|self)\./.test(name);
  if (isDeclared || /^!?(?:[,;)]| *[|?&+=])/.test(follows))
    return expression.length === value.text.length || !/\d/.test(value.text);
  if (expression !== value.text) return false;
  if (isStatement(site, value) && (/[._]/.test(expression) || meaning !== 'password')) return true;
  return /[a-z][A-Z_.]/.test(expression) && meaningOf(expression) !== 'none';
}

/** A host and its port, an image and its tag, or the two sides of a refspec, as in `fix-token:main`. */
function isLabel({ text, name, end, before, meaning }: Site): boolean {
  if (/:\/\/$|\bgit (?:push|fetch|pull) (?:[\w./:+-]+ +)*\+?$/.test(before)) return true;
  const isTagged = /^:(?:\d{2,5}|latest|v?\d+(?:\.\d+)+)(?![^\s/"'])/.test(text.slice(end, end + 16));
  return isTagged && meaning !== 'password' && /^[a-z]+-[a-z-]+$/.test(name);
}

/** What the name says, given the sign after it. */
function meaningWith(site: Site, sign: string): Meaning {
  const { name, before, meaning } = site;
  if (IN_ADDRESS.has(name)) return meaning;
  if (/^=$|^%|\|\||\?\?/.test(sign)) return meaningOfVariable(name);
  if (sign.includes('==')) return meaning === 'password' ? meaning : 'maybe';
  if (!/^\S* ?:(?!=)/.test(sign)) return meaning;
  const isKeyOfStore = /[\w}]:$/.test(before) && name[0] !== '_';
  if (meaning === 'maybe' && sign === ':' && /^[a-z]+$/.test(name)) return 'none';
  const isPath = /\w\/$/.test(before);
  const isFirstBranch = sign.includes(' :') && /\? \S*$/.test(before);
  return isKeyOfStore || isPath || isFirstBranch || (sign === ':' && isLabel(site)) ? 'maybe' : meaning;
}

/** In `invalid token: expired` and `PASS: 12 tests` the name is a word of a message. */
function isMessage(site: Site, value: Value): boolean {
  const { text, name } = site;
  if (name === 'PASS') return !looksRandom(value.text);
  if (!/^[A-Za-z]+$/.test(name) || !isWords(value.text)) return false;
  const goesOn = /^ [a-z]+(?![\w:=])/.test(text.slice(value.end, value.end + 24));
  return /^(?:token|pass)$/i.test(name) || (goesOn && !startsLine(site));
}

const REST_OF_LINE = /[^\r\n]{0,512}?(?= #| \/\/|[\r\n]|$)/y;

/** In a config file the value is the rest of the line: separators and all, or for a password, spaces and all. */
function toEndOfLine(site: Site, value: Value, tight: boolean): Value {
  const line = bareValue(site.text, value.start, skip(REST_OF_LINE, site.text, value.start));
  const isOneValue = tight
    ? !/[\s"'`]|[;,)]$|;\w+=|&&/.test(line.text)
    : site.meaning === 'password' && !/[:=] |[,;\s]$|["'|]/.test(line.text);
  return isOneValue && line.end > value.end ? line : value;
}

/** YAML's mark of a value in the indented lines below, and the first of them. */
const BLOCK = /([|>][+-]?\d?\r?\n( +))(\S[^\r\n]*)/y;

/** The same in a row that was stored on one line: the words up to the next key. */
const FLAT_BLOCK = /([|>][+-]? )([^\s:]+(?: [\w+/=-]{16,})*)(?!\S)/y;

function flatBlockAt(site: Site, at: number, meaning: Meaning): Value | undefined {
  const [whole, head, body] = matchAt(FLAT_BLOCK, site.text, at) ?? [];
  // With no `-` or `+`, the mark may be a shell's, before a program or a file.
  if (!whole || (head!.length === 2 && /^[a-z_./-]+\d?$|^\W/.test(body!))) return;
  return secretOf(site, bareValue(site.text, at + head!.length, at + whole.length), meaning);
}

function blockAt(site: Site, at: number, meaning: Meaning): Value | undefined {
  const { text } = site;
  const [whole, head, indent] = matchAt(BLOCK, text, at) ?? [];
  const first = whole && secretOf(site, bareValue(text, at + head!.length, at + whole.length), meaning);
  if (!first) return;
  let { end } = first;
  while (text.startsWith(`\n${indent}`, end)) end = skip(/[^\n]*/y, text, end + 1);
  return { ...first, end, quote: '|' };
}

const COOKIES = /[^\s=;"'\\]{1,80}=(?:[^\s;"'\\]|\\"[^\s"\\]*\\")*(?:; ?[^\s=;"'\\]{1,80}=[^\s;"'\\]*){0,64}/y;

/** Any of a header's cookies may be the one that logs in, so all go. */
function cookiesAt({ text, name }: Site, value: Value): Value | undefined {
  const first = value.text.split('=')[1];
  if (first === undefined || !/cookies?$/i.test(name) || isReference({ text: first, quote: '' })) return;
  return bareValue(text, value.start, Math.max(skip(COOKIES, text, value.start), value.end));
}

export const assignment: Syntax = (site) => {
  const { text, name, before } = site;
  const sign = matchAt(SIGN, text, site.end)?.[0];
  if (!sign) return;
  const meaning = meaningWith(site, sign);
  const at = skip(WRAPPER, text, skip(NEXT_LINE, text, site.end + sign.length));
  // Of the shell's expansions, only `${NAME:-default}` holds a value.
  if (sign === ':' && before.endsWith('${'))
    return text[at] === '-' ? secretOf(site, valueAt(text, at + 1), meaningOfVariable(name)) : undefined;
  if (matchAt(/[|>][+-]?\d?\s/y, text, at) && sign !== '=')
    return blockAt(site, at, meaning) ?? (sign === ': ' ? flatBlockAt(site, at, meaning) : undefined);
  const plain = plainValue(site, sign, at, meaning);
  return (isSure(meaning) && wholeValue(site, sign, at, plain)) || plain;
};

/** The secret after a sign, read as one word or one string. */
function plainValue(site: Site, sign: string, at: number, meaning: Meaning): Value | undefined {
  const { text, name } = site;
  const value = '|>'.includes(text[at]!) ? undefined : credentialAt(text, at);
  // Only its name tells a short code from any other number.
  if (value && /^\d{4,8}$/.test(value.text) && /(?:^|[_-])(?:pin|t?otp)$/i.test(name)) return value;
  if (!value || value.quote || value.start > at) return secretOf(site, value, meaning);
  if (/==|\|\||\?\?|=>|<-/.test(sign)) return value.text.length >= 12 ? secretOf(site, value, 'maybe') : undefined;
  const tight = sign === '=' || sign.startsWith('%');
  const cookies = cookiesAt(site, value);
  if (cookies) return cookies;
  const secret = secretOf(site, value, meaning);
  if (!secret || isCode(site, value, tight) || (sign.endsWith(' ') && isMessage(site, value))) return;
  return startsLine(site) && meaning !== 'maybe' ? toEndOfLine(site, secret, tight) : secret;
}
