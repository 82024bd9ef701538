export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

/** A window on a stream of bytes. Readers work on `bytes` from `at`, and ask for more only when they run out. */
export class Cursor {
  bytes: Buffer = Buffer.alloc(0);
  at = 0;
  ended = false;
  #room: Buffer = this.bytes;
  readonly #chunks: AsyncIterator<Buffer> | Iterator<Buffer>;

  constructor(chunks: Chunks) {
    this.#chunks = Symbol.asyncIterator in chunks ? chunks[Symbol.asyncIterator]() : chunks[Symbol.iterator]();
  }

  get held(): number {
    return this.bytes.length - this.at;
  }

  /** Drops what is before `at` and reads until `count` bytes are held. False if the stream ends first. */
  async hold(count: number): Promise<boolean> {
    if (this.held >= count) return true;
    let held = this.bytes.copy(this.#room, 0, this.at);
    while (held < count && !this.ended) {
      const next = await this.#chunks.next();
      if (next.done) this.ended = true;
      else {
        const needed = held + next.value.length;
        if (needed > this.#room.length) this.#grow(needed * 2, held);
        held += next.value.copy(this.#room, held);
      }
    }
    this.bytes = this.#room.subarray(0, held);
    this.at = 0;
    return held >= count;
  }

  #grow(size: number, held: number): void {
    const room = Buffer.allocUnsafe(size);
    this.#room.copy(room, 0, 0, held);
    this.#room = room;
  }

  /** Reads more. The window at least doubles, so a long record is copied only a few times. False at the end. */
  async more(): Promise<boolean> {
    const before = this.held;
    await this.hold(before * 2 + 1);
    return this.held > before;
  }

  /** A copy of the next `count` bytes, or fewer at the end. */
  async take(count: number): Promise<Buffer> {
    await this.hold(count);
    const bytes = Buffer.from(this.bytes.subarray(this.at, this.at + count));
    this.at += bytes.length;
    return bytes;
  }

  async *rest(): AsyncGenerator<Buffer> {
    while (await this.hold(1)) yield this.take(this.held);
  }

  /** The rest as UTF-8 text, in pieces. */
  async *text(): AsyncGenerator<string> {
    const decoder = new TextDecoder();
    for await (const chunk of this.rest()) yield decoder.decode(chunk, { stream: true });
  }

  async close(): Promise<void> {
    await this.#chunks.return?.();
  }
}
