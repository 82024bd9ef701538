// A link that outlives its server. When the server dies, its open requests fail, and the next request starts it
// again. The handshake and the subscriptions are then repeated; a call never is.
import { messageOf } from '../errors.ts';
import type { Json } from '../event/json.ts';
import {
  Code,
  type Connect,
  cancelledId,
  failure,
  type Id,
  INITIALIZED,
  isRequest,
  isResponse,
  type Link,
  type Message,
  notification,
  OwnRequests,
  type Request,
  type Send,
} from './wire.ts';

/** Long enough for `npx` to fetch a server. */
const START_TIMEOUT_MS = 60_000;
/** After a start that failed, requests fail at once for this long. */
const PAUSE_MS = 1000;

class Supervised implements Link {
  readonly #own = new OwnRequests();
  readonly #open = new Set<Id>();
  /** The requests that set the session's state, by what they set. */
  readonly #settings = new Map<string, Request>();
  #handshake: Json | undefined;
  #link: Link | undefined;
  /** While the server starts, the messages that wait for it. */
  #queue: Message[] | undefined;
  #lastFailure = { reason: '', pausedUntil: 0 };

  constructor(
    private readonly name: string,
    private readonly connect: Connect,
    private readonly reply: Send,
  ) {}

  send(message: Message): void {
    const cancelled = cancelledId(message);
    // The link greets the server itself, and passes on only the cancellations that concern it.
    if (message.method === INITIALIZED || (cancelled !== undefined && !this.#open.delete(cancelled))) return;
    if (isRequest(message)) {
      this.#open.add(message.id);
      if (message.method === 'initialize' && !this.#link) return void this.#start(message);
      if (!this.#link) void this.#start();
      this.#remember(message);
    }
    if (this.#queue) this.#queue.push(message);
    else this.#link?.send(message);
  }

  close(): void {
    this.#lose('was stopped with its session', Number.POSITIVE_INFINITY);
  }

  #remember(request: Request): void {
    const { method, params } = request;
    if (method === 'logging/setLevel') this.#settings.set(method, request);
    else if (method === 'resources/subscribe') this.#settings.set(`uri ${params?.uri}`, request);
    else if (method === 'resources/unsubscribe') this.#settings.delete(`uri ${params?.uri}`);
  }

  /** `first` is the client's own `initialize`, which gets the server's answer. */
  async #start(first?: Request): Promise<void> {
    this.#handshake ??= first?.params;
    if (Date.now() < this.#lastFailure.pausedUntil) return this.#failOpen();
    const settings = [...this.#settings.values()];
    this.#queue = [];
    const link = this.#launch();
    if (!link) return;
    const timer = setTimeout(
      () => this.#link === link && this.#lose('did not start in time'),
      START_TIMEOUT_MS,
    ).unref();
    const greeting = await this.#own.ask(link, 'initialize', this.#handshake);
    clearTimeout(timer);
    if (this.#link !== link) return;
    if (first) this.#receive({ ...greeting, id: first.id });
    if (!greeting.result) return this.#lose(`failed its handshake: ${greeting.error?.message}`);

    link.send(notification(INITIALIZED));
    for (const { method, params } of settings) void this.#own.ask(link, method, params);
    // A request that was cancelled while it waited is not sent at all.
    const waiting = this.#queue.filter((message) => !isRequest(message) || this.#open.has(message.id));
    this.#queue = undefined;
    for (const message of waiting) link.send(message);
  }

  #launch(): Link | undefined {
    try {
      const link: Link = this.connect(
        (message) => this.#link === link && this.#receive(message),
        (reason) => this.#link === link && this.#lose(reason),
      );
      this.#link = link;
    } catch (error) {
      this.#lose(`could not start (${messageOf(error)})`);
    }
    return this.#link;
  }

  #receive(message: Message): void {
    if (this.#own.settle(message)) return;
    if (message.method !== undefined || (isResponse(message) && this.#open.delete(message.id))) this.reply(message);
  }

  #lose(reason: string, pauseMs = this.#queue ? PAUSE_MS : 0): void {
    const link = this.#link;
    this.#link = undefined;
    this.#queue = undefined;
    this.#lastFailure = { reason, pausedUntil: Date.now() + pauseMs };
    link?.close();
    this.#failOpen();
  }

  #failOpen(): void {
    const text = `The ${this.name} server ${this.#lastFailure.reason.replace(/\.$/, '')}.`;
    for (const id of [...this.#open]) this.#receive(failure(id, Code.unavailable, text));
  }
}

export const supervised =
  (name: string, connect: Connect): Connect =>
  (receive) =>
    new Supervised(name, connect, receive);
