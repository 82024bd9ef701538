// What the shim and the listener share: the guard between one client and one server.
// A call's row is written before the call is sent on, so it is on record whatever dies afterwards.

import { holdMessage } from '../approvals/hold.ts';
import type { Ticket } from '../approvals/tickets.ts';
import { awaitApproval } from '../approvals/wait.ts';
import { workingFolder } from '../config/home.ts';
import { messageOf } from '../errors.ts';
import type { ToolCall } from '../event/action.ts';
import { asList, asObject, asText, isObject, type Json } from '../event/json.ts';
import { HOSTS } from '../hosts/registry.ts';
import { logProblem } from '../record/problems.ts';
import { Recorder, type Result, type Ruling } from '../record/recorder.ts';
import { refusal } from '../record/refusal.ts';
import { continuationOf, continuedBy, resultOf } from './results.ts';
import { changedTools } from './seen-tools.ts';
import {
  Code,
  type Connect,
  cancelledId,
  failure,
  type Id,
  isRequest,
  isResponse,
  type Link,
  type Message,
  metaOf,
  notification,
  type Request,
  reserved,
  type Send,
  success,
} from './wire.ts';

/** Calls that wait for their client to come back with input, or to fetch a task's result. */
const MAX_UNFINISHED = 1000;

const recorder = new Recorder({ source: 'gate' });

export const isHidden = (server: string, tool: Json): boolean =>
  recorder.judge({ call: { server, tool: String(tool.name), args: {} } }).verdict === 'DENY';

interface Call {
  ruling: Ruling;
  sentAt: number;
}

/** Hosts introduce themselves as `claude-code` or `codex-mcp-client`. */
function productOf(clientInfo: unknown): string | undefined {
  const name = asText(asObject(clientInfo).name);
  const words = name?.toLowerCase().split(/[^a-z]+/);
  return HOSTS.find(({ id }) => words?.includes(id))?.id ?? name;
}

class Middleware implements Link {
  readonly #link: Link;
  readonly #listing = new Set<Id>();
  readonly #held = new Map<Id, AbortController>();
  readonly #running = new Map<Id, Call & { request: Request }>();
  readonly #unfinished = new Map<string, Call>();
  #product: string | undefined;

  constructor(
    private readonly server: string,
    private readonly sessionId: string,
    connect: Connect,
    private readonly reply: Send,
    ended: (reason: string) => void,
  ) {
    this.#link = connect(
      (message) => this.#receive(message),
      (reason) => {
        this.#stopWaiting();
        const error = `The ${server} server ${reason}.`;
        for (const id of [...this.#running.keys()]) this.#receive(failure(id, Code.unavailable, error));
        ended(reason);
      },
    );
  }

  send(message: Message): void {
    if (isRequest(message)) this.#request(message);
    // A call with no id gets no answer, but a lenient server might run it.
    else if (message.method !== 'tools/call' && !this.#cancel(cancelledId(message))) this.#link.send(message);
  }

  close(): void {
    this.#stopWaiting();
    this.#link.close();
  }

  #request(request: Request): void {
    const { id, method, params } = request;
    this.#product ??= productOf(params?.clientInfo ?? metaOf(request)[reserved('clientInfo')]);
    if (method === 'tools/list') this.#listing.add(id);
    const key = continuedBy(request) ?? '';
    const earlier = this.#unfinished.get(key);
    if (earlier) {
      this.#unfinished.delete(key);
      this.#run(request, earlier);
    } else if (method !== 'tools/call') this.#link.send(request);
    else if (typeof params?.name !== 'string') this.reply(failure(id, Code.invalidParams, 'The call names no tool.'));
    else this.#judge(request, { server: this.server, tool: params.name, args: params.arguments ?? {} });
  }

  #judge(request: Request, call: ToolCall): void {
    const ruling = recorder.before({ call, sessionId: this.sessionId, product: this.#product });
    if (ruling.effect === 'run') this.#run(request, { ruling, sentAt: performance.now() });
    else if (ruling.effect === 'block') this.#refuse(request, refusal(ruling));
    else void this.#hold(request, call, ruling);
  }

  async #hold(request: Request, call: ToolCall, ruling: Ruling): Promise<void> {
    const waiting = new AbortController();
    const { signal } = waiting;
    signal.onabort = () => recorder.finish(ruling, { outcome: 'blocked', error: 'Given up while it was held.' });
    this.#held.set(request.id, waiting);
    const onPending = ({ id }: Ticket) => {
      // Progress is the one thing that a host may show while a call is open.
      const { progressToken } = metaOf(request);
      const progress = { progressToken, progress: 0, message: `Waiting for approval: kya approve --id ${id}` };
      if (progressToken !== undefined) this.reply(notification('notifications/progress', progress));
    };
    const objection = await awaitApproval(ruling, call, workingFolder(), { signal, onPending }).then(
      (ticket) => (ticket.status === 'used' ? undefined : holdMessage(ticket)),
      (error) => `kya could not hold this call for approval: ${messageOf(error)}`,
    );
    if (signal.aborted) return;
    this.#held.delete(request.id);
    if (!objection) return this.#run(request, { ruling, sentAt: performance.now() });
    recorder.finish(ruling, { outcome: 'blocked', error: objection });
    this.#refuse(request, objection);
  }

  #run(request: Request, call: Call): void {
    this.#running.set(request.id, { ...call, request });
    this.#link.send(request);
  }

