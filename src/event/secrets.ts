// Credentials, by their issuers' prefixes and by the names that people give them.
import { anyCue, nearCue } from './cues.ts';
import type { Pattern } from './pattern.ts';

const PREFIX =
  /A[KS]IA|gh[pousr]_|github_pat_|xox[a-z]-|xapp-|k_live_|whsec_|sk-|AIza|glpat-|npm_|hf_|pypi-|eyJ|SG\.|lsv2_|xai-|gsk_|ya29\./;
const TOKEN_CHARS = new Uint8Array(128).map((_, code) => +/[\w-]/.test(String.fromCharCode(code)));
const isTokenChar = (code: number) => code < 128 && TOKEN_CHARS[code] === 1;
/** Every token has a run of token characters this long, at or just after its prefix. */
const MIN_RUN = 16;

/** Names that say "credential" whatever the value. A bare `token` or `key` is as often a cursor or an id. */
const CREDENTIAL_NAME =
  /(?:(?:api|access|secret|account)[_-]?key|(?:access|auth|api|refresh|bot)[_-]?token|secret|password)\\?["']?[ \t]{0,3}[:=][ \t]{0,3}\\?["']?|\bbearer /i;
/** How far before its first long run a credential's name may start. */
const NAME_REACH = 48;

/** Random text changes between digits, capitals and small letters far more often than a name made of words. */
const looksRandom = (value: string) => value.length < 3.3 * (value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g)?.length ?? 0);
const isPlaceholder = (value: string) => /x{10}|your[-_]|example|placeholder|redacted/i.test(value);

/** A part of each prefix and of each credential's name. */
const TOKEN_CUES = [
  ...'akia asia ghp_ gho_ ghu_ ghs_ ghr_ pat_ xapp k_li sec_ aiza pat- npm_ ypi- lsv2 xai- gsk_ ya29'.split(' '),
  ...'xox sk- hf_ eyj sg.'.split(' '),
  ...'ikey skey tkey _key -key toke cret sswo arer'.split(' '),
];

/** Looks for a prefix or a name only at long runs, which can be found in strides. That is ten times as fast as trying everywhere. */
function holdsToken(text: string): boolean {
  for (let start = 0; start + MIN_RUN <= text.length; ) {
    let at = start + MIN_RUN - 1;
    while (at >= start && isTokenChar(text.charCodeAt(at))) at--;
    if (at < start) {
      for (at = start + MIN_RUN; at < text.length && isTokenChar(text.charCodeAt(at)); ) at++;
      if (PREFIX.test(text.slice(Math.max(start - 5, 0), at))) return true;
      if (CREDENTIAL_NAME.test(text.slice(Math.max(start - NAME_REACH, 0), start))) return true;
    }
    start = at + 1;
  }
  return false;
}

const hasToken = nearCue(TOKEN_CUES, NAME_REACH, holdsToken);

/** Parts of `PRIVATE KEY`, `hooks`, `bearer`, `authorization`, `mysql`, `mariadb`, `sshpass` and `curl`. */
const hasKeyword = anyCue('te k', 'ooks', 'arer', 'oriz', 'ysql', 'iadb', 'shpa', 'curl');

/** Masks every match, and flags only those that look real. */
const doubtful = (pattern: Pattern, isReal: (value: string) => boolean): Pattern[] => [
  { ...pattern, quiet: true },
  { ...pattern, check: isReal },
];

const token = (name: string, body: RegExp): Pattern[] =>
  doubtful({ flag: `secret:${name}`, regex: new RegExp(body, 'g'), hint: hasToken }, (value) => !isPlaceholder(value));

