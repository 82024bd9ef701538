// Keeps the page in step with its URL hash.
import { TABS } from '../../src/report/meta.ts';
import { link, type Params, parseLink } from '../../src/report/view/link.ts';
import { detail } from '../../src/report/view/row.ts';
import eventTemplate from '../tabs/event.hbs';
import { byId, patch } from './dom.ts';
import type { Report } from './report.ts';
import { RENDERERS } from './tabs.ts';

/** The tab and filters in the URL. The document names the tab that it opens on. */
export function route(): { tab: string; params: Params } {
  const { tab, params } = parseLink(location.hash);
  return Object.hasOwn(TABS, tab) ? { tab, params } : { tab: document.documentElement.dataset.home!, params: {} };
}

/** Changes some parameters of the current view. */
export function go(changes: Params, { replace = false } = {}): void {
  const { tab, params } = route();
  // Setting `location.hash` would scroll to the tab's own anchor whenever the last parameter goes.
  history[replace ? 'replaceState' : 'pushState'](null, '', link(tab, { ...params, ...changes }));
  dispatchEvent(new HashChangeEvent('hashchange'));
}

/** The Certify tab comes drawn, so its filter only hides rows. */
function showRequirements(status?: string): void {
  for (const element of byId('certify').querySelectorAll<HTMLElement>('[data-status]')) {
    const matches = element.dataset.status === status;
    if (element instanceof HTMLAnchorElement) element.ariaCurrent = matches ? 'true' : null;
    else element.hidden = status !== undefined && !matches;
  }
}

export class App {
  /** The view that each tab now shows. Two come drawn with the page. */
  #drawn = new Map([
    ['overview', '#overview'],
    ['map', '#map'],
  ]);
  #place = '';
  #turn = 0;

  constructor(public report: Report) {
    if (report.zone.name !== report.meta.zone.name) this.#drawn.clear();
  }

  adopt(report: Report): void {
    // Whatever was being drawn from the old report is dropped.
    this.#turn++;
    this.report.discard();
    this.report = report;
    this.#markPlace();
  }

  /** For when the events have changed. */
  redraw(): Promise<void> {
    this.#drawn.clear();
    return this.show();
  }

  async show(): Promise<void> {
    const turn = ++this.#turn;
    const { tab, params } = route();
    const view = link(tab, { ...params, event: undefined });
    this.#markPlace();
    if (RENDERERS[tab] && this.#drawn.get(tab) !== view) {
      byId(tab).ariaBusy = 'true';
      const html = await RENDERERS[tab](this.report, { ...params, event: undefined });
      if (turn !== this.#turn) return;
      patch(byId(tab), html);
      this.#drawn.set(tab, view);
    }
    byId(tab).ariaBusy = null;
    await this.#showEvent(tab, params, turn);
  }

  /** Shows the URL's tab, and on arriving at a new place scrolls there. */
  #markPlace(): void {
    const { tab, params } = route();
    document.documentElement.dataset.tab = tab;
    for (const anchor of document.querySelectorAll<HTMLElement>('nav a')) {
      anchor.ariaCurrent = anchor.dataset.tab === tab ? 'page' : null;
    }
    showRequirements(tab === 'certify' ? params.status : undefined);
    const place = link(tab, { session: params.session, page: params.page, open: params.open });
    if (place === this.#place) return;
    this.#place = place;
    document.querySelector('nav [aria-current]')!.scrollIntoView({ inline: 'center', block: 'nearest' });
    scrollTo(0, 0);
    const item = document.getElementById(params.open ?? '');
    if (item instanceof HTMLDetailsElement) {
      item.open = true;
      item.scrollIntoView();
    }
  }

  async #showEvent(tab: string, params: Params, turn: number): Promise<void> {
    const drawer = byId<HTMLDialogElement>('event');
    if (!params.event) return drawer.close();
    const store = await this.report.store();
    const event = store.table.find(params.event);
    if (event >= 0) await store.loadText([event]);
    if (turn !== this.#turn) return;
    const shown = event < 0 ? undefined : detail(store.table, event, tab, params, this.report.zone);
    const rule = this.report.meta.rules.find(({ id }) => id === shown?.ruleId);
    patch(
      drawer,
      this.report.render(
        eventTemplate,
        shown ? { ...shown, rule } : { name: 'Event not found', missing: params.event },
      ),
    );
    if (!drawer.open) drawer.showModal();
  }
}
