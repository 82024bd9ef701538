// Looks for the cues of every pattern in one pass, since a pass for each would be most of an import's time.
// It is the Shift-And method over pairs of characters: it may see a cue that is not there, but never misses one.

/** Letter case is ignored, a digit stands for any digit, and the characters of each entry here for one another. */
const ALIKE = [...'abcdefghijklmnopqrstuvwxyz', '0123456789', ' .()', '-', '_', ':='];
const KINDS = new Uint8Array(256);
for (const [i, chars] of ALIKE.entries())
  for (const char of chars + chars.toUpperCase()) KINDS[char.charCodeAt(0)] = i + 1;

/** For each pair of kinds, the places in the cues where it may stand, a bit for each. */
const PLACES = new Int32Array(32 * 32);
let firstPlaces = 0;
let placesUsed = 0;

/** A word, or for each place the characters that may stand there. */
type Cue = string | string[];

/** Cues of one length share their places. Gives the bit of the last. */
function addCues(cues: Cue[]): number {
  const pairs = cues[0]!.length - 1;
  if (placesUsed + pairs > 32) throw new Error('There is no room for another cue.');
  const kindsAt = (cue: Cue, at: number) => Array.from(cue[at]!, (char) => KINDS[char.charCodeAt(0)]!);
  for (const cue of cues) {
    for (let at = 0; at < pairs; at++) {
      for (const first of kindsAt(cue, at))
        for (const second of kindsAt(cue, at + 1)) PLACES[first * 32 + second]! |= 1 << (placesUsed + at);
    }
  }
  firstPlaces |= 1 << placesUsed;
  placesUsed += pairs;
  return 1 << (placesUsed - 1);
}

const bytes = Buffer.allocUnsafeSlow(1 << 13);
const view = new DataView(bytes.buffer);
/** The places reached are kept for each stretch of this many characters. */
const STRETCH = 128;

const latest = { text: undefined as string | undefined, reached: 0, stretches: new Int32Array(64) };

/** A character past Latin-1 is read as its low byte. Reading four at a time doubles the speed. */
function findPlaces(text: string): void {
  if (latest.stretches.length * STRETCH < text.length) latest.stretches = new Int32Array(text.length / STRETCH + 1);
  const { stretches } = latest;
  const firsts = firstPlaces | 0;
  let kind = 0;
  let state = 0;
  let anywhere = 0;
  for (let start = 0; start < text.length; start += STRETCH) {
    const from = start % bytes.length;
    if (from === 0) bytes.write(text.slice(start, start + bytes.length), 'latin1');
    let reached = 0;
    for (let at = from, end = from + Math.min(STRETCH, text.length - start); at < end; at += 4) {
      const four = view.getInt32(at, true);
      const a = KINDS[four & 255]!;
      const b = KINDS[(four >> 8) & 255]!;
      const c = KINDS[(four >> 16) & 255]!;
      const first = ((state << 1) | firsts) & PLACES[(kind << 5) | a]!;
      const second = ((first << 1) | firsts) & PLACES[(a << 5) | b]!;
      const third = ((second << 1) | firsts) & PLACES[(b << 5) | c]!;
      kind = KINDS[four >>> 24]!;
      state = ((third << 1) | firsts) & PLACES[(c << 5) | kind]!;
      reached |= first | second | third | state;
    }
    stretches[start / STRETCH] = reached;
    anywhere |= reached;
  }
  latest.text = text;
  latest.reached = anywhere;
}

/** Gives the bits that say that one of the cues was seen. */
function register(cues: Cue[]): number {
  latest.text = undefined;
  const lengths = [...new Set(cues.map((cue) => cue.length))];
  return lengths.reduce((bits, length) => bits | addCues(cues.filter((cue) => cue.length === length)), 0);
}

/** All calls about one text in a row share a pass. */
function mayHold(text: string, ends: number): boolean {
  if (text !== latest.text) findPlaces(text);
  return (latest.reached & ends) !== 0;
}

/** Tests whether a text may hold one of the cues. */
export function anyCue(...cues: Cue[]): (text: string) => boolean {
  const ends = register(cues);
  return (text) => mayHold(text, ends);
}

/** Tests whether `holds` is true of the text around any of the cues. It gets at least `reach` characters on each side. */
export function nearCue(cues: Cue[], reach: number, holds: (around: string) => boolean): (text: string) => boolean {
  const ends = register(cues);
  return (text) => {
    if (!mayHold(text, ends)) return false;
    for (let start = 0; start < text.length; start += STRETCH) {
      if (
        latest.stretches[start / STRETCH]! & ends &&
        holds(text.slice(Math.max(start - reach, 0), start + STRETCH + reach))
      )
        return true;
    }
    return false;
  };
}