/** Not a variable, a template slot or something already masked. */
const isLiteral = (value: string) => !/^["']?(?:[$%<{[(*]|process\.env|os\.(?:environ|getenv))/.test(value);

const PRIVATE_KEY: Pattern = {
  flag: 'secret:private-key',
  regex: /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z0-9 ]{0,40}-----|$)/g,
  hint: hasKeyword,
};
/** Code that parses keys names the header with no body after it. A file reader may put a line number between. */
const KEY_BODY = /^-----[^-]*-----(?:[\s\d,"'+|→]|\\[rnt]){0,200}[\w/+][\w/+:-]{7}/;
const URL_PASSWORD: Pattern = {
  flag: 'secret:url-password',
  regex: /(?<lead>:\/\/[^\s/:@"']{0,64}:)[^\s/"']{1,256}(?=@)/g,
  hint: (text) => text.includes('@'),
  check: isLiteral,
};

export const SECRET_PATTERNS: Pattern[] = [
  ...doubtful(PRIVATE_KEY, (value) => KEY_BODY.test(value)),
  {
    flag: 'secret:webhook-url',
    regex: /(?<lead>hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)[\w/-]{20,}/g,
    hint: hasKeyword,
  },
  ...token('aws-key', /(?<![A-Z0-9](?<!%..))A[KS]IA[A-Z0-9]{16}(?![A-Z0-9])(?<!EXAMPLE)/),
  ...token('github-token', /gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}/),
  ...token('slack-token', /(?:xox[a-z]|xapp)-\d[A-Za-z0-9-]{10,}/),
  ...token('stripe-key', /[sr]k_live_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9]{24,}/),
  // A key may follow an escape such as `%20` or `\n`, which ends in a letter or digit.
  ...token(
    'model-api-key',
    /(?:(?<![A-Za-z0-9](?<!%..|\\.))(?:sk-|xai-|gsk_|lsv2_|hf_)|sk-ant-[a-z]{3,5}\d\d-)(?=[\w-]{0,60}[\dA-Z])[\w-]{24,}/,
  ),
  ...token('google-key', /AIza[\w-]{35}|ya29\.[\w-]{30,}/),
  ...token('api-token', /glpat-[\w-]{20,}|npm_[A-Za-z0-9]{36}|pypi-AgE[\w-]{40,}|SG\.[\w-]{22}\.[\w-]{43}/),
  ...token('jwt', /(?<![\w-](?<!%..|\\.))eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*/),
  {
    flag: 'secret:authorization',
    regex:
      /(?<lead>\b(?:bearer|authorization["']?[:=] ?["']?(?:basic|token)) +)(?=[\w.~+/=-]{0,40}\d|[\w.~+/=-]{20})[\w.~+/=-]{8,}/gi,
    hint: hasKeyword,
    quiet: true,
  },
  {
    flag: 'secret:password',
    regex:
      /(?<lead>(?:passw(?:or)?d|passphrase|[_-]pwd|[_-]pass|(?<!\[)secret|token|(?:api|access|secret|private|account)[_-]?key|credentials?|cookie)\\?["']?[ \t]{0,3}[:=][ \t]{0,3}|--(?:password|token|secret|api-key) +)(?:\\?"[^"\n]{1,512}"|'[^'\n]{1,512}'|["']?[^\s"'&;]{3,})/gi,
    hint: anyCue('pas', 'pwd', 'ecr', 'tok', 'key', 'oki', 'tia'),
    check: isLiteral,
    quiet: true,
  },
  {
    flag: 'secret:password',
    regex:
      /(?<lead>\b(?:mysql\w{0,6}|mariadb)\b[^|;&\n]{0,200}? -p|\bsshpass +-p *|\bcurl\b[^|;&\n]{0,200}? (?:-u *|--user[ =])["']?[^\s:]{1,64}:)\S+/g,
    hint: hasKeyword,
    check: isLiteral,
    quiet: true,
  },
  // After the patterns that mask a whole value, whatever its characters.
  {
    flag: 'secret:credential',
    regex: new RegExp(String.raw`(?<lead>${CREDENTIAL_NAME.source})[\w+/-]{20,}`, 'gi'),
    hint: hasToken,
    check: (value) => looksRandom(value) && !isPlaceholder(value) && !PREFIX.test(value.slice(0, 12)),
  },
  ...doubtful(URL_PASSWORD, (value) => value.length >= 8 && isLiteral(value) && looksRandom(value)),
];
