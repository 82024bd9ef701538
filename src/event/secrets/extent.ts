// Where a value ends that has no quotes of its own. A password may hold any character, so what surrounds it must tell.
import { isScrambled } from './random.ts';
import { SCHEME, type Site, secretOf } from './site.ts';
import { matchAt, skip } from './span.ts';
import { BARE_LIMIT, bareValue, quotedAt, type Value } from './values.ts';

export const startsLine = ({ before }: Site): boolean => /^[\s\d→+-]*(?:export +)?["']?$/.test(before);

/** The quote that opens a string of settings, as in `'NAME=value'` and `"user=kim&password=value"`. */
const OPENS_STRING = /(?:^|[\s=([,])(\\?["'])(?:[\w ]+=[^\s&;"']*[&;])*$/;
/** Options whose argument is one setting. To some programs, `-e` gives a script or a pattern. */
const TAKES_ONE =
  /\s(?:(?<!\b(?:node|bun|perl|ruby|lua|Rscript|osascript|sed|grep|rg|echo) (?:-\S+ ){0,3})-e|--env|-H|--header|--build-arg|--from-literal|--data-urlencode)[ =]\\?["']$/;

const TO_ENV_FILE = / *>>? *[\w./~-]{0,80}\.env\b/y;

/** What plainly is no part of a value: another setting, a command, an option, a comment, or a word of a sentence. */
const SOMETHING_ELSE =
  /[&;,] ?(?:[A-Za-z][a-z_.]{2,}(?: ?[A-Z][a-z]+)*|[A-Z_]{3,}|id)=|\\n(?:[A-Z_]{3}|[a-z_]{3,}[:=]|$)|\s*$|\s+(?:(?:[A-Za-z][a-z][a-z\d_.-]*[:,]?|(?:~|\.\.?|[a-z]*)\/[a-z.][\w./-]+|--?[a-zA-Z][a-z-]*|[#\\|&;>-]{1,2}|\/\/|"?\$\{?[A-Z_@]+\}?"?)(?=[\s;]|$)|(?:[A-Z][A-Z\d_]+|[a-z_.-]{3,})=|\d?>[&/]|[^ -~])/;

/** A mask, or a string with quotes of its own that nothing is joined to. */
const DELIMITED = /\[(?:secret|pii):|[bfru@$]?(\\?["'`])[^\n]{0,512}?\1[;,)]{0,3}(?:[\s"']|$|\w{3,40}=)/y;

/**
 * The value to the end of the string or the line that its name starts. It is given only if it is more than `plain`, the
 * secret that was read as one word.
 */
export function wholeValue(site: Site, sign: string, at: number, plain: Value | undefined): Value | undefined {
  const { text, before } = site;
  const quote = OPENS_STRING.exec(before)?.[1];
  if (!quote && !(startsLine(site) && (/^=|^: /.test(sign) || before === ''))) return;
  // What reads as `==`, `=>` or a type may be a plain sign and the start of the value.
  const start = skip(SCHEME, text, skip(/=|: *| = */y, text, site.end));
  if (start === site.end || matchAt(/\[(?:secret|pii):/y, text, start)) return;
  const near = text.slice(0, start + BARE_LIMIT);
  const { text: all, next } = quote ? quotedAt(near, start, quote) : bareValue(text, start, skip(/.*/y, near, start));
  const isOne =
    quote !== undefined &&
    (TAKES_ONE.test(before) || (matchAt(TO_ENV_FILE, text, next) !== null && !/\\n[A-Z_]{3}|\\n$|\n/.test(all))) &&
    (isScrambled(all) || !/\$\(|^\\?["']/.test(all));
  const isPlainSign = /^(?:=[=>]*|:| =) *$/.test(sign) && at === site.end + sign.length;
  if (!isOne && (!isPlainSign || matchAt(DELIMITED, text, Math.max(start, at)))) return;
  const whole = bareValue(text, start, start + (isOne ? all.length : all.search(SOMETHING_ELSE)));
  if (!plain)
    return isOne || isScrambled(whole.text) ? secretOf(site, { ...whole, quote: quote ?? '"' }, 'password') : undefined;
  const endsLater = !/^["'`;,)\]}\\]{0,3}$/.test(text.slice(plain.end, whole.end));
  const startsEarlier = start < plain.start && (isOne || !plain.quote);
  return endsLater || startsEarlier ? bareValue(text, start, Math.max(whole.end, plain.end)) : undefined;
}
