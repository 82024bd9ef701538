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

/** The places that a text reaches. A character past Latin-1 is read as its low byte. */
function placesIn(text: string): number {
  const firsts = firstPlaces | 0;
  let [pair, state, reached] = [0, 0, 0];
  for (let start = 0; start < text.length; start += bytes.length) {
    const length = bytes.write(text.slice(start, start + bytes.length), 'latin1');
    for (let i = 0; i < length; i++) {
      pair = ((pair & 31) << 5) | KINDS[bytes[i]!]!;
      state = ((state << 1) | firsts) & PLACES[pair]!;
      reached |= state;
    }
  }
  return reached;
}

const latest: { text?: string; reached: number } = { reached: 0 };

/** Tests whether a text may hold one of the cues. All such tests of one text in a row share a pass. */
export function anyCue(...cues: Cue[]): (text: string) => boolean {
  const lengths = [...new Set(cues.map((cue) => cue.length))];
  const ends = lengths.reduce((bits, length) => bits | addCues(cues.filter((cue) => cue.length === length)), 0);
  latest.text = undefined;
  return (text) => {
    if (text !== latest.text) latest.reached = placesIn(text);
    latest.text = text;
    return (latest.reached & ends) !== 0;
  };
}
