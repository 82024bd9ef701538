// What the kinds of personal number share.
import type { Pattern } from '../pattern.ts';

export const { raw } = String;
export const regex = (...parts: string[]): RegExp => new RegExp(parts.join(''), 'gi');

/** Not part of a longer word, number or id. In JSON text, a line break is the letters `\n`. */
export const START = raw`(?:(?<!\w|\w[.-])|(?<=\\[nt]))`;
export const END = raw`(?!\w|[.-]\d|-[a-f]{4})`;

/** A number and its label lie within this many characters of its start. */
const REACH = 48;

export interface Kind extends Pick<Pattern, 'flag' | 'check'> {
  /** Something small that is in or near every match. */
  sign: RegExp;
  source: string;
}

export interface Family {
  /** Passed by every text that holds one of the kinds. */
  mayHold(text: string): boolean;
  /** Global. It ends `length` characters after each place where `start` matches. */
  finder: RegExp;
  length: number;
  start: string;
  kinds: Kind[];
}

/** In a text with more numbers than this, it is quicker to look for each sign once. */
const MANY_NUMBERS = 16;

/**
 * A full pattern costs about 10 ns a character, and a millisecond to compile in each hook run. So it is compiled only
 * once its sign has shown, tried only where the finder stops, and run over a whole text only once it has matched there.
 */
export function patternsOf({ mayHold, finder, length, start, kinds }: Family): Pattern[] {
  const sticky = new Map<Kind, RegExp>();

  function matchesAt(kind: Kind, text: string, at: number): boolean {
    if (!sticky.has(kind)) {
      if (!kind.sign.test(text.slice(Math.max(at - REACH, 0), at + REACH))) return false;
      sticky.set(kind, new RegExp(kind.source, 'iy'));
    }
    const pattern = sticky.get(kind)!;
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    return match !== null && kind.check?.(match[0]) !== false;
  }

  function hint(text: string): boolean {
    if (!mayHold(text)) return false;
    let possible = kinds;
    finder.lastIndex = 0;
    for (let found = 1; possible.length && finder.test(text); found++) {
      const at = finder.lastIndex - length;
      if (possible.some((kind) => matchesAt(kind, text, at))) return true;
      if (found === MANY_NUMBERS) possible = kinds.filter(({ sign }) => sign.test(text));
    }
    return false;
  }

  return kinds.map(({ flag, source, check }) => {
    let whole: RegExp | undefined;
    return {
      flag,
      get regex() {
        whole ??= regex(start, source);
        return whole;
      },
      check,
      hint,
    };
  });
}
