// What an identifier, a flag or a header says about its value.
import { remembered } from '../remembered.ts';

/**
 * - `password`: any value is secret, even plain words.
 * - `credential`: the same, for a key or token, which never holds a space.
 * - `maybe`: the value is secret if it looks generated. `key` names far more things than secrets.
 * - `none`: no credential, or only something about one, such as its file or its length.
 */
export type Meaning = 'password' | 'credential' | 'maybe' | 'none';

/** Every name of a credential holds one of these, in some letter case. */
export const NAME_PARTS =
  'pass pwd psw psk secret token key cred auth bearer cookie salt pepper hmac mnemonic phrase jwt sessid jsession licen otp signature signing sonar.login';
/** These count only as words of their own. */
export const SHORT_NAMES = 'pat pin sig code dsn sas sid';

/** Meanings are remembered, so a search of the list costs less than making a set of it in every hook. */
const words = (list: string) => ({ has: (word = '') => word !== '' && ` ${list} `.includes(` ${word} `) });

const PASSWORD =
  /(?:pass(?:wo?r?d|phrase|code)|(?<!^old)pwd|pswd?|mnemonic|seedphrase|^psk|^(?:db|pg|ssh|smtp|mail|ftp|sql|redis|user|admin|root|store|key|bind|require|proxy|become|sudo|vault|login|auth|master|mysql|postgres|mongo|ldap|email|imap|wifi)(?:pass|pw)|^masterauth)$/;
const CREDENTIAL = /(?:secret|token|credential|authorization|cookie|sessid|^jsessionid)$/;
/** These are credentials in the name of an environment variable, and anything at all in code. */
const UNSURE = words('key pass pw pat auth salt pepper jwt creds credentials secrets passwords sas signing');
const WEAK =
  /^(?:keys|tokens|cookies|cred|bearer|sig|signature|hmac|otp|totp|pin|dsn|licen[cs]e)$|password|secret|token|.key$/;
const SECRET_KEY =
  /(?:api|access|secret|private|priv|account|encryption|encrypt|decryption|signing|master|licen[cs]e|subscription|app|application|auth|client|consumer|admin|role|service|shared|preshared|hmac|aes|jwt|deploy|webhook|functions|unseal|recovery)keys?$/;
/** Before `key` or `token`, these say that it finds something and opens nothing. */
const OPENS_NOTHING = words(
  'cache sort primary foreign partition range hash row object s3 query public pub publishable idempotency routing ' +
    'group map index lookup dedup unique project issue restore host gpg recv send page next continuation pagination cancellation sync',
);
/** Words that make a switch or a count of the name. */
const SWITCH = words(
  'no not is has use with ask show hide skip require allow enable disable prompt max min num total bos eos pad unk',
);
/** Words for something about a credential. */
const ABOUT = words(
  'id ids address name names file files filename path dir url uri endpoint host port arn ref type kind length len size count ' +
    'limit usage budget ttl expiry expires expiration timeout age at env var header field label prefix policy stdin fd ' +
    'enabled required method mode provider version format algorithm alg user username email error message regex pattern ' +
    'ts tsx js jsx mjs json py go rs rb java md txt yml yaml toml sh pem',
);
/** Words for which one of several it is, or how it is written. */
const VARIANT = words(
  'prod production dev development staging stage test qa live local old new current primary secondary admin root ' +
    'value val string str text plain plaintext raw base b hex data confirm confirmation',
);

function meaningOfWord(word: string, before: string, isVariable: boolean): Meaning {
  if (PASSWORD.test(word) || (word === 'phrase' && /seed|recovery|pass|secret/.test(before))) return 'password';
  if (/^(?:key|token)s?$/.test(word) && OPENS_NOTHING.has(before)) return 'none';
  // Git's setting holds the id of a key.
  if (before === 'user' && word === 'signingkey') return 'none';
  if (word === 'login' && before.endsWith('sonar')) return 'credential';
  if (word === 'code') return /^(?:access|auth|recovery|backup)$/.test(before) ? 'maybe' : 'none';
  if (CREDENTIAL.test(word) || (word.endsWith('key') && SECRET_KEY.test(before + word))) return 'credential';
  if (word === 'pass' || word === 'pw')
    return isVariable || !before || PASSWORD.test(before + word) ? 'password' : 'maybe';
  if (UNSURE.has(word)) return isVariable && before ? 'credential' : 'maybe';
  return WEAK.test(word) ? 'maybe' : 'none';
}

/** The words of an identifier in any style, in small letters. Digits are left out, but for those of `s3`. */
export const wordsOf = (name: string): string[] =>
  (name.match(/[Ss]3|[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());

function meaningOfName(name: string, isVariable: boolean): Meaning {
  const list = wordsOf(name);
  let best: Meaning = 'none';
  for (const [at, word] of list.entries()) {
    const meaning = meaningOfWord(word, list[at - 1] ?? '', isVariable);
    if (meaning === 'none') continue;
    const after = list.slice(at + 1);
    // The id of a secret is how Vault's AppRole spells its password.
    if (ABOUT.has(after.at(-1)!) && `${word} ${after}` !== 'secret id') return 'none';
    const isIt = after.every((part) => VARIANT.has(part)) || (isVariable && !UNSURE.has(word) && after[0] !== 'id');
    if (meaning !== 'maybe' && isIt && !SWITCH.has(list[0]!) && !SWITCH.has(list[at - 1]!)) return meaning;
    best = 'maybe';
  }
  return best;
}

export const meaningOf = remembered((name) => meaningOfName(name, false));

export const isSure = (meaning: Meaning): meaning is 'password' | 'credential' =>
  meaning === 'password' || meaning === 'credential';

/** What a name says of each item of its list. `secrets` and `tokens` mostly list names and words. */
export const meaningOfItems = (name: string): Meaning => meaningOf(name.replace(/(?<=password|key)s$/i, ''));

/** Whether a file's name says that all of it is a credential, as `db_password.txt` does and `password.ts` does not. */
export const isCredentialFile = (path: string): boolean =>
  isSure(
    meaningOf(
      path
        .slice(-80)
        .split(/[\\/]/)
        .at(-1)!
        .replace(/(?<!s)s?(?:\.txt)?$|\.txt$/i, ''),
    ),
  );

/** The same for `NAME=value` as a shell writes it, where capitals mark a setting. */
export const meaningOfVariable = remembered((name) => meaningOfName(name, name === name.toUpperCase()));
