// The cards of calls that wait for a person. A click must only ever decide the call that the person saw under the
// pointer. So a card keeps its place once it is decided, and buttons that have just appeared or moved take no click.
import type { PublicTicket, TicketState } from '../../src/approvals/describe.ts';
import type { Zone } from '../../src/event/zone.ts';
import { render } from '../../src/report/render.ts';
import { ticketCard } from '../../src/report/view/ticket.ts';
import { plural } from '../../src/text/format.ts';
import template from '../approvals.hbs';
import { byId, on, patch } from './dom.ts';
import { serverUrl } from './server.ts';

/** Longer than it takes to notice a change and hold back a click. */
const SETTLING_MS = 700;
const ICON_COLOURS = { plain: '4f5bd5', waiting: 'e5484d' };

interface Card {
  ticket: PublicTicket;
  /** Why this tab's decision was not taken. */
  objection?: string;
  isSending?: boolean;
  /** The timer that runs while the buttons are too new in their place. */
  settling?: number;
}

export class Approvals {
  /** In the order of arrival. */
  readonly #cards = new Map<string, Card>();
  readonly #title = document.title;
  readonly #icon = document.querySelector<HTMLLinkElement>('link[rel=icon]')!;
  readonly #plainIcon = this.#icon.href;
  readonly #zone: Zone;

  constructor(zone: Zone) {
    this.#zone = zone;
    on('click', '[data-answer]', (button, click) => this.#decide(button, click));
    on('click', '[data-action=clear-tickets]', () => {
      for (const [id, { ticket }] of this.#cards) if (ticket.answer) this.#cards.delete(id);
      this.#draw();
    });
    on('click', '#summons', () => {
      const first = byId(`ticket-${this.#waiting()[0]!.ticket.id}`);
      first.scrollIntoView();
      first.focus({ preventScroll: true });
      this.#unsettle(this.#waiting());
    });
    document.addEventListener('visibilitychange', () => this.#unsettle(this.#waiting()));
  }

  /** `tickets` are all that the server has. One that is missing was erased, or ended over an hour ago. */
  update(tickets: (PublicTicket | TicketState)[]): void {
    const ids = new Set(tickets.map(({ id }) => id));
    for (const id of this.#cards.keys()) if (!ids.has(id)) this.#cards.delete(id);
    for (const ticket of tickets) this.#take(ticket);
    this.#draw();
  }

  #take(news: PublicTicket | TicketState): void {
    const card = this.#cards.get(news.id);
    // The answer to a click may overtake the feed.
    if (card && (news.answer || !card.ticket.answer)) card.ticket = { ...card.ticket, ...news };
    else if (!card && 'detail' in news) this.#cards.set(news.id, { ticket: news });
  }

  #waiting(): Card[] {
    return [...this.#cards.values()].filter(({ ticket }) => !ticket.answer);
  }

  async #decide(button: HTMLElement, { detail: clicks }: MouseEvent): Promise<void> {
    const element = button.closest<HTMLElement>('[data-ticket]')!;
    const card = this.#cards.get(element.dataset.ticket!)!;
    if (clicks > 1 || card.settling || card.isSending) return;
    Object.assign(card, { isSending: true, objection: undefined });
    // The button is about to go, and the keyboard's place must not go with it.
    element.focus({ preventScroll: true });
    this.#draw();
    try {
      const url = serverUrl('/decide', { id: card.ticket.id, answer: button.dataset.answer! });
      const response = await fetch(url, { method: 'POST' });
      if (response.ok) this.#take(await response.json());
      else card.objection = response.status === 409 ? 'Too late.' : await response.text();
    } catch {
      card.objection = 'The report has stopped. Decide with kya approve or kya reject.';
    }
    card.isSending = false;
    this.#draw();
  }

  #unsettle(cards: Card[]): void {
    const timer = window.setTimeout(() => {
      for (const card of cards) if (card.settling === timer) card.settling = undefined;
      this.#draw();
    }, SETTLING_MS);
    for (const card of cards) card.settling = timer;
    this.#paint();
  }

  #draw(): void {
    const waiting = this.#waiting();
    const placeOf = ({ ticket }: Card) =>
      document.querySelector(`#ticket-${ticket.id} .actions`)?.getBoundingClientRect().top;
    const before = waiting.map(placeOf);
    this.#paint();
    this.#announce(waiting.length);
    const moved = waiting.filter((card, i) => placeOf(card) !== before[i]);
    if (moved.length) this.#unsettle(moved);
  }

  #paint(): void {
    const cards = [...this.#cards.values()].map(({ ticket, objection, settling, isSending }) => ({
      ...ticketCard(ticket, this.#zone),
      objection,
      inert: Boolean(settling || isSending),
    }));
    const waiting = this.#waiting().length;
    const mayDecide = new URLSearchParams(location.search).has('approver');
    patch(byId('approvals'), render(template, { cards, waiting, finished: cards.length - waiting, mayDecide }));
  }

  /** In the top bar, which never scrolls away, and on the browser's tab. */
  #announce(waiting: number): void {
    Object.assign(byId('summons'), { hidden: !waiting, textContent: `${plural(waiting, 'call')} waiting` });
    document.title = waiting ? `(${waiting}) Approval needed · ${this.#title}` : this.#title;
    const icon = waiting ? this.#plainIcon.replace(ICON_COLOURS.plain, ICON_COLOURS.waiting) : this.#plainIcon;
    if (this.#icon.href !== icon) this.#icon.href = icon;
  }
}
