// Finds any of a list of words in one pass over a text, in a time that does not depend on how many words there are.

/** A hash of the last three characters: each moves it five bits up, so older ones fall out. */
const roll = (hash: number, code: number) => ((hash << 5) ^ code) & 0x7fff;

export interface Cue<T> {
  /** At least three characters. Letter case counts. */
  word: string;
  meaning: T;
}

/** Handles a word that starts at `at`. It may give a later place, from which the search goes on. */
type Visit<T> = (cue: Cue<T>, at: number) => number | undefined;

/** Words that start at one place are visited from the last listed to the first. The index is built on first use. */
export function cueFinder<T>(list: () => Cue<T>[]): (text: string, visit: Visit<T>) => void {
  let cues: Cue<T>[];
  /** For each hash, the last cue that starts with it, counted from 1. `earlier` leads on to the one before. */
  let latest: Uint16Array | undefined;
  const earlier = [0];

  function index(): Uint16Array {
    cues = list();
    const table = new Uint16Array(0x8000);
    for (let i = 0; i < cues.length; i++) {
      const { word } = cues[i]!;
      const hash = roll(roll(word.charCodeAt(0), word.charCodeAt(1)), word.charCodeAt(2));
      earlier.push(table[hash]!);
      table[hash] = i + 1;
    }
    return table;
  }

  return (text, visit) => {
    latest ??= index();
    const table = latest;
    for (let at = 0, hash = 0, resume = 0; at < text.length; at++) {
      hash = roll(hash, text.charCodeAt(at));
      for (let n = table[hash]!; n !== 0 && at - 2 >= resume; n = earlier[n]!) {
        const cue = cues[n - 1]!;
        if (text.startsWith(cue.word, at - 2)) resume = visit(cue, at - 2) ?? resume;
      }
    }
  };
}
