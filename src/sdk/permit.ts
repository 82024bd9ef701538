// The one way in for every function and adapter: ask before a call, and report after it.
import { resolve } from 'node:path';
import { admit } from '../approvals/admit.ts';
import type { Ticket } from '../approvals/tickets.ts';
import { messageOf } from '../errors.ts';
import type { Decision } from '../event/decision.ts';
import { type Key, randomId } from '../event/ids.ts';
import { isObject } from '../event/json.ts';
import { toolResult } from '../gate/results.ts';
import { attempt } from '../record/policy.ts';
import { logProblem } from '../record/problems.ts';
import { Recorder, type Result } from '../record/recorder.ts';
import { type Denial, KyaDeniedError } from './error.ts';
import type { GovernOptions, PendingApproval } from './options.ts';
import { plain } from './plain.ts';

/** What a framework knows about one call. The user's options win over it. */
export interface Call extends Pick<GovernOptions, 'sessionId' | 'cwd' | 'signal'> {
  toolId: string;
  args: unknown;
  product?: string;
  key?: Key;
}

export interface Permit {
  returned(output: unknown): void;
  failed(error: unknown): void;
}

const PROCESS_SESSION = `sdk-${randomId()}`;
const recorder = new Recorder({ source: 'sdk' });
const holdingRecorder = new Recorder({ source: 'sdk', hold: true });

function announce({ id, toolId }: PendingApproval): void {
  process.stderr.write(`kya holds ${toolId} for approval: kya approve --id ${id}\n`);
}

/** Arguments that the guard cannot read would otherwise be a way round it. */
function read(args: unknown): { args?: unknown; decision?: Decision } {
  try {
    return { args: plain(args) };
  } catch (error) {
    const reason = `kya cannot read the arguments. ${messageOf(error)}`;
    return { decision: { verdict: 'DENY', reasonCode: 'UNREADABLE_ARGUMENTS', reason } };
  }
}

function resultFrom(value: unknown): Result {
  const output = attempt(
    (error) => logProblem('sdk', `A result was not scanned for secrets. ${messageOf(error)}`),
    () => plain(value),
  );
  // An MCP client returns a tool's failure instead of throwing it.
  return isObject(output) && output.isError === true ? toolResult(output) : { outcome: 'ok', output };
}

/** Resolves once the call may run, and otherwise rejects. */
export async function permit(call: Call, options: GovernOptions): Promise<Permit> {
  const { server, irreversible, agentId, sessionId = call.sessionId ?? PROCESS_SESSION, cwd = call.cwd } = options;
  const { toolId, product, key } = call;
  const { args, decision } = read(call.args);
  const live = { call: { tool: toolId, server, args }, cwd: cwd && resolve(cwd), sessionId, agentId, product, key };
  const signals = [options.signal, call.signal].filter((signal) => signal !== undefined);
  const chosen = options.hold ? holdingRecorder : recorder;
  const { ruling, ticket, objection } = await admit(
    chosen,
    { ...live, irreversible },
    {
      wait: true,
      decision,
      timeoutMs: options.approvalTimeoutMs,
      signal: signals.length > 1 ? AbortSignal.any(signals) : signals[0],
      onPending: ({ id, event, expiresAt }: Ticket) =>
        (options.onPending ?? announce)({ id, toolId: event.toolId!, expiresAt }),
    },
  );
  if (objection) {
    const { verdict, reasonCode, ruleId } = ruling.decision;
    const approval = ticket && { id: ticket.id, status: ticket.status };
    throw new KyaDeniedError(objection, {
      toolId,
      verdict,
      reasonCode,
      ruleId,
      eventId: ruling.event.id,
      approval,
    } as Denial);
  }
  const started = performance.now();
  const finish = (result: Result) => chosen.finish(ruling, { ...result, latencyMs: performance.now() - started });
  return {
    returned: (output) => finish(resultFrom(output)),
    failed: (error) => finish({ outcome: 'error', error: messageOf(error) }),
  };
}

/** Runs a call under a permit. `failureOf` is for a framework that turns a tool's failure into a result. */
export async function govern<T>(
  call: Call,
  options: GovernOptions,
  run: () => T,
  failureOf?: (output: unknown) => unknown,
): Promise<Awaited<T>> {
  const { returned, failed } = await permit(call, options);
  try {
    const output = await run();
    const failure = failureOf?.(output);
    if (failure) failed(failure);
    else returned(output);
    return output;
  } catch (error) {
    failed(error);
    throw error;
  }
}

/** A tool of the same class and members, but for these. The original stays as it was. */
export const withMembers = <Tool extends object>(tool: Tool, members: object): Tool =>
  Object.create(Object.getPrototypeOf(tool), {
    ...Object.getOwnPropertyDescriptors(tool),
    ...Object.getOwnPropertyDescriptors(members),
  });
