// Reads a command's words, and picks those that a client program takes as passwords.
import type { Client } from './clients.ts';
import { isWords } from './random.ts';
import { skip } from './span.ts';
import { bareValue, looksGenerated, type Value, valueAt } from './values.ts';

/** Spaces, a continued line in any shell, or what parts the items of a list of arguments. */
const GAP =
  /(?:\\?["'](?=,))?(?:[ \t]|,(?=[\s"'\\])|[\\`^]\r?\n|\\ (?= *-)|(?<=,)\r?\n|\[(?=["'-])|args=\[|\\?"args\\?": *\[)+/y;
const MAX_WORDS = 48;

/** A word with quotes inside it, as in `-p'text'`, keeps them in its text. */
function wordAt(text: string, at: number): Value | undefined {
  const value = /^(?:[|;&<>#]|\d>)/.test(text.slice(at, at + 2)) ? undefined : valueAt(text, at);
  if (!value || value.quote) return value;
  const next = skip(/[^\s"'`|;&<\\]*/y, text, value.next);
  const quoted = /^\\?["']/.test(text.slice(next, next + 2)) && valueAt(text, next);
  return quoted ? bareValue(text, at, quoted.next) : { ...value, next };
}

/**
 * The words after a program's name, up to the end of its command or to the same name again. The guard's parser needs a
 * whole script, and this text may as well be a piece of one, a line of a document or a list in JSON.
 */
export function wordsAfter(text: string, program: string, from: number): Value[] {
  const words: Value[] = [];
  for (let end = from; words.length < MAX_WORDS; ) {
    const at = skip(GAP, text, end);
    const word = at > end && wordAt(text, at);
    if (!word || (word.text === program && !word.quote && !words.at(-1)?.text.match(/^-./))) break;
    words.push(word);
    end = word.next;
  }
  return words;
}

/** The rest of a word from `offset`, without any quotes that open there. */
function partOf(text: string, word: Value, offset: number): Value | undefined {
  const start = word.start + offset;
  if (word.quote) return { ...word, start, text: word.text.slice(offset) };
  return start < word.end ? valueAt(text, start) : undefined;
}

/** Switches that are often written in one word with an option that takes a value, as in `curl -su`. */
const BUNDLE = /^-[sSfkLivXqrb]{1,4}.$/;

function optionValue(text: string, option: string, word: Value, next: Value | undefined): Value | undefined {
  const isShort = option.length === 2;
  if (word.text === option || (isShort && word.text.endsWith(option[1]!) && BUNDLE.test(word.text)))
    return next && !/^--?[a-zA-Z][a-z-]*$/.test(next.text) ? next : undefined;
  if (!word.text.startsWith(option)) return;
  if ('=:'.includes(word.text[option.length]!)) return partOf(text, word, option.length + 1);
  return isShort ? partOf(text, word, option.length) : undefined;
}

/** In `docker run --name mysql -p3306:3306`, the option is Docker's. */
const PORTS = /^(?:[\d.]{7,15}:)?\d{2,5}:\d{2,5}(?:\/tcp)?$/;

/** The values of the options, whether they follow a space, an `=`, or a short option directly. */
function optionValues(text: string, words: Value[], options = '', attachedOnly = false): Value[] {
  const values: Value[] = [];
  for (const option of options ? options.split(' ') : []) {
    for (const [i, word] of words.entries()) {
      // To `openssl`, `-keyout` is one long option, and not `-k` with a value.
      if (
        word.text[0] !== option[0] ||
        (!attachedOnly && word.text !== option && /^-[a-z_-]{5,}$|^-key$/.test(word.text) && isWords(word.text))
      )
        continue;
      const value = optionValue(text, option, word, attachedOnly ? undefined : words[i + 1]);
      if (value && !PORTS.test(value.text)) values.push(value);
    }
  }
  return values;
}

/** What follows the first separator in a value such as `user:password`. */
export function afterSeparator(text: string, value: Value, separator = ':'): Value | undefined {
  const at = value.text.indexOf(separator);
  if (at < 0 || value.text.includes('://') || /\[(?:secret|pii)$/.test(value.text.slice(0, at))) return;
  // A key may be given as the user, with no password.
  if (at === value.text.length - 1)
    return looksGenerated(value.text.slice(0, at)) ? bareValue(text, value.start, value.start + at) : undefined;
  return partOf(text, value, at + 1);
}

function passwordOfLogin(text: string, login: Value, { separator, ends }: Client): Value | undefined {
  const password = afterSeparator(text, login, separator);
  const length = password && ends ? password.text.lastIndexOf(ends) : -1;
  return password && length >= 0 ? bareValue(text, password.start, password.start + length) : password;
}

function valueOfSetting(text: string, word: Value): Value | undefined {
  const [, option = '', quote, name] = /^(--from-literal=)?(["'])?(\w[\w.-]*=)/.exec(word.text) ?? [];
  if (!name) return;
  const setting = quote ? valueAt(text, word.start + option.length) : word;
  return setting && partOf(text, setting, quote ? name.length : option.length + name.length);
}

export function passwordsOf(client: Client, text: string, words: Value[]): (Value | undefined)[] {
  const { option, attached, login, operand, settings } = client;
  const when = client.when?.split(' ');
  const starts = when ? words.findIndex((word) => when.includes(word.text)) : -1;
  if (when && starts < 0) return [];
  const own = words.slice(starts + 1);
  const operands = own.filter((word) => word.quote || !/^[-/]\w{0,16}(?::|$)|^--/.test(word.text));
  const logins = login === '' ? operands.slice(0, 1) : optionValues(text, own, login);
  return [
    ...optionValues(text, own, option).slice(0, client.wraps ? 1 : undefined),
    ...optionValues(text, own, attached, true),
    ...logins.map((value) => passwordOfLogin(text, value, client)),
    operand === undefined ? undefined : operands.at(operand),
    ...(settings ? own.map((word) => valueOfSetting(text, word)) : []),
  ];
}
