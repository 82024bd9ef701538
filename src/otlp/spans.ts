// Decisions as spans that follow the GenAI conventions for a tool call. They hold names and counts, and no text.
import { hash } from 'node:crypto';
import type { Event } from '../event/event.ts';
import { sessionHash } from '../event/ids.ts';
import type { Entry } from '../notify/outbox.ts';
import { attributes, nanos, resource, scope } from './request.ts';

const INTERNAL = 1;
const Status = { unset: 0, ok: 1, error: 2 };

const mapAttributes = ({ targetClass, device }: Event) => ({ 'kya.target.class': targetClass, 'kya.device': device });

function spanOf({ event, judgeMs }: Entry, mapKey: string | undefined) {
  const { id, ts, toolId, outcome, sessionId } = event;
  const session = sessionId && mapKey ? sessionHash(mapKey, sessionId) : sessionId;
  return {
    // Both ids follow from the event, so a backend can tell a span that was sent twice.
    traceId: hash('sha256', `${event.device}\0${id}`).slice(0, 32),
    spanId: id,
    name: `execute_tool ${toolId}`,
    kind: INTERNAL,
    startTimeUnixNano: nanos(ts),
    endTimeUnixNano: nanos(ts, judgeMs + (event.latencyMs ?? 0)),
    attributes: attributes({
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': toolId,
      'gen_ai.conversation.id': session,
      'gen_ai.agent.name': event.agentId,
      'gen_ai.usage.input_tokens': event.inputTokens,
      'gen_ai.usage.output_tokens': event.outputTokens,
      'error.type': outcome === 'error' ? 'tool_error' : undefined,
      'kya.verdict': event.verdict,
      'kya.reason_code': event.reasonCode,
      'kya.rule_id': event.ruleId,
      'kya.outcome': outcome ?? 'unknown',
      'kya.mode': event.mode,
      'kya.session_id': session,
      'kya.host': event.host,
      'kya.source': event.source,
      'kya.product': event.product,
      ...(mapKey && mapAttributes(event)),
    }),
    // A block is no failure: `kya.outcome` tells it.
    status: { code: outcome === 'ok' || outcome === 'error' ? Status[outcome] : Status.unset },
  };
}

/** `mapKey` is the home's hash key, given when `mapAttrs` is on. */
export const spansRequest = (entries: Entry[], mapKey?: string) => ({
  resourceSpans: [{ resource: resource(), scopeSpans: [{ scope, spans: entries.map((e) => spanOf(e, mapKey)) }] }],
});
