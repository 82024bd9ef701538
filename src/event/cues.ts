// Finds any of a list of words in one pass over a text, in a time that does not depend on how many words there are.

export interface Cue<T> {
  /** At least three characters, all of them Latin-1. Letter case counts. */
  word: string;
  meaning: T;
}

/** Handles a word that starts at `at`. It may give a later place, from which the search goes on. */
type Visit<T> = (cue: Cue<T>, at: number) => number | undefined;

const SLOTS = 1 << 14;
const slotOf = (first: number, second: number, third: number) =>
  ((first << 9) ^ (second << 4) ^ third ^ (third << 11)) & (SLOTS - 1);

/** Bytes are several times as quick to read as a string's characters. Visits must not start another search. */
const bytes = Buffer.allocUnsafeSlow(1 << 12);

/** The first place before `end` whose three bytes may start a word. */
function nextHit(slots: Uint16Array, from: number, end: number): number {
  let at = from;
  while (at < end && slots[slotOf(bytes[at]!, bytes[at + 1]!, bytes[at + 2]!)] === 0) at++;
  return at;
}

/** Words that start at one place are visited from the last listed to the first. The index is built on first use. */
export function cueFinder<T>(list: () => Cue<T>[]): (text: string, visit: Visit<T>) => void {
  let cues: Cue<T>[];
  /** For each slot, the last cue whose first three characters fall in it, counted from 1. `earlier` leads to the rest. */
  let slots: Uint16Array | undefined;
  const earlier = [0];

  function index(): Uint16Array {
    cues = list();
    const table = new Uint16Array(SLOTS);
    for (let i = 0; i < cues.length; i++) {
      const { word } = cues[i]!;
      const slot = slotOf(word.charCodeAt(0), word.charCodeAt(1), word.charCodeAt(2));
      earlier.push(table[slot]!);
      table[slot] = i + 1;
    }
    return table;
  }

  return (text, visit) => {
    slots ??= index();
    let resume = 0;
    for (let start = 0; start < text.length; start += bytes.length - 3) {
      const filled = bytes.write(text.slice(start, start + bytes.length), 'latin1');
      const end = Math.min(filled - 2, bytes.length - 3);
      for (let at = nextHit(slots, 0, end); at < end; at = nextHit(slots, at + 1, end)) {
        for (let n = slots[slotOf(bytes[at]!, bytes[at + 1]!, bytes[at + 2]!)]!; n !== 0; n = earlier[n]!) {
          const cue = cues[n - 1]!;
          // Most hits fail at their fourth character.
          if (start + at < resume || (cue.word.length > 3 && cue.word.charCodeAt(3) !== bytes[at + 3])) continue;
          if (text.startsWith(cue.word, start + at)) resume = visit(cue, start + at) ?? resume;
        }
      }
    }
  };
}
