// The page's side of search: it asks the worker, and on a live page also the server, which may know meanings.
import { CODED_FIELDS } from '../../src/report/blocks/format.ts';
import { SEARCH_FIELDS } from '../../src/search/columns.ts';
import { foundById, type Matches } from '../../src/search/search.ts';
import type { Table } from '../../src/trail/table.ts';
import type { Report } from './report.ts';
import type { Coded, Reply, Request } from './searcher.ts';
import workerSource from './searcher.ts?inline';
import { serverUrl } from './server.ts';

const NOTHING: Matches = { events: new Uint32Array(), partial: false };

interface Asked {
  query: string;
  matches: Promise<Matches>;
  settle(matches: Matches): void;
}

/** Of the events that came with the page. Those that a live page has added have no text in the worker. */
function codedOf(table: Table, size: number): Coded {
  const fields = CODED_FIELDS.filter((field) => SEARCH_FIELDS.some((searched) => searched === field));
  return {
    times: table.numbers('ts').subarray(0, size),
    words: fields.map((field) => [field, table.words(field)]),
  };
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
    this.#ready = report.store().then(({ table }) => this.#send(codedOf(table, size)));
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
