// Finds any of a list of words in one pass over a text, in a time that does not depend on how many words there are.

/** Words that mean the same to the caller. Each has at least three characters, all Latin-1. Letter case counts. */
export type Cues<T> = [words: string[], meaning: T];

/** Handles a word that starts at `at`. It may give a later place, from which the search goes on. */
type Visit<T> = (meaning: T, word: string, at: number) => number | undefined;

/** Bytes are several times as quick to read as a string's characters. A visit must not start another search. */
const CHUNK = 1 << 12;
const bytes = Buffer.allocUnsafeSlow(CHUNK + 3);
const view = new DataView(bytes.buffer);

/** Far more slots than words, since a slot that is shared by chance costs as much as ten characters. */
const SLOT_BITS = 15;
/** Of three characters, the first in the lowest byte. Multiplying by an odd constant spreads them over the top bits. */
const slotOf = (three: number) => Math.imul(three << 8, 0x2c9277b5) >>> (32 - SLOT_BITS);

/** The first place before `end` whose three bytes may start a word. */
function nextHit(slots: Uint16Array, from: number, end: number): number {
  let at = from;
  while (at < end && slots[slotOf(view.getInt32(at, true))] === 0) at++;
  return at;
}

interface Index<T> {
  /** For each slot, the number of the first word that starts with its characters. Words are numbered from 1. */
  slots: Uint16Array;
  /** For each word, the next in the same slot. */
  next: number[];
  words: string[];
  meanings: T[];
}

function indexOf<T>(lists: Cues<T>[]): Index<T> {
  const slots = new Uint16Array(1 << SLOT_BITS);
  const [next, words, meanings] = [[0], [''], Array<T>(1)];
  // Plain loops, since a hook runs this once and before any of it is optimised.
  for (let list = lists.length; list--; ) {
    const { 0: listed, 1: meaning } = lists[list]!;
    for (let i = listed.length; i--; ) {
      const word = listed[i]!;
      const slot = slotOf(word.charCodeAt(0) | (word.charCodeAt(1) << 8) | (word.charCodeAt(2) << 16));
      next.push(slots[slot]!);
      meanings.push(meaning);
      slots[slot] = words.push(word) - 1;
    }
  }
  return { slots, next, words, meanings };
}

/** Words that start at one place are visited in the order of the lists. The index is built on first use. */
export function cueFinder<T>(lists: () => Cues<T>[]): (text: string, visit: Visit<T>) => void {
  let index: Index<T> | undefined;
  return (text, visit) => {
    index ??= indexOf(lists());
    const { slots, next, words, meanings } = index;
    let resume = 0;
    for (let start = 0; start < text.length; start += CHUNK) {
      const end = Math.min(bytes.write(text.slice(start, start + bytes.length), 'latin1') - 2, CHUNK);
      for (let at = nextHit(slots, 0, end); at < end; at = nextHit(slots, at + 1, end)) {
        for (let n = slots[slotOf(view.getInt32(at, true))]!; n !== 0; n = next[n]!) {
          const word = words[n]!;
          // Most hits fail at one character.
          const probe = word.length > 3 ? 3 : 2;
          if (word.charCodeAt(probe) !== bytes[at + probe] || start + at < resume) continue;
          if (text.startsWith(word, start + at)) resume = visit(meanings[n]!, word, start + at) ?? resume;
        }
      }
    }
  };
}
