// Text columns. Each value is a code into a list of words, and code 0 is the empty word, for no value.

export type Codes = Uint8Array | Uint16Array | Uint32Array;

export interface Words {
  codes: Codes;
  words: string[];
}

/** As `Words`, but a word is made only when it is asked for. A million strings cost more to keep than to read. */
export interface LazyWords {
  codes: Codes;
  words: Pick<string[], 'length' | 'at'>;
}

/** A segment's column: its words in one string, and codes no wider than they need be. */
export interface PackedWords {
  codes: Codes;
  text: string;
  /** Word `code` runs from `starts[code]` to `starts[code + 1]`. */
  starts: Uint32Array;
}

/** A copy in the least room that codes below `count` fit in. */
export const narrowed = (codes: Codes, count: number): Codes =>
  new (count <= 2 ** 8 ? Uint8Array : count <= 2 ** 16 ? Uint16Array : Uint32Array)(codes);

export function pack({ codes, words }: Words): PackedWords {
  const starts = new Uint32Array(words.length + 1);
  for (let code = 0; code < words.length; code++) starts[code + 1] = starts[code]! + words[code]!.length;
  return { codes: narrowed(codes, words.length), text: words.join(''), starts };
}

export const wordIn = ({ text, starts }: PackedWords, code: number): string =>
  text.slice(starts[code], starts[code + 1]);

/** The words of several segments, end to end. */
export class JoinedWords {
  length = 1;
  readonly #parts: [offset: number, part: PackedWords][] = [];
  #recent = 0;

  /** Gives what to add to the part's codes. */
  append(part: PackedWords): number {
    const offset = this.length - 1;
    this.#parts.push([offset, part]);
    this.length += part.starts.length - 2;
    return offset;
  }

  at(code: number): string {
    if (code === 0) return '';
    const parts = this.#parts;
    while (parts[this.#recent]![0] >= code) this.#recent--;
    while (this.#recent + 1 < parts.length && parts[this.#recent + 1]![0] < code) this.#recent++;
    const found = parts[this.#recent]!;
    return wordIn(found[1], code - found[0]);
  }
}

export function unpacked({ codes, words }: LazyWords): Words {
  return {
    codes,
    words: Array.isArray(words) ? words : Array.from({ length: words.length }, (_, code) => words.at(code)!),
  };
}

export class Dictionary {
  readonly words = [''];
  readonly #codes = new Map([['', 0]]);

  code(word: string): number {
    let code = this.#codes.get(word);
    if (code === undefined) {
      code = this.words.push(word) - 1;
      this.#codes.set(word, code);
    }
    return code;
  }
}
