// A link to a Streamable HTTP server, on the SDK's transport.
import { type JSONRPCMessage, SdkHttpError, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { codeOf } from '../errors.ts';
import { asText } from '../event/json.ts';
import {
  Code,
  type Connect,
  cancelledId,
  failure,
  type Id,
  isRequest,
  isResponse,
  type Message,
  parseMessages,
} from './wire.ts';

/** How long closing waits for the server to end its session. */
const FAREWELL_MS = 2000;

/** Says nothing of the address or the response's body: either may hold a secret. */
function describe(error: unknown): string {
  // It is how `fetch` fails.
  if (error instanceof TypeError) return `could not be reached (${codeOf(error.cause) ?? 'no connection'})`;
  if (!(error instanceof SdkHttpError)) return 'gave an answer that is not MCP';
  const hint = error.status === 401 ? '; the gate sends fixed headers and cannot sign in with OAuth' : '';
  return `answered HTTP ${error.status}${hint}`;
}

export const httpServer =
  (name: string, url: URL, headers: Headers): Connect =>
  (receive, ended) => {
    const transport = new StreamableHTTPClientTransport(url, { requestInit: { headers } });
    const open = new Map<Id, AbortController>();
    let handshakeId: Id | undefined;
    let over = false;
    /** Posts race each other, so a message waits until the notifications before it have been taken. */
    let turn = Promise.resolve();

    function deliver(message: Message): void {
      if (over || (isResponse(message) && !open.delete(message.id))) return;
      const version = message.id === handshakeId && asText(message.result?.protocolVersion);
      if (version) transport.setProtocolVersion(version);
      receive(message);
    }

    const fail = (id: Id, reason: string) => deliver(failure(id, Code.unavailable, `The ${name} server ${reason}.`));

    function refused(message: Message, error: unknown): void {
      const http = error instanceof SdkHttpError ? error : undefined;
      const [answer] = parseMessages(asText(http?.data?.text) ?? '');
      // The protocol has 404 for a session that the server has lost. Many servers answer 400.
      const lost = transport.sessionId && (http?.status === 404 || (http?.status === 400 && answer?.id == null));
      if (lost && !over) {
        over = true;
        void transport.close();
        ended('ended the session');
      } else if (!isRequest(message)) return;
      else if (answer?.error) deliver({ ...answer, id: message.id });
      else fail(message.id, describe(error));
    }

    async function post(message: Message): Promise<void> {
      const options = isRequest(message) && {
        requestSignal: open.get(message.id)?.signal,
        onRequestStreamEnd: () => fail(message.id, 'closed the stream without an answer'),
      };
      await transport.send(message as JSONRPCMessage, options || undefined).catch((error) => refused(message, error));
    }

    transport.onmessage = (message) => deliver(message as Message);
    void transport.start();
    return {
      send(message) {
        if (isRequest(message)) open.set(message.id, new AbortController());
        if (message.method === 'initialize') handshakeId = message.id ?? undefined;
        const posted = turn.then(() => post(message));
        const cancelled = cancelledId(message);
        if (cancelled === undefined) {
          if (!isRequest(message)) turn = posted;
          return;
        }
        // From revision 2026-07-28, closing the request's stream is what cancels it.
        const request = open.get(cancelled);
        open.delete(cancelled);
        void posted.then(() => request?.abort());
      },
      close() {
        over = true;
        setTimeout(() => transport.close(), FAREWELL_MS).unref();
        const close = () => transport.close();
        transport.terminateSession().then(close, close);
      },
    };
  };
