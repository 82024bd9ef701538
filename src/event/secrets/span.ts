// Places in a text, and reading around them at a bounded cost.

export interface Span {
  start: number;
  end: number;
}

export interface Secret extends Span {
  /** What it is, as in the mask `[secret:github-token]`. */
  kind: string;
  /** Sure enough to raise a flag. */
  real?: boolean;
  /** Of a shape that is masked even in an id. */
  inNames?: boolean;
}

/** What a sticky pattern matches at a place. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Where a sticky pattern's match ends, or `at` if it has none. */
export function skip(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

export const textBefore = (text: string, at: number, reach: number): string => text.slice(Math.max(at - reach, 0), at);

/** The part of its line that comes before a place, or the last `reach` characters of that. */
export function lineBefore(text: string, at: number, reach = 160): string {
  const before = textBefore(text, at, reach);
  return before.slice(before.lastIndexOf('\n') + 1);
}

export const isAlnum = (code: number): boolean =>
  (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);

/** Escapes that end in a letter or digit: `%20`, `\n`, `\u003d` and a terminal's colours. */
const ESCAPE = /(?:%[\dA-Fa-f]{2}|\\[nrt]|\\u00[\da-f]{2}|\[[\d;]{1,8}m)$/;

export function startsWord(text: string, at: number): boolean {
  if (text[at - 1] === '\\') return !'nrt'.includes(text[at]!);
  if (!isAlnum(text.charCodeAt(at - 1))) return true;
  const mayEscape = text[at - 2] === '\\' || text[at - 3] === '%' || text[at - 1] === 'm' || text[at - 6] === '\\';
  return mayEscape && ESCAPE.test(textBefore(text, at, 10));
}
