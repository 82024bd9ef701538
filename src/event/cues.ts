// Finds any of a list of words in one pass over a text, in a time that does not depend on how many words there are.

/** Words that mean the same to the caller. Each has at least three characters, all Latin-1. Letter case counts. */
export type Cues<T> = [words: string[], meaning: T];

/** Handles a word that starts at `at`. It may give a later place, from which the search goes on. */
type Visit<T> = (meaning: T, word: string, at: number) => number | undefined;

/** Bytes are several times as quick to read as a string's characters. */
const CHUNK = 1 << 12;
const bytes = Buffer.allocUnsafeSlow(CHUNK + 4);
const view = new DataView(bytes.buffer);

/** Far more slots than words, since a slot that is shared by chance costs as much as ten characters. */
const SLOT_BITS = 15;
/** Of three characters, the first in the lowest byte. Multiplying by an odd constant spreads them over the top bits. */
const slotOf = (three: number) => Math.imul(three << 8, 0x2c9277b5) >>> (32 - SLOT_BITS);

interface Index<T> {
  /** For each slot, the number of the first word that starts with its characters. Words are numbered from 1. */
  slots: Uint16Array;
  /** For each word, the next in the same slot. */
  next: number[];
  /** For each word, its fourth character, or 0 if it has only three. */
  fourths: number[];
  words: string[];
  meanings: T[];
}

function indexOf<T>(lists: Cues<T>[]): Index<T> {
  const slots = new Uint16Array(1 << SLOT_BITS);
  const [next, fourths, words, meanings] = [[0], [0], [''], Array<T>(1)];
  // Plain loops, since a hook runs this once and before any of it is optimised.
  for (let list = lists.length; list--; ) {
    const { 0: listed, 1: meaning } = lists[list]!;
    for (let i = listed.length; i--; ) {
      const word = listed[i]!;
      const slot = slotOf(word.charCodeAt(0) | (word.charCodeAt(1) << 8) | (word.charCodeAt(2) << 16));
      next.push(slots[slot]!);
      fourths.push(word.charCodeAt(3) | 0);
      meanings.push(meaning);
      slots[slot] = words.push(word) - 1;
    }
  }
  return { slots, next, fourths, words, meanings };
}

/** A place in the chunk, and the number of a word that may start there. */
const candidates: number[] = [];

/** Gives how much of `candidates` it filled. It touches numbers only, so that it is optimised early and once. */
function scanChunk(slots: Uint16Array, next: number[], fourths: number[], end: number): number {
  let count = 0;
  for (let at = 0; at < end; at++) {
    const four = view.getInt32(at, true);
    for (let n = slots[slotOf(four)]!; n !== 0; n = next[n]!) {
      if (fourths[n] !== four >>> 24 && fourths[n] !== 0) continue;
      candidates[count++] = at;
      candidates[count++] = n;
    }
  }
  return count;
}

/**
 * Words that start at one place are visited in the order of the lists. A visit must not start another search. The index
 * is built on first use.
 */
export function cueFinder<T>(lists: () => Cues<T>[]): (text: string, visit: Visit<T>) => void {
  let index: Index<T> | undefined;
  return (text, visit) => {
    index ??= indexOf(lists());
    let resume = 0;
    for (let start = 0; start < text.length; start += CHUNK) {
      const end = Math.min(bytes.write(text.slice(start, start + bytes.length), 'latin1') - 2, CHUNK);
      for (let i = 0, count = scanChunk(index.slots, index.next, index.fourths, end); i < count; i += 2) {
        const at = start + candidates[i]!;
        const n = candidates[i + 1]!;
        const word = index.words[n]!;
        if (at >= resume && text.startsWith(word, at)) resume = visit(index.meanings[n]!, word, at) ?? resume;
      }
    }
  };
}
