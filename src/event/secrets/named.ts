// Values that a credential's name goes with, in the syntax of any shell, config or language.
import { type Meaning, meaningOf, meaningOfVariable, NAME_CUE } from './names.ts';
import { isPlaceholder, isWords, looksRandom } from './random.ts';
import { isAlnum, lineBefore, matchAt, type Secret, skip, textBefore } from './span.ts';
import { bareValue, endOf, isReference, looksGenerated, type Value, valueAt } from './values.ts';

/** A name in its text. */
interface Site {
  text: string;
  name: string;
  start: number;
  end: number;
  meaning: Meaning;
  /** What precedes it on its line. */
  before: string;
}

/** One way to write a name and its value. It gives the value if that is a secret. */
type Syntax = (site: Site) => Value | undefined;

/** A label or a message under a name such as `enter_password`, or a command in backticks. A passphrase is neither. */
function isSentence({ text, quote }: Value, meaning: Meaning): boolean {
  if (
    !quote ||
    !/^\S+ \S/.test(text) ||
    /[=:]\S/.test(text) ||
    text.split(' ', 12).some((word) => looksGenerated(word))
  )
    return false;
  return meaning !== 'password' || quote === '`' || /\bpass(?:word|phrase)/i.test(text);
}

function isSecret(value: Value | undefined, meaning: Meaning): value is Value {
  if (!value || meaning === 'none' || value.text.length < 3 || isReference(value)) return false;
  if (!value.quote && /^(?:[[{(]|[-=>|]+$)/.test(value.text) && !looksGenerated(value.text.slice(1), 12)) return false;
  // The name of a variable, as an enum or a lookup has it.
  if (/^[A-Z]+(?:_[A-Z]+)+$/.test(value.text) && isWords(value.text) && meaningOf(value.text) !== 'none' && value.quote)
    return false;
  if (isSentence(value, meaning)) return false;
  return meaning === 'maybe' ? looksGenerated(value.text) : /[\p{L}\d]/u.test(value.text);
}

const secretOf = (value: Value | undefined, meaning: Meaning) => (isSecret(value, meaning) ? value : undefined);

const SCHEME =
  /(?:bearer|basic|token|bot|digest|negotiate|ntlm|api-?key|key|oauth2?|jwt|ssws|splunk|klaviyo-api-key|deepl-auth-key) +(?=\S)/iy;

/** The value without the word that says how to read it, as in `Bearer …`. */
function afterScheme(text: string, value: Value | undefined): Value | undefined {
  const start = value ? skip(SCHEME, text, value.start) : 0;
  if (!value || start === value.start) return value;
  return value.quote ? { ...value, start, text: text.slice(start, value.end) } : valueAt(text, start);
}

const LINE_START = /^[\s\d→+-]*(?:export +)?["']?$/;
const REST_OF_LINE = /(?:(?! +(?:#|\/\/))[^\r\n])*/y;
const COOKIES = /[^\s=;"'\\]{1,80}=(?:[^\s;"'\\]|\\"[^\s"\\]*\\")*(?:; ?[^\s=;"'\\]{1,80}=[^\s;"'\\]*){0,64}/y;
/** YAML's mark of a value in the indented lines below. */
const BLOCK = /[|>][+-]?\d?\r?\n( +)(?=\S)/y;

function blockAt(text: string, at: number): Value | undefined {
  const block = matchAt(BLOCK, text, at);
  if (!block) return;
  const start = at + block[0].length;
  let end = skip(/[^\r\n]*/y, text, start);
  while (text.startsWith(`\n${block[1]}`, end)) end = skip(/[^\n]*/y, text, end + 1);
  return { ...bareValue(text, start, end), quote: '|' };
}

const EXPRESSION = /^[!&*@:]?[A-Za-z_$][\w$]*(?:(?:\??\.|->|::)[A-Za-z_$][\w$]*)*/;
const OBJECT =
  /^(?:this|self|process|import|os|env|ENV|config|settings|req|request|args|opts|options|props|var|local|data|secrets|user)\W/;

/** Whether a value without quotes is a variable, a type or a call. `tight` is for `name=value` with no spaces. */
function isCode({ text, before, name, end, meaning }: Site, value: Value, tight: boolean): boolean {
  const expression = EXPRESSION.exec(value.text)?.[0];
  if (!expression) return /^[/[{(]|^\d+(?:\.\d+)?[,;]?$/.test(value.text) && !tight && !/^\d{4,}$/.test(value.text);
  if (expression.length >= 8 && looksRandom(expression)) return false;
  const follows = text.slice(value.start + expression.length, value.start + expression.length + 4);
  if (/^(?:[([]|<\w)/.test(follows) || OBJECT.test(value.text)) return true;
  if (/\d/.test(expression) && meaningOf(expression) === 'none') return false;
  if (expression === name && /_|[a-z][A-Z]/.test(name)) return true;
  if (tight) return /^(?:\)|,\s|,\\n)/.test(follows) && /[(,]\s*$|(?:^|\\n)\s+$/.test(before);
  if (
    /^!?(?:[,;)]| *[|?&+=])/.test(follows) ||
    /\b(?:const|let|var|val|final) $/.test(before) ||
    /^(?:this|self)\./.test(name)
  )
    return true;
  // A config's `name = value` starts its line, and a statement is mostly indented.
  const isStatement =
    /^ {2}|\S/.test(before.replace(/^[\s\d]*[→\t]|^[+-]/, '')) && text.slice(end, value.start).includes('=');
  if (isStatement && expression === value.text && (/[._]/.test(expression) || meaning !== 'password')) return true;
  return expression === value.text && /[a-z][A-Z_.]/.test(expression) && meaningOf(expression) !== 'none';
}

/** After the name's own quote or bracket, and after a type, as in `apiKey: string =` or `password string =`. */
const ASSIGNS =
  /(?:(?:\\{0,3}["'`]|&quot;)\]?|\](?=[=:]))?(?:\??: ?[&\w.[\]<>' |]{2,30}? (?==)| (?:string|\[\]byte)(?= =)|\[\d*\])?[ \t]*(?:===?|!==?|=>|[:?+|]?=|\|\|=?|\?\?|<-|:(?!:)|%3[Dd])[ \t]*/y;
/** Formatters move a long string to the next line. */
const NEXT_LINE = /\(?\\?\r?\n[ \t]+(?=["'`](?!["'])|(?!(?:pass|break|return|continue|raise)\b)[\w+/=-]+\r?(?:\n|$))/y;

/** `name = value`, `name: value` and their kin. */
const assignment: Syntax = (site) => {
  const { text, name, before } = site;
  const sign = matchAt(ASSIGNS, text, site.end)?.[0];
  if (!sign) return;
  let at = site.end + sign.length;
  const tight = sign === '=' || sign.startsWith('%');
  const fallsBack = /\|\||\?\?/.test(sign);
  let meaning = (tight || fallsBack) && name !== 'code' ? meaningOfVariable(name) : site.meaning;
  if (sign.includes('==') && meaning !== 'password') meaning = 'maybe';
  if (sign === ':' && before.endsWith('${'))
    return text[at] === '-' ? secretOf(valueAt(text, at + 1), meaning) : undefined;
  // A path in a message, a key of a store, or the first branch of a conditional.
  if (/^:/.test(sign) ? /[\w}]:$/.test(before) && name[0] !== '_' : /^\S* :/.test(sign) && /\? \S*$/.test(before))
    meaning = 'maybe';
  at = skip(NEXT_LINE, text, at);
  const value = afterScheme(text, blockAt(text, at) ?? valueAt(text, at));
  if (!value || value.quote) return secretOf(value, meaning);
  if (/==|\|\||\?\?|=>|<-/.test(sign)) return value.text.length >= 12 ? secretOf(value, 'maybe') : undefined;
  if (
    /cookies?$/i.test(name) &&
    value.text.includes('=') &&
    !isReference({ ...value, text: value.text.split('=')[1]! })
  )
    return bareValue(text, at, Math.max(skip(COOKIES, text, at), value.end));
  if (value.start === at && isCode(site, value, tight)) return;
  const startsLine = LINE_START.test(before);
  // In `invalid token: expired` the name is a word of a sentence.
  const inSentence = sign.endsWith(' ') && /^[A-Za-z]+$/.test(name) && isWords(value.text) && value.start === at;
  if (
    inSentence &&
    (/^(?:token|pass)$/i.test(name) ||
      (!startsLine && /^ [a-z]+(?![\w:=])/.test(text.slice(value.end, value.end + 24))))
  )
    return;
  if (!isSecret(value, meaning) || (name === 'PASS' && !tight && !looksGenerated(value.text))) return;
  if (!startsLine || meaning === 'maybe') return value;
  // In a config file the value is the rest of the line.
  const line = bareValue(text, value.start, skip(REST_OF_LINE, text, value.start));
  const isWhole = tight
    ? /^[^\s"'`]*[^\s"'`;,)]$/.test(line.text) && !/;\w+=|&&/.test(line.text)
    : meaning === 'password' && !/[:=] |[,;\s]$|["'|]/.test(line.text);
  return isWhole ? line : value;
};

const SETTER =
  /(?:^|[\s;&|"'])(?:ENV|ARG|setx?|setenv|SetEnv|#define|set-env|config(?::set)?)(?: +-\S+){0,4} +["']?(?:\S*[/:])?$/;
const SQL = /\b(?:user|role|login|with|set|encrypted|options?)\b/i;
const NETRC = /\b(?:login|machine) +\S+\s+$/;
const DIRECTIVE = /^(?:requirepass|masterauth|rootpw|bindpw|auth_pass)$/;

/** `--name value`, `set NAME value`, SQL's `PASSWORD 'value'`, and any key that follows its name in a sentence. */
const spaced: Syntax = ({ text, name, start, end, meaning, before }) => {
  const at = skip(/["']?(?:[ \t]|\\\r?\n)+(?:(?:is|to) +)?/y, text, end);
  const value = at > end ? afterScheme(text, valueAt(text, at)) : undefined;
  if (!value || (!value.quote && /^--?[a-zA-Z][a-z-]*(?:=|$)|^\d?[<>]/.test(value.text))) return;
  const isNext = !/\w/.test(text.slice(end, at));
  // Such flags take the name of a stored secret as often as the secret.
  if (name[0] === '-' && isNext)
    return secretOf(value, /^-+secrets?$/.test(name) && isWords(value.text) ? 'maybe' : meaning);
  const isSetting =
    (SETTER.test(before) &&
      /[_.]|[a-z][A-Z]|^[A-Z]+$|^(?:password|token|secret)$|^api-key$/.test(name) &&
      (!isWords(value.text) || !/^ [a-z]/.test(text.slice(value.next, value.next + 2)))) ||
    DIRECTIVE.test(name) ||
    (/^(?:password|secret)$/i.test(name) && value.quote.endsWith("'") && (name === 'PASSWORD' || SQL.test(before))) ||
    (name === 'password' && NETRC.test(textBefore(text, start, 120)));
  if (isSetting && isNext) return secretOf(value, meaningOfVariable(name));
  if (/^bearer$/i.test(name))
    return value.text.length >= 8 && !isWords(value.text) ? secretOf(value, 'credential') : undefined;
  const isCommit = /^[\da-f]{7,12}$|^[\da-f]{40}$/.test(value.text);
  if (meaning === 'maybe' || isCommit || before.endsWith('/')) return;
  return /^[\w+/=.~!@#%^*-]+$/.test(value.text) && looksGenerated(value.text, meaning === 'password' ? 8 : 12)
    ? secretOf(value, meaning)
    : undefined;
};

/** `<name>value</name>`, also where the name is an attribute's value. */
const element: Syntax = ({ text, end, meaning, before }) => {
  const match =
    /<[\w:]*$|=["']$/.test(before) &&
    matchAt(/([^<>\n]{0,120}(?<!\/)>\s{0,40}(?:<!\[CDATA\[)?)([^<\n]{1,4096}?)(?:\]\]>)?\s{0,40}<\//y, text, end);
  if (!match) return;
  const start = end + match[1]!.length;
  const isTag = /<(?:\w+:)?$/.test(before) || /\b(?:name|key)=.$/.test(before);
  return isTag && !/^[A-Z]/.test(match[2]!.includes(' ') ? match[2]! : '')
    ? secretOf({ ...bareValue(text, start, start + match[2]!.length), quote: '>' }, meaning)
    : undefined;
};

const NEXT_ARGUMENT =
  /(?:\\?["'])?\]?(?:\\?["'])?(?:,\s{0,40}(?:default=)?|\)\.(?:fill|type|send_?[kK]eys|setValue)\()|\((?=\\?["'])/y;

/** The next item of a list or argument of a call: `["--name", "value"]`, `setenv("NAME", "value")`, `setName("value")`. */
const argument: Syntax = ({ text, name, end, meaning, before }) => {
  const between = matchAt(NEXT_ARGUMENT, text, end)?.[0];
  const value = between ? afterScheme(text, valueAt(text, end + between.length)) : undefined;
  if (!between || !value) return;
  if (name[0] === '-' && between[0] !== ',' && !value.quote) return;
  if (name[0] === '-') return value.text[0] === '-' && isWords(value.text) ? undefined : secretOf(value, meaning);
  if (!value.quote) return;
  const isSure =
    between === '('
      ? /(?:^|\.)(?:set|with)|^password$|\.password$/i.test(name)
      : between.includes(').') ||
        (/(?:set|put|add|define|env|get|fill|type|header|property)\w*\(\s*\\?["'][^\s,]*$/i.test(before) &&
          !value.text.includes(' '));
  return isSure || /["'(]/.test(between) ? secretOf(value, isSure ? meaning : 'maybe') : undefined;
};

/** What says that the name is itself a value: `name: X`, `<key>X`, `selector="#X"`, `variable "X"`, `--name /app/X`. */
const NAMES_A_FIELD =
  /(?:name|key|field|selector|element|label|id|type|variable|header|path)\\?["']?(?:[ \t]*[:=>][ \t]*| +)\\?["']?(?:[^\s,]{0,40}|(?<=["'])[\w ]{1,30})$/i;
/** The way to the value of the same pair. It passes no other name, and not the end of the object. */
const TO_VALUE =
  /(?:(?!(?:name|key)\\?["']?[ \t]*[:=]|\n\s*-|\/>)[^}]){0,120}?(?:(?<![A-Za-z])(?:(?:Parameter)?[Vv]alue|default|text)\\?["']?[ \t]*[:=][ \t]*|--value +|<(?:value|string)>)/y;
const VALUE_FIRST =
  /\bvalue\\?["']?[ \t]*[:=][ \t]*(?=\S+[,\s]+\\?["']?(?:name|key)\\?["']?[ \t]*[:=][ \t]*\\?["']?$)/i;

/** `{name: X, value: Y}`, in either order. */
const pair: Syntax = (site) => {
  const { text, name, start, end, before } = site;
  if (!NAMES_A_FIELD.test(before.slice(-80))) return;
  const near = textBefore(text, start, 200);
  const first = VALUE_FIRST.exec(near);
  const isFirst = first && /[{-]\s*\\?["']?$|<\w+ $/.test(near.slice(0, first.index));
  const at = isFirst ? start - near.length + first.index + first[0].length : skip(TO_VALUE, text, end);
  const value = at === end ? undefined : afterScheme(text, valueAt(text, at));
  return value && !value.quote && isCode(site, value, true) ? undefined : secretOf(value, meaningOfVariable(name));
};

const SYNTAXES = [assignment, argument, element, pair, spaced];

const MAX_NAME = 80;
const inName = (code: number) => isAlnum(code) || code === 95 || code === 45 || code === 46;

function siteAround(text: string, cue: number): Site {
  let [start, end] = [cue, cue];
  while (cue - start < MAX_NAME && inName(text.charCodeAt(start - 1))) start--;
  while (inName(text.charCodeAt(end))) end++;
  // The `n` of a written `\n` belongs to no name.
  if (text[start - 1] === '\\' && start < cue && 'nrt'.includes(text[start]!)) start++;
  const name = text.slice(start, end);
  const before = lineBefore(text, start);
  const isOAuthCode = name === 'code' && /[?&]$/.test(before);
  const isMask =
    /\[(?:secret:)?$/.test(before) &&
    /^(?:secret:|[a-z-]+\])/.test(text.slice(start, start + 40)) &&
    (name === 'secret' || before.endsWith(':'));
  const meaning = isMask || name.length > MAX_NAME ? 'none' : isOAuthCode ? 'maybe' : meaningOf(name);
  return { text, name, start, end, meaning, before };
}

/** A short code is all digits, so only its name tells it from any other number. */
const shortCode: Syntax = ({ text, name, end }) => {
  const value = /(?:^|[_-])(?:pin|t?otp)$/i.test(name) ? valueAt(text, skip(ASSIGNS, text, end)) : undefined;
  return value && /^\d{4,8}$/.test(value.text) ? value : undefined;
};

export function findNamed(text: string, found: Secret[]): void {
  for (let from = 0, cue = matchAt(NAME_CUE, text, 0); cue; cue = matchAt(NAME_CUE, text, from)) {
    const site = siteAround(text, cue.index);
    from = site.end;
    if (site.meaning === 'none') continue;
    let value = shortCode(site);
    for (const syntax of SYNTAXES) value ??= syntax(site);
    if (!value) continue;
    const end = endOf(text, value);
    const kind =
      site.meaning === 'password'
        ? 'password'
        : /^bearer$|authorization$/i.test(site.name)
          ? 'authorization'
          : 'credential';
    found.push({ start: value.start, end, kind });
    // Other names may lie between a pair's name and its value.
    if (value.start - site.end < 16) from = Math.max(from, end);
  }
}

/** Names that say "credential" whatever the value. A bare `token` or `key` is as often a cursor or an id. */
const SURE_NAME =
  /(?:(?:api|access|secret|account)[_-]?key|(?:access|auth|api|refresh|bot)[_-]?token|secret|password)\\?["']?[ \t]{0,3}[:=]$|\bbearer $/i;
const LONG_VALUE = /([:=]|earer |EARER )[ \t]{0,3}\\?["']?([\w+/-]{20,})/g;

/** The few named values that are sure enough to flag. This is quick enough for the whole of a long output. */
export function findNamedKeys(text: string, found: Secret[]): void {
  for (let match = matchAt(LONG_VALUE, text, 0); match; match = LONG_VALUE.exec(text)) {
    const value = match[2]!;
    const end = match.index + match[0].length;
    if (!SURE_NAME.test(textBefore(text, match.index + match[1]!.length, 32)) || !looksRandom(value)) continue;
    found.push({ start: end - value.length, end, kind: 'credential', real: !isPlaceholder(value) });
  }
}
