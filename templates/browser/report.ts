// The data that came with the page.

import type { Zone } from '../../src/event/zone.ts';
import type { Cited } from '../../src/report/blocks/format.ts';
import { readJsonBlock } from '../../src/report/blocks/read.ts';
import { Store } from '../../src/report/blocks/store.ts';
import type { Meta } from '../../src/report/meta.ts';
import { render } from '../../src/report/render.ts';
import { Search } from './search.ts';
import { readersZone } from './zone.ts';

export class Report {
  readonly meta: Meta;
  /** The zone that this reader sees. */
  readonly zone: Zone;
  readonly blocks: Map<string, Element>;
  #store?: Promise<Store>;
  #cited?: Promise<Cited>;
  #search?: Search;

  constructor(page: Document) {
    this.meta = JSON.parse(page.getElementById('meta')!.dataset.json!);
    this.zone = readersZone(this.meta);
    const elements = [...page.querySelectorAll<HTMLElement>('script[data-block]')];
    this.blocks = new Map(elements.map((element) => [element.dataset.block!, element]));
  }

  readonly source = (name: string): string => this.blocks.get(name)!.textContent;

  render(template: TemplateSpecification, data: object): string {
    return render(template, data, this.zone);
  }

  store(): Promise<Store> {
    this.#store ??= Store.open(this.source, this.meta.manifest);
    return this.#store;
  }

  cited(): Promise<Cited> {
    this.#cited ??= readJsonBlock(this.source, 'cited');
    return this.#cited;
  }

  /** The first call starts the worker. It announces better results with a `results` event on the window. */
  search(): Search {
    this.#search ??= new Search(this, () => dispatchEvent(new Event('results')));
    return this.#search;
  }

  /** For a live page, which has a newer report to hold instead. */
  discard(): void {
    this.#search?.close();
    for (const element of this.blocks.values()) element.remove();
  }
}
