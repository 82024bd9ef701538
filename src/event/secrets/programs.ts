// Passwords that only their place marks: among a client program's arguments, on its input, in a statement or a call.
import { type Cues, cueFinder } from '../cues.ts';
import { afterSeparator, passwordsOf, wordsAfter } from './arguments.ts';
import { CLIENTS, type Client } from './clients.ts';
import { isCredentialFile, meaningOf } from './names.ts';
import { isAlnum, lineBefore, matchAt, type Secret, startsWord } from './span.ts';
import { bareValue, endOf, isReference, looksGenerated, type Value, valueAt } from './values.ts';

/** Gives the passwords that go with the word between `at` and `end`. */
type Reader = (text: string, at: number, end: number) => (Value | undefined)[];

/** Commands that read a secret from their input. */
const READS_SECRET = [
  /--(?:password-stdin|with-token|with-api-key|passphrase-fd)\b|\bsudo (?:-\w+ )*-[a-zA-Z]*S/,
  /\b(?:chpasswd|passwd|smbpasswd|vncpasswd|kinit|cryptsetup|htpasswd|login)(?![\w./-])(?<!(?:grep|rg|\/)\W*\w+)/,
  /\bsecrets? (?:put|set|create|versions add)\b|\benv add\b|\bsecret-tool store\b|\bpass insert\b/,
];

function secretsInInput(text: string, command: string, input: Value[]): (Value | undefined)[] {
  if (!READS_SECRET.some((pattern) => pattern.test(command))) return [];
  return command.includes('chpasswd')
    ? input.map((line) => afterSeparator(text, line))
    : input.filter((line) => !/^[yn]$/.test(line.text));
}

/** In a file of credentials, a comment stays, and a line with a name is judged by that name. */
const isBareLine = ({ text }: Value) => !/^# |^[\w. ]+=[^=]|: /.test(text);

const PIPE_OR_FILE = /\s{0,8}(?:\\\n\s{0,16})?(\||>>?)\s{0,16}([^|;&\n]{1,200})/y;

