// The event log of the agent-flow viewer: tool calls and their verdicts, with no arguments, paths or session ids.

import { sessionHash } from '../event/ids.ts';
import type { ShownEvent } from '../trail/table.ts';

interface Session {
  id: string;
  start: number;
  /** Each agent's name in the log. The viewer ignores the calls of one that it has not seen spawn. */
  agents: Map<string | undefined, string>;
}

export function* agentFlow(batches: Iterable<ShownEvent[]>, hashKey: string): Generator<object[]> {
  const sessions = new Map<string, Session>();

  function linesOf(event: ShownEvent): object[] {
    const {
      sessionId = '',
      agentId,
      toolId: tool = 'unknown',
      verdict,
      reasonCode,
      targetClass,
      device,
      mode,
      outcome,
    } = event;
    const session = sessions.get(sessionId) ?? {
      id: sessionHash(hashKey, sessionId),
      start: Date.parse(event.ts),
      agents: new Map(),
    };
    sessions.set(sessionId, session);
    const lines: object[] = [];
    const add = (type: string, payload: object, laterMs = 0) =>
      lines.push({
        time: (Date.parse(event.ts) + laterMs - session.start) / 1000,
        type,
        payload,
        sessionId: session.id,
      });

    for (const agent of new Set([undefined, agentId])) {
      if (session.agents.has(agent)) continue;
      const name = agent ? `${session.id}/${session.agents.size}` : session.id;
      session.agents.set(agent, name);
      add('agent_spawn', agent ? { name, parent: session.id } : { name, isMain: true });
    }
    // The log has no call ids, so each start is followed at once by its end.
    const agent = session.agents.get(agentId);
    add('tool_call_start', {
      agent,
      tool,
      args: targetClass ?? '',
      inputData: { verdict, reasonCode, targetClass, device, mode },
    });
    add(
      'tool_call_end',
      { agent, tool, result: outcome, isError: outcome === 'error' || outcome === 'blocked' },
      event.latencyMs,
    );
    return lines;
  }

  for (const events of batches) yield events.filter((event) => event.kind === 'tool').flatMap(linesOf);
}