  /** A refusal is the tool's own error, not the protocol's, so that the model reads why. */
  #refuse(request: Request, text: string): void {
    const resultType = reserved('protocolVersion') in metaOf(request) ? 'complete' : undefined;
    this.reply(success(request.id, { resultType, isError: true, content: [{ type: 'text', text }] }));
  }

  /** True if the call was still held, and so the server never heard of it. */
  #cancel(id: Id | undefined): boolean {
    if (id === undefined) return false;
    const call = this.#running.get(id);
    this.#running.delete(id);
    if (call) this.#finish(call, { outcome: 'unknown', error: 'The client cancelled it.' });
    this.#held.get(id)?.abort();
    return this.#held.delete(id);
  }

  #stopWaiting(): void {
    for (const id of this.#held.keys()) this.#cancel(id);
  }

  #finish({ ruling, sentAt }: Call, result: Result): void {
    recorder.finish(ruling, { ...result, latencyMs: performance.now() - sentAt });
  }

  #receive(message: Message): void {
    if (!isResponse(message)) return void this.reply(message);
    const running = this.#running.get(message.id);
    if (running) {
      this.#running.delete(message.id);
      const { request, ...call } = running;
      const key = continuationOf(request, message);
      if (key === undefined) this.#finish(call, resultOf(message));
      else this.#unfinished.set(key, call);
      if (this.#unfinished.size > MAX_UNFINISHED) this.#unfinished.delete(this.#unfinished.keys().next().value!);
    }
    this.reply(this.#listing.delete(message.id) && message.result ? this.#screen(message) : message);
  }

  /** Notes the tools that have changed, and leaves out those that are always denied. */
  #screen(list: Message): Message {
    const { server, sessionId } = this;
    const tools = asList(list.result?.tools).filter(isObject);
    try {
      for (const { tool, version, parts } of changedTools(server, tools)) {
        const summary = `The ${parts.join(' and ')} of ${tool} changed since kya last saw it.`;
        const note = { kind: 'note', key: ['tool-changed', server, version], call: { server, tool }, summary } as const;
        recorder.write({ ...note, sessionId, product: this.#product, flags: ['mcp:tool-changed'] });
      }
    } catch (error) {
      logProblem('gate', error);
    }
    const shown = tools.filter((tool) => !isHidden(server, tool));
    return shown.length === tools.length ? list : { ...list, result: { ...list.result, tools: shown } };
  }
}

export const guarded =
  (server: string, sessionId: string, connect: Connect): Connect =>
  (receive, ended) =>
    new Middleware(server, sessionId, connect, receive, ended);
