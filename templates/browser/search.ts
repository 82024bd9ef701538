// The page's side of search: it asks the worker, and on a live page also the server, which may know meanings.
import { CODED_FIELDS } from '../../src/report/blocks/format.ts';
import { SEARCH_FIELDS } from '../../src/search/columns.ts';
import { foundById, type Matches } from '../../src/search/search.ts';
import type { Report } from './report.ts';
import type { Reply, Request } from './searcher.ts';
import workerSource from './searcher.ts?inline';
import { serverUrl } from './server.ts';

const NOTHING: Matches = { events: new Uint32Array(), partial: false };

interface Asked {
  query: string;
  matches: Promise<Matches>;
  settle(matches: Matches): void;
}

export class Search {
  readonly #worker = new Worker(URL.createObjectURL(new Blob([workerSource], { type: 'text/javascript' })));
  readonly #ready: Promise<void>;
  #asked?: Asked;

  /** `onBetter` is called when the server has improved on the last answer. */
  constructor(
    readonly report: Report,
    readonly onBetter: () => void,
  ) {
    const { size } = report.meta.manifest;
    const names = [...report.blocks.keys()].filter((name) => name.startsWith('text:'));
    this.#send({ blocks: new Map(names.map((name) => [name, report.source(name)])), size });
    this.#ready = this.#sendColumns(size);
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data.query === this.#asked?.query) this.#asked.settle(data.matches);
    };
  }

  /** A query that is overtaken by another finds nothing. */
  find(query: string): Promise<Matches> {
    if (query !== this.#asked?.query) {
      this.#asked?.settle(NOTHING);
      const { promise, resolve } = Promise.withResolvers<Matches>();
      this.#asked = { query, matches: promise, settle: resolve };
      this.#ask(this.#asked);
      if (this.report.meta.live?.semantic) this.#addMeaning(this.#asked);
    }
    return this.#asked.matches;
  }

  #send(request: Request): void {
    this.#worker.postMessage(request);
  }

  /** Of the events that came with the page. Copying them all in one task would hold the page up. */
  async #sendColumns(size: number): Promise<void> {
    const { table } = await this.report.store();
    for (const field of CODED_FIELDS) {
      if (!SEARCH_FIELDS.some((searched) => searched === field)) continue;
      await new Promise((resume) => setTimeout(resume));
      this.#send({ field, column: table.words(field) });
    }
    this.#send({ times: table.numbers('ts').subarray(0, size) });
  }

  async #ask({ query, settle }: Asked): Promise<void> {
    const [{ table }] = await Promise.all([this.report.store(), this.#ready]);
    const byId = foundById(table, query);
    if (byId) settle(byId);
    else this.#send({ query });
  }

  /** Puts the server's best results, by words and meaning together, ahead of the worker's. */
  async #addMeaning(asked: Asked): Promise<void> {
    const response = await fetch(serverUrl('/search', { q: asked.query })).catch(() => undefined);
    const ids: string[] = response?.ok ? await response.json() : [];
    const [{ table }, { events }] = await Promise.all([this.report.store(), asked.matches]);
    const best = new Set(ids.map((id) => table.find(id)).filter((event) => event >= 0));
    if (asked !== this.#asked || best.size === 0) return;
    const rest = events.filter((event) => !best.has(event));
    asked.matches = Promise.resolve({ events: Uint32Array.from([...best, ...rest]), partial: false });
    this.onBetter();
  }

  close(): void {
    this.#worker.terminate();
    this.#asked?.settle(NOTHING);
  }
}