/** `echo … | docker login`, and `echo … > token.txt`. */
const echo: Reader = (text, at, end) => {
  const words = wordsAfter(text, text.slice(at, end), end);
  const [, sign, target] = matchAt(PIPE_OR_FILE, text, words.at(-1)?.next ?? end) ?? [];
  if (!target) return [];
  const printed = words.filter((word) => !/^-[neE]+$|^%s/.test(word.text));
  // HTTP's Basic scheme, put together by hand.
  if (sign === '|' && /^(?:openssl )?base64\b/.test(target))
    return printed.filter((word) => /^[\w.@${}-]+:(?! )/.test(word.text)).map((word) => afterSeparator(text, word));
  if (sign === '|') return secretsInInput(text, target, printed);
  if (isCredentialFile(/[^\s"']+/.exec(target)?.[0] ?? '')) return printed.filter(isBareLine);
  const file = /([\w.-]+?)(?:\.txt)?["']?(?:\s|$)/.exec(target)?.[1];
  if (!file || meaningOf(file) === 'none') return [];
  return printed.filter((word) => looksGenerated(word.text) && !/=[^=]/.test(word.text));
};

const HERE_DOCUMENT = /(-? ?["']?(\w{1,20})["']?\r?\n)((?:.{1,200}\n){1,8}?)\s{0,8}\2\b/y;
/** The same in a row that was stored on one line, and perhaps cut. */
const FLAT_DOCUMENT = /(-? ?["']?(\w{1,20})["']? )(?![|>&;])(.{1,400}?)(?: \2\b|…$)/y;

/** `docker login … <<< text`, and the same with a here-document. */
const hereText: Reader = (text, at, end) => {
  const command = lineBefore(text, at).split(/[|;&]/).at(-1)!;
  const [string] = matchAt(/< */y, text, end) ?? [];
  if (string) return secretsInInput(text, command, [valueAt(text, end + string.length) ?? []].flat());
  const [, head = '', , body = ''] = matchAt(HERE_DOCUMENT, text, end) ?? matchAt(FLAT_DOCUMENT, text, end) ?? [];
  const start = end + head.length;
  const lines = [...body.matchAll(/.+/g)].map((line) =>
    bareValue(text, start + line.index, start + line.index + line[0].length),
  );
  const file = /> *["']?([^\s"']+)["']?$/.exec(command)?.[1];
  return file && isCredentialFile(file) ? lines.filter(isBareLine) : secretsInInput(text, command, lines);
};

/** How far from its data a manifest may say what kind it is. */
const MANIFEST_REACH = 600;

/** Each entry under `data` or `stringData` in a Kubernetes Secret. */
const manifest: Reader = (text, at, end) => {
  const block = (at === 0 || text[at - 1] === '\n') && matchAt(/:\r?\n(?: +\S.*(?:\n|$)){1,64}/y, text, end)?.[0];
  if (!block) return [];
  const above = text
    .slice(Math.max(at - MANIFEST_REACH, 0), at)
    .split('\n---')
    .at(-1);
  const below = text.slice(end, end + MANIFEST_REACH).split('\n---')[0];
  if (!/^kind: *["']?Secret\b/m.test(`${above}${below}`)) return [];
  return [...block.matchAll(/^ +[\w.-]+: +/gm)].map((entry) => valueAt(text, end + entry.index + entry[0].length));
};

/** The same in a row that was stored on one line. */
const flatManifest: Reader = (text, at, end) => {
  const block = text[at - 1] === ' ' && matchAt(/:(?: (?!kind:|type:|metadata:)[\w.-]+: \S+){1,64}/y, text, end)?.[0];
  if (!block || !/\bkind: Secret /.test(lineBefore(text, at, MANIFEST_REACH).split(' --- ').at(-1)!)) return [];
  return [...block.matchAll(/ [\w.-]+: /g)].map((entry) => valueAt(text, end + entry.index + entry[0].length));
};

const after =
  (between: RegExp): Reader =>
  (text, _, end) =>
    matchAt(between, text, end) ? [valueAt(text, between.lastIndex)] : [];

/** Calls that take a user and then a password, and those that take an address before them. */
const userAndPassword = after(/(?: ?= ?)?\(\s{0,40}(\\?["'])[^"'\s]{1,80}\1,\s{0,40}(?=\\?["'])/y);
const addressUserAndPassword = after(/\((?:[^,()\n]{1,200},\s{0,40}){2}(?=\\?["'])/y);

const READERS: [words: string, Reader][] = [
  ['echo|printf', echo],
  [' <<', hereText],
  ['data|stringData', manifest],
  ['data|stringData', flatManifest],
  [
    'net use|NET USE',
    after(/ +(?:[a-z]: +|\* +)?(?:["']\\[^"'\n]{1,200}["']|\\\S{1,200}) +(?:\/\S{1,80} +){0,4}(?![/&|>]|\d>)/iy),
  ],
  ['config pypi-token', after(/\.[\w-]{1,80} +(?![-&|>])/y)],
  ['config http-basic', after(/\.[\w-]{1,80} +[^\s-]\S{0,80} +(?![-&|>])/y)],
  ['IDENTIFIED', after(/\s+(?:with\s+\S+\s+)?(?:by|as(?=\s+'))\s+(?!random\b)(?:password\s+)?/iy)],
  // In small letters it may be part of a sentence.
  ['identified', after(/\s+(?:with\s+\S+\s+)?by\s+(?=\\?["']|[A-Za-z]+\d)/iy)],
  ['PASSWORD FOR', after(/ +\S+ *= *(?:PASSWORD\()?/y)],
  ['auth|login|authenticate|BasicAuth|HTTPBasicAuth|HTTPDigestAuth|SetBasicAuth|basicAuth|basic_auth', userAndPassword],
  ['NetworkCredential|PasswordAuthentication|UsernamePasswordCredentials|PlainCredentials', userAndPassword],
  ['jwt.sign|jwt.verify|jwt.encode|jwt.decode', after(/\((?:\{[^{}]{0,200}\}|[\w.]{1,40}),\s{0,40}(?=\\?["'])/y)],
  // What an `expect` script types at a prompt.
  ['password|Password', after(/[: ]{0,3}\\?["'][;\s{]{1,20}send +(?:-- +)?/y)],
  ['getConnection|mysqli|mysqli_connect|PDO', addressUserAndPassword],
];

const findWords = cueFinder<Client | Reader>(() => [
  ...READERS.map((entry): Cues<Reader> => [entry[0].split('|'), entry[1]]),
  ...CLIENTS.map((client): Cues<Client> => [client.programs.split('|'), client]),
]);

export function findPlaced(text: string, found: Secret[]): void {
  findWords(text, (meaning, word, at) => {
    const name = word.trimEnd();
    const end = at + name.length + (text.startsWith('.exe', at + name.length) ? 4 : 0);
    if (meaning !== hereText && (isAlnum(text.charCodeAt(end)) || !startsWord(text, at))) return;
    // In an address or a path, a program's name has no arguments.
    if (typeof meaning !== 'function' && !' \t"\'\\'.includes(text[end]!)) return;
    const values =
      typeof meaning === 'function' ? meaning(text, at, end) : passwordsOf(meaning, text, wordsAfter(text, name, end));
    for (const value of values) {
      if (value && /[\p{L}\d]/u.test(value.text) && !isReference(value))
        found.push({ start: value.start, end: endOf(text, value), kind: 'password' });
    }
    return undefined;
  });
}
