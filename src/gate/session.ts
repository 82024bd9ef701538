// One client's session over Streamable HTTP, revision 2025-11-25 or earlier.
// The SDK's transport is not used. It writes each message anew, which rounds long integers; it leaves the choice of
// stream and the backlog to its caller all the same; and its cost per call takes the listener to the benchmark's limit.
import type { ServerResponse } from 'node:http';
import { HttpError } from '../loopback.ts';
import {
  type Connect,
  cancelledId,
  type Id,
  isRequest,
  isResponse,
  type Link,
  type Message,
  metaOf,
  serialize,
} from './wire.ts';

/** Messages for a client that has no stream open wait for the next one, up to this many. */
const MAX_BACKLOG = 100;
/** A client that has left this much unread gets no notifications until it catches up. */
const MAX_UNREAD_BYTES = 16 * 2 ** 20;

const STREAM_HEADERS = { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' };

const eventOf = (message: Message) => `event: message\ndata: ${serialize(message)}\n\n`;

export class Session {
  readonly #link: Link;
  /** The posts that wait for their answers, oldest first. */
  readonly #posts = new Map<Id, { response: ServerResponse; progressToken: unknown }>();
  #stream: ServerResponse | undefined;
  #backlog: Message[] = [];
  #usedAt = Date.now();

  constructor(connect: Connect) {
    this.#link = connect(
      (message) => this.#deliver(message),
      () => this.close(),
    );
  }

  idleMs(): number {
    return this.#posts.size > 0 || this.#stream ? 0 : Date.now() - this.#usedAt;
  }

  post(message: Message, response: ServerResponse): void {
    this.#usedAt = Date.now();
    if (isRequest(message)) {
      const { id } = message;
      if (this.#posts.has(id)) throw new HttpError(400, 'A request with this id is still open.');
      // The client sets up its stream while the server works.
      response.writeHead(200, STREAM_HEADERS).flushHeaders();
      this.#posts.set(id, { response, progressToken: metaOf(message).progressToken });
      // In this revision a dropped connection is no cancellation, so the call goes on and its outcome is recorded.
      response.on('close', () => this.#posts.get(id)?.response === response && this.#posts.delete(id));
    } else {
      response.writeHead(202).end();
      const cancelled = cancelledId(message);
      if (cancelled !== undefined) this.#endPost(cancelled, '');
    }
    this.#link.send(message);
  }

  /** Opens the stream for messages that belong to no request. It replaces an earlier one. */
  listen(response: ServerResponse): void {
    this.#stream?.end();
    this.#stream = response.on('close', () => {
      if (this.#stream === response) this.#stream = undefined;
      this.#usedAt = Date.now();
    });
    response.writeHead(200, STREAM_HEADERS).write(`: open\n\n${this.#backlog.splice(0).map(eventOf).join('')}`);
  }

  /** Clients give up on a response that stays silent. */
  keepAlive(): void {
    for (const { response } of this.#posts.values()) response.write(': waiting\n\n');
    this.#stream?.write(': open\n\n');
  }

  close(): void {
    this.#link.close();
    for (const { response } of this.#posts.values()) response.destroy();
    this.#posts.clear();
    this.#stream?.end();
    this.#stream = undefined;
  }

  #deliver(message: Message): void {
    if (isResponse(message)) return void this.#endPost(message.id, eventOf(message));
    const stream = this.#streamFor(message);
    if (!stream) this.#backlog = [...this.#backlog.slice(1 - MAX_BACKLOG), message];
    else if (isRequest(message) || stream.writableLength < MAX_UNREAD_BYTES) stream.write(eventOf(message));
  }

  #endPost(id: Id, lastEvent: string): void {
    const post = this.#posts.get(id);
    this.#posts.delete(id);
    this.#usedAt = Date.now();
    post?.response.end(lastEvent);
  }

  /** Stdio does not say which request a message belongs to. An open post keeps it in order with the answer. */
  #streamFor({ method, params }: Message): ServerResponse | undefined {
    const posts = [...this.#posts.values()];
    const owner = posts.find(
      ({ progressToken }) => progressToken !== undefined && progressToken === params?.progressToken,
    );
    const isChange = /\/(list_changed|updated)$/.test(method ?? '');
    return owner?.response ?? (isChange ? this.#stream : undefined) ?? posts.at(-1)?.response ?? this.#stream;
  }
}
