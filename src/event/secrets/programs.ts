// Passwords that only their place marks: among a client program's arguments, on its input, or in a statement.
import { cueFinder } from '../cues.ts';
import { CLIENTS, type Client } from './clients.ts';
import { meaningOf } from './names.ts';
import { isWords } from './random.ts';
import { isAlnum, matchAt, type Secret, skip } from './span.ts';
import { bareValue, endOf, isReference, looksGenerated, type Value, valueAt } from './values.ts';

/** Spaces, a continued line in any shell, or the comma of a list of arguments. */
const GAP = /(?:\\?["'](?=,))?(?:[ \t,]|[\\`^]\r?\n|\\ (?= *-)|(?<=,)\r?\n|\[(?=["'-])|args=\[|\\?"args\\?": *\[)+/y;
const MAX_WORDS = 48;

/** A word's text is as written, with any quotes inside it. */
interface Command {
  words: Value[];
  end: number;
}

/**
 * The words after a program's name. The guard's parser needs a whole script, and this text may as well be a piece of
 * one, a line of a document or a list in JSON.
 */
function commandAt(text: string, from: number): Command {
  const words: Value[] = [];
  let end = from;
  while (words.length < MAX_WORDS) {
    const at = skip(GAP, text, end);
    const first = at > end && !/^(?:[|;&<>#]|\d>)/.test(text.slice(at, at + 2)) ? valueAt(text, at) : undefined;
    if (!first) break;
    const glued = first.quote
      ? undefined
      : /^\\?["']/.test(text.slice(first.next, first.next + 2)) && valueAt(text, first.next);
    const word = glued ? bareValue(text, at, glued.next) : first;
    words.push(word);
    end = word.next;
  }
  return { words, end };
}

/** The rest of a word from `offset`, without any quotes that open there. */
function partOf(text: string, word: Value, offset: number): Value | undefined {
  const start = word.start + offset;
  return word.quote
    ? { ...word, start, text: word.text.slice(offset) }
    : start < word.end
      ? valueAt(text, start)
      : undefined;
}

/** The values of the options, whether they follow a space, an `=`, or a short option directly. */
function optionValues(text: string, words: Value[], options: string, attachedOnly = false): (Value | undefined)[] {
  return words.flatMap((word, i) =>
    options.split(' ').flatMap((option) => {
      const isShort = option.length === 2;
      const endsBundle = isShort && /^-[sSfkLivXqrb]{1,4}.$/.test(word.text) && word.text.endsWith(option[1]!);
      if (word.text === option || endsBundle)
        return attachedOnly || /^--?[a-zA-Z][a-z-]*$/.test(words[i + 1]?.text ?? '') ? [] : [words[i + 1]];
      if (!word.text.startsWith(option)) return [];
      const hasSign = /[=:]/.test(word.text[option.length]!);
      if (!hasSign && (!isShort || (!attachedOnly && /^-[a-z_-]{3,}$/.test(word.text) && isWords(word.text))))
        return [];
      return [partOf(text, word, option.length + +hasSign)];
    }),
  );
}

/** What follows the first separator in a value such as `user:password`. */
function afterSeparator(text: string, value: Value | undefined, separator: RegExp): Value | undefined {
  const at = value?.text.search(separator) ?? -1;
  if (
    !value ||
    at < 0 ||
    /^\[(?:secret|pii):/.test(value.text.slice(Math.max(at - 7, 0))) ||
    value.text.includes('://')
  )
    return;
  // A key may be given as the user, with no password.
  if (at === value.text.length - 1) return looksGenerated(value.text) ? value : undefined;
  return partOf(text, value, at + 1);
}

function upTo(value: Value | undefined, mark: string | undefined): Value | undefined {
  const at = value && mark ? value.text.lastIndexOf(mark) : -1;
  return at < 0
    ? value
    : { ...value!, end: value!.start + at, text: value!.text.slice(0, at), quote: value!.quote || '@' };
}

function passwordsOf(client: Client, text: string, words: Value[]): (Value | undefined)[] {
  const { when, option, attached, login, operand, settings } = client;
  const starts = when ? words.findIndex((word) => when.split(' ').includes(word.text)) : -1;
  if (when && starts < 0) return [];
  const own = words.slice(starts + 1);
  const operands = own.filter((word) => !/^[-/]\w*$|^--/.test(word.text));
  const separator = client.separator ?? /:/;
  const logins = login === '' ? operands.slice(0, 1) : login ? optionValues(text, own, login) : [];
  return [
    ...(option ? optionValues(text, own, option).slice(0, client.wraps ? 1 : undefined) : []),
    ...(attached ? optionValues(text, own, attached, true) : []),
    ...logins.map((value) => upTo(afterSeparator(text, value, separator), client.ends)),
    ...(operand === undefined ? [] : [operands.at(operand)]),
    ...(settings ? own : []).map((word) => {
      const name = /^(?:--from-literal=)?["']?\w[\w.-]*=/.exec(word.text)?.[0];
      const quoted = name && /["']/.test(name) ? valueAt(text, word.start + name.search(/["']/)) : undefined;
      return quoted ? afterSeparator(text, quoted, /=/) : name ? partOf(text, word, name.length) : undefined;
    }),
  ];
}

/** Commands that read a secret from their input. */
const READS_SECRET =
  /--(?:password-stdin|with-token|with-api-key|passphrase-fd|stdin)\b(?<!(?:git|eslint|prettier) .*)|\bsudo (?:-\w+ )*-[a-zA-Z]*S|\b(?:chpasswd|passwd|smbpasswd|kinit|cryptsetup|htpasswd|login)(?![\w./-])(?<!(?:grep|rg|\/)\W*\w+)|\bsecrets? (?:put|set|create|versions add)\b|\benv add\b|\bsecret-tool store\b/;

/** `echo … | docker login`, and `echo … > token.txt`. */
function echoed(text: string, { words, end }: Command): (Value | undefined)[] {
  const printed = words.filter((word) => !/^-[neE]+$|^%s/.test(word.text));
  const [, sign, rest] = matchAt(/\s{0,8}(?:\\\n\s{0,16})?(\||>>?)\s{0,16}([^|;&\n]{1,200})/y, text, end) ?? [];
  if (!rest) return [];
  if (sign === '|' && READS_SECRET.test(rest))
    return rest.includes('chpasswd')
      ? printed.map((word) => afterSeparator(text, word, /:/))
      : printed.filter((word) => !/^(?:y|n|yes|no)$/.test(word.text));
  const file = sign === '|' ? '' : /([\w.-]+?)(?:\.txt)?["']?(?:\s|$)/.exec(rest)?.[1];
  return file && meaningOf(file) !== 'none'
    ? printed.filter((word) => looksGenerated(word.text) && !/=./.test(word.text))
    : [];
}

type Reader = (text: string, at: number, end: number) => (Value | undefined)[];

const after =
  (between: RegExp): Reader =>
  (text, _, end) =>
    matchAt(between, text, end) ? [valueAt(text, between.lastIndex)] : [];

const echo: Reader = (text, _, end) => echoed(text, commandAt(text, end));
const hereString: Reader = (text, at, end) => {
  const command = /[^|;&\n]*$/.exec(text.slice(Math.max(at - 160, 0), at))![0];
  return READS_SECRET.test(command) ? [valueAt(text, skip(/ */y, text, end))] : [];
};

/** Each entry under `data` or `stringData` in a Kubernetes Secret. */
const manifest: Reader = (text, at, end) => {
  const [start, stop] = [Math.max(at - 600, 0), end + 600];
  const block = matchAt(/:\r?\n((?: +\S.*(?:\n|$)){1,64})/y, text, end);
  const [above, below] = [text.slice(start, at).split('\n---').at(-1), text.slice(end, stop).split('\n---')[0]];
  if (!block || (at > 0 && text[at - 1] !== '\n') || !/^kind: *["']?Secret\b/m.test(`${above}${below}`)) return [];
  return [...block[0].matchAll(/^ +[\w.-]+: +/gm)].map((entry) => valueAt(text, end + entry.index + entry[0].length));
};

const OTHERS: Record<string, Reader> = {
  echo,
  printf: echo,
  '<<<': hereString,
  IDENTIFIED: after(/\s+(?:with\s+\S+\s+)?(?:by|as(?=\s+'))\s+(?!random\b)(?:password\s+)?/iy),
  // In small letters it may be part of a sentence.
  identified: after(/\s+(?:with\s+\S+\s+)?by\s+(?=\\?["']|[A-Za-z]+\d)/iy),
  'PASSWORD FOR': after(/ +\S+ *= *(?:PASSWORD\()?/y),
  stringData: manifest,
  data: manifest,
};

const findPrograms = cueFinder<Client | Reader>(() => {
  const cues: { word: string; meaning: Client | Reader }[] = [];
  for (const word in OTHERS) cues.push({ word, meaning: OTHERS[word]! });
  for (const client of CLIENTS)
    for (const name of client.programs.split(' ')) cues.push({ word: name.padEnd(3), meaning: client });
  return cues;
});

export function findArguments(text: string, found: Secret[]): void {
  findPrograms(text, ({ word, meaning }, at) => {
    const named = at + word.trimEnd().length;
    const end = text.startsWith('.exe', named) ? named + 4 : named;
    if (word !== '<<<' && (isAlnum(text.charCodeAt(at - 1)) || isAlnum(text.charCodeAt(end)))) return;
    const values =
      typeof meaning === 'function' ? meaning(text, at, end) : passwordsOf(meaning, text, commandAt(text, end).words);
    for (const value of values)
      if (value && /[\p{L}\d]/u.test(value.text) && !isReference(value))
        found.push({ start: value.start, end: endOf(text, value), kind: 'password' });
    return undefined;
  });
}
