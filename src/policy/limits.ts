// A host lets a call through when its hook times out, and a short command can stand for endless work, so the guard's
// work has limits. Passing one ends the reading with a RangeError, as running out of stack does, and the call is refused.

/** Scripts, substitutions and function calls inside one another. */
export const MAX_DEPTH = 16;
/** Substitutions and `${...}` inside one another. The parser scans each level anew, so a long script gets fewer. */
export const maxNesting = (length: number): number => (length > 50_000 ? 8 : 24);
/** Times that `<<` may occur in a script before its last here-document. */
export const MAX_HERE_DOCUMENTS = 2000;
/** Wrappers such as `sudo` around one command. */
export const MAX_WRAPPERS = 32;
/** Files that one read, search or patch tool names, and the length of each name, which is Windows' own limit. */
export const MAX_FILES = 20_000;
export const MAX_PATH = 32_767;
/** Units of work for one call, whatever its length. A unit is about one word or operator of shell code. */
export const MAX_WORK = 1_000_000;

export function refuse(): never {
  throw new RangeError('The call is too complex to read.');
}

export function checkLimit(amount: number, limit = MAX_WORK): void {
  if (amount > limit) refuse();
}

/** The work of one pass over text that is only searched. */
export const costOfText = (length: number): number => length >> 6;
/** The work of splitting SQL, or code for an interpreter, into tokens. */
export const costOfTokens = (length: number): number => length >> 1;

/** The characters in some words, with one for each gap. */
export const sizeOf = (words: readonly string[]): number => words.reduce((sum, word) => sum + word.length + 1, 0);

/** A copy of `words` for each value, which takes the place of `slot`. */
export function fillIn(words: string[], slot: string, values: string[]): string[][] {
  const pieces = words.map((word) => (word.includes(slot) ? word.split(slot) : [word]));
  const slots = pieces.reduce((sum, { length }) => sum + length - 1, 0);
  checkLimit((values.length - 1) * sizeOf(words) + (slots - 1) * sizeOf(values));
  return values.map((value) => pieces.map((parts) => (parts.length > 1 ? parts.join(value) : parts[0]!)));
}
