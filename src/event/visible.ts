// Makes text fit to show, here and in a page.

/** Control, direction and zero-width characters: they can drive a terminal or hide text from a reader. */
const INVISIBLE = /(?![\n\t])[\p{Cc}\p{Cf}\p{Cs}\u2028\u2029]/gu;

/** Anything but plain ASCII text. */
const UNUSUAL = /[^\n\t -~]/;

const spelled = (char: string) => `<U+${char.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}>`;

/** Shows invisible characters as `<U+202E>`. Line breaks and tabs stay. */
export const visible = (text: string): string => (UNUSUAL.test(text) ? text.replace(INVISIBLE, spelled) : text);

export const oneLine = (text: string): string =>
  (text.includes('  ') || UNUSUAL.test(text) || text.includes('\n') || text.includes('\t')
    ? text.replace(/\s+/g, ' ')
    : text
  ).trim();

export const clip = (text: string, limit: number): string =>
  text.length > limit ? `${text.slice(0, limit - 1).toWellFormed()}…` : text;
