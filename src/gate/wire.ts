// JSON-RPC messages and the links that carry them. The gate relays messages, not SDK objects, so whatever it does
// not know passes through as it came.
import { applyEdits, modify } from 'jsonc-parser';
import { isObject, type Json } from '../event/json.ts';

export type Id = string | number;

export interface Message {
  jsonrpc: '2.0';
  id?: Id | null;
  method?: string;
  params?: Json;
  result?: Json;
  error?: { code: number; message: string; data?: unknown };
}

export type Request = Message & { id: Id; method: string };
export type Response = Message & { id: Id; method: undefined };

export type Send = (message: Message) => void;

/** A client's end of a connection to a server. */
export interface Link {
  send(message: Message): void;
  close(): void;
}

/** Opens a link. `ended` is called at most once, never during `connect`, when the server has gone. */
export type Connect = (receive: Send, ended: (reason: string) => void) => Link;

export const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;
/** JSON.parse reads any depth, but JSON.stringify overflows the stack. */
const MAX_DEPTH = 500;

export const Code = {
  parse: -32700,
  invalidRequest: -32600,
  noMethod: -32601,
  invalidParams: -32602,
  internal: -32603,
  unavailable: -32000,
  noResource: -32002,
} as const;

export const CANCELLED = 'notifications/cancelled';
export const INITIALIZED = 'notifications/initialized';

/** A key of `_meta` that the protocol reserves. */
export const reserved = (name: string): string => `io.modelcontextprotocol/${name}`;
export const metaOf = (message: Message): Json => (isObject(message.params?._meta) ? message.params._meta : {});

const hasId = ({ id }: Message) => typeof id === 'string' || typeof id === 'number';
export const isRequest = (message: Message): message is Request => message.method !== undefined && hasId(message);
export const isResponse = (message: Message): message is Response => message.method === undefined && hasId(message);
export const cancelledId = (message: Message): Id | undefined =>
  message.method === CANCELLED ? (message.params?.requestId as Id | undefined) : undefined;

export const notification = (method: string, params?: Json): Message => ({ jsonrpc: '2.0', method, params });
export const success = (id: Id, result: Json): Message => ({ jsonrpc: '2.0', id, result });
export const failure = (id: Id | null, code: number, message: string): Message => ({
  jsonrpc: '2.0',
  id,
  error: { code, message },
});

const isMessage = (value: unknown): value is Message =>
  isObject(value) && value.jsonrpc === '2.0' && ['string', 'undefined'].includes(typeof value.method);

function isTooDeep(value: unknown): boolean {
  let level = [value];
  for (let depth = 0; depth <= MAX_DEPTH && level.length > 0; depth++) {
    level = level.flatMap((item) => (typeof item === 'object' && item !== null ? Object.values(item) : []));
  }
  return level.length > 0;
}

/** The text that each parsed message came from. A message is never changed in place, only copied. */
const sources = new WeakMap<Message, string>();

/** The message in a text, or those of a batch. None if it holds anything else. */
export function parseMessages(text: string): Message[] {
  try {
    const value: unknown = JSON.parse(text);
    if (text.length > 2 * MAX_DEPTH && isTooDeep(value)) {
      const answered = isMessage(value) && isResponse(value);
      return answered ? [failure(value.id, Code.internal, `The answer nests more than ${MAX_DEPTH} levels deep.`)] : [];
    }
    if (!isMessage(value)) return Array.isArray(value) && value.every(isMessage) ? value : [];
    sources.set(value, text);
    return [value];
  } catch {
    return [];
  }
}

/** One line. A message that was not changed keeps its text, and so every digit of its numbers. */
export const serialize = (message: Message): string =>
  sources.get(message)?.replace(/[\r\n]/g, ' ') ?? JSON.stringify(message);

/** A copy with other params. If it may hold an integer that a double would round, its text is edited as well. */
export function withParams<M extends Message>(message: M, params: Json): M {
  const copy = { ...message, params: { ...message.params, ...params } };
  const source = sources.get(message);
  if (source && /\d{16}/.test(source)) {
    const edit = (text: string, key: string) => applyEdits(text, modify(text, ['params', key], params[key], {}));
    sources.set(copy, Object.keys(params).reduce(edit, source));
  }
  return copy;
}

/** Requests that the gate makes itself, on a link that also carries someone else's. */
export class OwnRequests {
  static #made = 0;
  readonly #waiting = new Map<Id, (response: Message) => void>();

  ask(peer: Pick<Link, 'send'>, method: string, params?: Json): Promise<Message> {
    const id = `kya-${++OwnRequests.#made}`;
    return new Promise((resolve) => {
      this.#waiting.set(id, resolve);
      peer.send({ jsonrpc: '2.0', id, method, params });
    });
  }

  /** True if the message answered one of them. */
  settle(message: Message): boolean {
    if (!isResponse(message)) return false;
    this.#waiting.get(message.id)?.(message);
    return this.#waiting.delete(message.id);
  }
}
