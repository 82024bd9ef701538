// The loopback listener: every server together at /mcp, and each under its own names at /mcp/<server>.
// A session has its own connection to each server, as it would without the gate, so its capabilities, roots and
// subscriptions are its own.
import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { isJsonContentType, SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/server';
import { announceDaemon } from '../daemon.ts';
import { codeOf, UserError } from '../errors.ts';
import { randomId } from '../event/ids.ts';
import { type Handler, HttpError, homeToken, listenOnLoopback, readBody } from '../loopback.ts';
import { logProblem } from '../record/problems.ts';
import { GATE } from './address.ts';
import type { GateConfig, Server } from './config.ts';
import { hub } from './hub.ts';
import { guarded } from './middleware.ts';
import { clientOf, SharedSession } from './newer-client.ts';
import { Session } from './session.ts';
import { upstream } from './upstream.ts';
import { type Connect, isRequest, MAX_MESSAGE_BYTES, type Message, metaOf, parseMessages, reserved } from './wire.ts';

const MAX_SESSIONS = 64;
const IDLE_MS = 10 * 60_000;
const KEEP_ALIVE_MS = 15_000;

async function readMessage(request: IncomingMessage): Promise<Message> {
  if (!isJsonContentType(request.headers['content-type'])) throw new HttpError(415, 'Send application/json.');
  const [message, ...batch] = parseMessages(await readBody(request, MAX_MESSAGE_BYTES));
  if (!message || batch.length > 0) throw new HttpError(400, 'The body must be one JSON-RPC message.');
  return message;
}

class Listener {
  readonly #sessions = new Map<string, Session | SharedSession>();

  constructor(private readonly servers: Map<string, Server>) {
    setInterval(() => {
      for (const [key, session] of this.#sessions) {
        if (session.idleMs() > IDLE_MS) this.#end(key);
        else session.keepAlive();
      }
    }, KEEP_ALIVE_MS).unref();
  }

  async handle(request: IncomingMessage, response: ServerResponse, { pathname }: URL): Promise<void> {
    const name = /^\/mcp(?:\/|$)(.*)/.exec(pathname)?.[1];
    if (name === undefined || (name && !this.servers.has(name))) {
      throw new HttpError(404, 'The endpoints are /mcp and /mcp/<server>.');
    }
    const message = request.method === 'POST' ? await readMessage(request) : undefined;
    if (message && reserved('protocolVersion') in metaOf(message)) {
      return this.#shared(name, message).post(message, request, response);
    }
    if (message && isRequest(message) && message.method === 'initialize') {
      const id = randomUUID();
      const session = this.#add(`${name} ${id}`, new Session(this.#connect(name)));
      return session.post(message, response.setHeader('mcp-session-id', id));
    }

    const { 'mcp-session-id': id, 'mcp-protocol-version': version } = request.headers;
    if (!id) throw new HttpError(400, 'The Mcp-Session-Id header is missing.');
    if (version && !SUPPORTED_PROTOCOL_VERSIONS.includes(String(version))) {
      throw new HttpError(400, 'A session cannot have this protocol version.');
    }
    const session = this.#sessions.get(`${name} ${id}`);
    if (!(session instanceof Session)) throw new HttpError(404, 'There is no such session. Start a new one.');
    if (message) session.post(message, response);
    else if (request.method === 'GET') session.listen(response);
    else if (request.method === 'DELETE') {
      this.#end(`${name} ${id}`);
      response.end();
    } else throw new HttpError(405, 'Use POST, GET or DELETE.');
  }

  closeAll(): void {
    for (const key of this.#sessions.keys()) this.#end(key);
  }

  /** With no name, all the servers. Nothing starts until the link gets a request. */
  #connect(name: string): Connect {
    const sessionId = `gate-${randomId()}`;
    const one = (name: string) => guarded(name, sessionId, upstream(name, this.servers.get(name)!));
    return name ? one(name) : hub(new Map([...this.servers.keys()].map((name) => [name, one(name)])));
  }

  #shared(name: string, message: Message): SharedSession {
    const client = clientOf(message);
    const key = JSON.stringify([name, client]);
    const known = this.#sessions.get(key);
    return known instanceof SharedSession ? known : this.#add(key, new SharedSession(this.#connect(name), client));
  }

  /** Many clients leave without a word, so at the limit the session that has been idle longest makes way. */
  #add<S extends Session | SharedSession>(key: string, session: S): S {
    if (this.#sessions.size >= MAX_SESSIONS) {
      const [oldest, idlest] = [...this.#sessions].reduce((a, b) => (b[1].idleMs() > a[1].idleMs() ? b : a));
      if (idlest.idleMs() === 0) throw new HttpError(503, `${MAX_SESSIONS} sessions are in use.`);
      this.#end(oldest);
    }
    this.#sessions.set(key, session);
    return session;
  }

  #end(key: string): void {
    this.#sessions.get(key)?.close();
    this.#sessions.delete(key);
  }
}

/** Turns this process into the listener, and gives its port. */
export async function startListener({ path, port, servers }: GateConfig): Promise<number> {
  const listener = new Listener(servers);
  const handle: Handler = (...exchange) => listener.handle(...exchange);
  const listening = await listenOnLoopback(port, homeToken(GATE), handle).catch((error) => {
    if (codeOf(error) !== 'EADDRINUSE') throw error;
    throw new UserError(`Port ${port} is taken (EADDRINUSE).`, `Set a free "port" in ${path}.`);
  });
  await announceDaemon(GATE, listening.port).catch((error) => {
    listening.server.close();
    throw error;
  });
  process.on('exit', () => listener.closeAll());
  // Nothing that one server sends may end every other server's sessions.
  process.on('uncaughtException', (error) => logProblem('gate', error));
  return listening.port;
}
