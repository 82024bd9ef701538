// Finds and masks secrets and personal data. Text is always masked before it is clipped.
import { tildeHome } from './home-folder.ts';
import type { Pattern } from './pattern.ts';
import { PERSONAL_PATTERNS } from './personal.ts';
import { secretsIn, secretsInName, sureKindsIn } from './secrets.ts';
import { clip, oneLine, visible } from './visible.ts';

const HINTS = [...new Set(PERSONAL_PATTERNS.map(({ hint }) => hint))];

/** Each kind has an `@`, a `:` or at least four digits. Counting them in a short text spares a hook every hint. */
function isTooPlain(text: string): boolean {
  if (text.length > 200 || text.includes('@') || text.includes('%40') || text.includes(':')) return false;
  let digits = 0;
  for (let at = 0; at < text.length; at++) if (text[at]! >= '0' && text[at]! <= '9') digits++;
  return digits < 4;
}

/** The patterns of personal data whose hints a text passes, in their order. */
function personalPatterns(text: string): Pattern[] {
  if (isTooPlain(text)) return [];
  const passed = HINTS.filter((hint) => hint(text));
  return passed.length ? PERSONAL_PATTERNS.filter(({ hint }) => passed.includes(hint)) : [];
}

/** A cut can split a match, so it is made at least this far past the text that is kept. A quoted password is the longest. */
const MARGIN = 600;
/** The most text that is masked to make one clipped line. */
const MAX_PREFIX = 4096;

/** The flags that a text raises, such as `secret:aws-key` and `pii:email`. */
export function sensitiveFlags(text: string): string[] {
  const personal = personalPatterns(text).filter(({ regex, check }) => {
    for (const [match] of text.matchAll(regex)) if (check?.(match) !== false) return true;
    return false;
  });
  return [...new Set(sureKindsIn(text))].map((kind) => `secret:${kind}`).concat(personal.map(({ flag }) => flag));
}

type FindSecrets = typeof secretsIn;

function maskOnce(text: string, findSecrets: FindSecrets): string {
  let masked = '';
  let from = 0;
  for (const { start, end, kind } of findSecrets(text)) {
    masked += `${text.slice(from, start)}[secret:${kind}]`;
    from = end;
  }
  masked += text.slice(from);
  for (const { flag, regex, check } of personalPatterns(masked))
    masked = masked.replace(regex, (match) => (check?.(match) === false ? match : `[${flag}]`));
  return masked;
}

const MAX_ROUNDS = 4;

/** Repeats a step until it changes nothing. A mask or a cut changes how the text beside it reads. */
function settle(text: string, step: (text: string) => string): string {
  let settled = step(text);
  for (let round = 1, last = text; settled !== last && round < MAX_ROUNDS; round++)
    [last, settled] = [settled, step(settled)];
  return settled;
}

/** Replaces each secret and personal datum with its flag in brackets. Masked text comes back as it is. */
export const mask = (text: string): string => settle(text, (next) => maskOnce(next, secretsIn));

/** A secret that the cut splits would match nothing, so the word at the cut goes too. */
function prefixOf(text: string, length: number): string {
  if (text.length <= length) return text;
  let end = length;
  while (end > 0 && /[\w.+/=@-]/.test(text[end - 1]!)) end--;
  return `${text.slice(0, end)}…`;
}

function redactOnce(text: string, limit: number, home: string | undefined, findSecrets: FindSecrets): string {
  const maskedTo = (length: number) =>
    tildeHome(maskOnce(prefixOf(text, length), findSecrets), home).replaceAll('\r\n', '\n');
  const short = limit + MARGIN + 100;
  let safe = maskedTo(short);
  // Masking shortens a text, which brings the cut nearer.
  if (text.length > short && safe.length < limit + MARGIN) safe = maskedTo(Math.max(MAX_PREFIX, 2 * short));
  return clip(visible(safe.slice(0, limit + 2)), limit);
}

/** Done ahead, so that the first round of masking usually changes nothing and is the only one. */
const tilded = (text: string, home?: string) => (text.length > MAX_PREFIX ? text : tildeHome(text, home));

/** Text that is safe to store: masked, with home folders as `~`, nothing invisible, and at most `limit` long. */
export const redact = (text: string, limit: number, home?: string): string =>
  settle(tilded(text, home), (next) => redactOnce(next, limit, home, secretsIn));

/** As `redact`, on one line. */
export const redactLine = (text: string, limit: number, home?: string): string =>
  settle(tilded(text, home), (next) => oneLine(redactOnce(next, limit, home, secretsIn)));

/** As `redactLine`, for the name or id of a session, an agent, a tool or the like. It hides nothing for looking random. */
export const redactName = (text: string, limit: number, home?: string): string =>
  oneLine(redactOnce(text, limit, home, secretsInName));
