// Finds and masks secrets and personal data. Text is always masked before it is clipped.
import { tildeHome } from './home-folder.ts';
import type { Pattern } from './pattern.ts';
import { PERSONAL_PATTERNS } from './personal.ts';
import { SECRET_PATTERNS } from './secrets.ts';
import { clip, visible } from './visible.ts';

/** Gives the patterns whose hints a text passes, in their order. */
function byHints(patterns: Pattern[]): (text: string) => Pattern[] {
  const hints = [...new Set(patterns.map(({ hint }) => hint))];
  return (text) => {
    const passed = hints.filter((hint) => hint(text));
    return passed.length ? patterns.filter(({ hint }) => passed.includes(hint)) : [];
  };
}

const PATTERNS = [...SECRET_PATTERNS, ...PERSONAL_PATTERNS];
const masking = byHints(PATTERNS);
const flagging = byHints(PATTERNS.filter((pattern) => !pattern.quiet));

/** A cut can split a match, so it is made at least this far past the text that is kept. A quoted password is the longest. */
const MARGIN = 600;
/** The most text that is masked to make one clipped line. */
const MAX_PREFIX = 4096;

/** The flags that a text raises, such as `secret:aws-key` and `pii:email`. */
export function sensitiveFlags(text: string): string[] {
  return flagging(text)
    .filter(({ regex, check }) => {
      regex.lastIndex = 0;
      for (let match = regex.exec(text); match; match = regex.exec(text)) {
        if (check?.(match[0].slice(match.groups?.lead?.length)) !== false) return true;
      }
      return false;
    })
    .map((pattern) => pattern.flag);
}

/** Replaces each secret and personal datum with its flag in brackets. */
export function mask(text: string): string {
  let masked = text;
  for (const { flag, regex, check } of masking(text)) {
    if (masked.search(regex) < 0) continue;
    masked = masked.replace(regex, (match, ...rest) => {
      const lead: string = rest.at(-1)?.lead ?? '';
      return check?.(match.slice(lead.length)) === false ? match : `${lead}[${flag}]`;
    });
  }
  return masked;
}

/** A secret that the cut splits would match nothing, so the word at the cut goes too. */
function prefixOf(text: string, length: number): string {
  if (text.length <= length) return text;
  let end = length;
  while (end > 0 && /[\w.+/=@-]/.test(text[end - 1]!)) end--;
  return `${text.slice(0, end)}…`;
}

/** Text that is safe to store: masked, with home folders as `~`, nothing invisible, and at most `limit` long. */
export function redact(text: string, limit: number, home?: string): string {
  const maskedTo = (length: number) => tildeHome(mask(prefixOf(text, length)), home).replaceAll('\r\n', '\n');
  const short = limit + MARGIN + 100;
  let safe = maskedTo(short);
  // Masking shortens a text, which brings the cut nearer.
  if (text.length > short && safe.length < limit + MARGIN) safe = maskedTo(Math.max(MAX_PREFIX, 2 * short));
  return clip(visible(safe.slice(0, limit + 2)), limit);
}

/** As `redact`, on one line. */
export const redactLine = (text: string, limit: number, home?: string): string =>
  redact(text, limit, home)
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
