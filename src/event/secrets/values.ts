// Reads the value that stands at a place in a command, a config or code, and tells a literal from a reference.
import { isScrambled, isWords, looksRandom, oddness } from './random.ts';
import { lineBefore, matchAt, type Span, skip } from './span.ts';

/** The span leaves out the quotes. */
export interface Value extends Span {
  text: string;
  /** The opening quote, or nothing. */
  quote: string;
  /** Where the text after the value, and after its closing quote, starts. */
  next: number;
}

/** With a prefix, as in Python's `b"…"`, C#'s `@"…"` or the shell's `$'…'`, or escaped for a string around it. */
const OPENING = /(?:[bfru@$](?=["']))?("""|'''|\\{0,3}["']|`|&quot;)/y;
/** A separator ends a value only where something else can be seen to start: passwords hold `&`, `;` and `,` too. */
const BARE =
  /(?:[^\s"'`&;,|<\\]|[&;,](?![\w.%[\] -]{1,40}=|[\s&"']|\\[nr]|$)|[|<](?![\s|/<])|\\(?![\s"']|[nr](?:[A-Z_]{3}|\W|$))){1,256}/y;
/** Only this much of a value without quotes is read to judge it. */
export const BARE_LIMIT = 256;

/** In `grep "password=" file` the quote ends a string, and starts none. */
function closesString(text: string, at: number, quote: string): boolean {
  const follows = text.charAt(at + quote.length);
  return /^[\s,;)\]}.+|&]?$/.test(follows) && lineBefore(text, at, 400).split(quote).length % 2 === 0;
}

/** A single quote within single quotes, as a shell writes it, or as SQL, YAML and PowerShell do. */
const INNER_QUOTE = /'\\''|'"'"'|''/y;

/** A shell takes a backslash in single quotes as it is. It escapes only if the string is closed further on. */
function escapesInSingleQuotes(text: string, at: number): boolean {
  if (text[at + 1] !== "'") return text[at + 1] === '\\';
  if (text.startsWith("\\''", at + 2) || text.startsWith(`"'"'`, at + 2)) return false;
  const [rest = ''] = text.slice(at + 2, at + BARE_LIMIT).split('\n', 1);
  return /^\w/.test(rest) || count(rest.replace(/\\./g, ''), /'/g) % 2 === 1;
}

/** A string that is not closed runs to the end of its line, unless it is base64 in several lines. */
export function quotedAt(text: string, start: number, quote: string): Value {
  const manyLines = quote === '"""' || quote === "'''";
  let end = start;
  for (; end < text.length; end++) {
    if (text.startsWith(quote, end)) {
      const inner = quote === "'" && end - start < BARE_LIMIT && matchAt(INNER_QUOTE, text, end);
      if (!inner) break;
      end += inner[0].length - 1;
    } else if (text[end] === '\\' && (quote !== "'" || escapesInSingleQuotes(text, end))) end++;
    else if (text[end] === '\n' && !manyLines && !/^\n[\w+/=]+(?:\n|["'])/.test(text.slice(end, end + 100))) break;
  }
  end = Math.min(end, text.length);
  return {
    start,
    end,
    text: text.slice(start, end),
    quote,
    next: text.startsWith(quote, end) ? end + quote.length : end,
  };
}

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

export function bareValue(text: string, start: number, end: number): Value {
  return { start, end, text: text.slice(start, end), quote: '', next: end };
}

export function valueAt(text: string, at: number): Value | undefined {
  const opening = matchAt(OPENING, text, at);
  if (opening) {
    const start = at + opening[0].length;
    return closesString(text, at, opening[1]!) ? undefined : quotedAt(text, start, opening[1]!);
  }
  let word = matchAt(BARE, text, at)?.[0];
  if (!word) return;
  // Brackets that close what was opened before the value are not part of it.
  const closing = /[)\]}]{1,8}$/.exec(word.slice(-8))?.[0].length ?? 0;
  const unopened = closing && Math.min(closing, count(word, /[)\]}]/g) - count(word, /[([{]/g));
  if (unopened > 0) word = word.slice(0, -unopened);
  return word ? bareValue(text, at, at + word.length) : undefined;
}

/** Where a value ends that is to be masked, however long it is. */
export const endOf = (text: string, { quote, start, end }: Value): number =>
  quote || end - start < BARE_LIMIT - 8 ? end : skip(/[^\s"']*/y, text, end);

/** Words of languages and of sentences, which stand where a value would. */
const NO_VALUE =
  /^(?:true|false|null|nil|none|undefined|yes|no|on|off|str|string|text|number|int|bool|boolean|bytes|any|unknown|object|optional|required|await|async|new|function|lambda|typeof|not|include|omit|same-origin|inherit|read|write|the|an?|is|to|and|or|for|from|in|if|of|with|flag|option|bearer|basic)[.:?]?$/i;

const MASKED = /^\[(?:(?:secret|pii):[a-z-]+\]|[a-z:-]*…$)/;
/** Expansions and template slots, a format's `%s`, a query's `?`, and stars or dots in place of the text. */
const SLOT =
  /^(?:\\?\$[{(]|\{\{|\{%|#\{|%[({]|<%|\$env:|![A-Z]\w+$|\{[\w.[\]'" ]*\}|<[\w .|:/'-]*(?:>|$)|%\w+%$|%[sdvq]$|\\?\$(?:\d|[@*])$|\[[A-Za-z_ ]+\]$|[*.•…?x_-]+$)/;
const VARIABLE = /^\\?\$([A-Za-z_]\w*)(?=$|[^\w!@#%^&*]|@\w+[.:/])/;
/** Where a secret is kept. */
const PLACE =
  /^(?:(?:op|vault|file|keyring):\/\/|arn:aws|(?:env|file|os\.environ)[:/]|(?:~|\.\.?)\/|\/(?:[a-z]{3,}|Users)(?:\/|$)|[A-Z]:\\)/;

/** Whether it is no value of its own: a keyword, a mask, or something that stands for a value kept elsewhere. */
export function isReference({ text, quote }: Pick<Value, 'text' | 'quote'>): boolean {
  if (NO_VALUE.test(text)) return true;
  if (MASKED.test(text)) return /^\[[^\]]*\]?\W*$/.test(text) || !quote;
  if (isScrambled(text) && !(PLACE.test(text) && /^[\w ./:\\~@-]+$/.test(text))) return false;
  if (text.includes('${') || SLOT.test(text))
    return !looksRandom(/[\w+/-]{16,}/.exec(text.replace(/\$\{[^}]{0,80}\}?/g, ' '))?.[0] ?? '');
  const variable = VARIABLE.exec(text)?.[1];
  if (!variable) return PLACE.test(text);
  // Single quotes keep a shell from expanding, though they may be inside double ones.
  if (variable === variable.toUpperCase() && (quote !== "'" || oddness(variable) < 0.42)) return true;
  return quote === "'" ? isWords(variable) : variable.length < 12 || !looksRandom(variable);
}

/** Words and then a hash or a short id, as in `deps-9f86d081`: the name of a cache, a pod or a file. */
const LABELLED_ID = /^(?:(?:[a-z]{3,16}|[A-Z]{3,8})[-/:]){1,6}(?:[\da-f]+|[A-Za-z\d]{1,15})$/;

/** Whether it has the look of a key, and not of a word, a number, a file or a piece of code. */
export function looksGenerated(value: string, minLength = 8): boolean {
  if (value.length < minLength || /\s|:\/\/|\.[a-z]{2,5}$|^[\w.]+[([]|\[.*\]|^\{"/.test(value.slice(0, 256)))
    return false;
  if (LABELLED_ID.test(value)) return false;
  return looksRandom(value) || (value.length >= 16 && /^(?=.*\d)[A-Za-z\d]+$/.test(value) && oddness(value) >= 0.3);
}
