// kya's own MCP tools, for an agent that asks before it acts. None of them runs the call that it is asked about.

import { fromJsonSchema, McpServer } from '@modelcontextprotocol/server';
import type { FromSchema } from 'json-schema-to-ts';
import { holdMessage, requestApproval } from '../approvals/hold.ts';
import { workingFolder } from '../config/home.ts';
import type { Decision } from '../event/decision.ts';
import { randomId } from '../event/ids.ts';
import type { Json } from '../event/json.ts';
import { type LiveCall, Recorder, type Ruling } from '../record/recorder.ts';
import { refusal } from '../record/refusal.ts';
import { VERSION } from '../version.ts';
import { RISKS, raiseRisk, riskOf } from './risk.ts';

const sessionId = {
  type: 'string',
  description: 'The conversation or run. Leave it out for this connection.',
} as const;

const CALL = {
  type: 'object',
  required: ['toolId'],
  properties: {
    toolId: { type: 'string', minLength: 1, description: 'The tool to be called, such as Bash or mcp__github__push.' },
    server: { type: 'string', description: 'Its MCP server, if toolId does not name one.' },
    args: { type: 'object', description: 'The exact arguments of the call.' },
    irreversible: { type: 'boolean', description: 'True if the call cannot be undone.' },
    sessionId,
  },
  // A misnamed `args` must not get the verdict of a call with none.
  additionalProperties: false,
} as const;

const OBSERVATION = {
  type: 'object',
  properties: {
    summary: { type: 'string', description: 'What was observed, in one line.' },
    risk: { type: 'string', enum: RISKS, description: "The session's risk. A lower one than before is ignored." },
    sessionId,
  },
  additionalProperties: false,
} as const;

const callSchema = fromJsonSchema<FromSchema<typeof CALL>>(CALL);
const observationSchema = fromJsonSchema<FromSchema<typeof OBSERVATION>>(OBSERVATION);
const annotations = { destructiveHint: false, openWorldHint: false };

const recorder = new Recorder({ source: 'mcp' });
const ownSession = `mcp-${randomId()}`;

const reply = (value: Json) => ({
  content: [{ type: 'text' as const, text: JSON.stringify(value) }],
  structuredContent: value,
});

function liveCall({ toolId, server, args, irreversible, sessionId }: FromSchema<typeof CALL>): LiveCall {
  return {
    call: { tool: toolId, server: server || undefined, args },
    irreversible,
    sessionId: sessionId || ownSession,
  };
}

function verdictOf({ decision: { verdict, reasonCode, ruleId, reason, safer }, mode, event }: Ruling) {
  return { verdict, reasonCode, ruleId, reason, safer, mode, eventId: event.id };
}

function askPerson(live: LiveCall): Json {
  const judged = recorder.judge(live);
  const requested: Decision = { ...judged, verdict: 'REQUIRE_APPROVE', reasonCode: 'APPROVAL_REQUESTED' };
  const ruling = recorder.before(live, judged.verdict === 'ALLOW' ? requested : judged);
  if (ruling.effect === 'block') return { ...verdictOf(ruling), status: 'denied', message: refusal(ruling) };
  if (ruling.decision.verdict === 'ALLOW') return { ...verdictOf(ruling), status: 'approved' };
  const ticket = requestApproval(ruling, live.call, workingFolder());
  const message = ticket.status === 'approved' ? 'A person approved this exact call, once.' : holdMessage(ticket);
  return { ...verdictOf(ruling), approvalId: ticket.id, status: ticket.status, expiresAt: ticket.expiresAt, message };
}

export function kyaServer(): McpServer {
  const server = new McpServer({ name: 'kya', version: VERSION });
  server.registerTool(
    'kya_policy_evaluate',
    {
      description: 'Checks a tool call against policy and records it: ALLOW, REQUIRE_APPROVE or DENY. Does not run it.',
      inputSchema: callSchema,
      annotations,
    },
    (input) => {
      const live = liveCall(input);
      return reply({ ...verdictOf(recorder.before(live)), sessionRisk: riskOf(input.sessionId || ownSession) });
    },
  );
  server.registerTool(
    'kya_session_ingest',
    {
      description: 'Adds an observation about this session to the audit trail. Its risk can rise but never fall.',
      inputSchema: observationSchema,
      annotations,
    },
    (input) => {
      const sessionId = input.sessionId || ownSession;
      const risk = raiseRisk(sessionId, input.risk ?? 'low');
      const note = { kind: 'note', name: 'kya.session_ingest', summary: input.summary, sessionId } as const;
      return reply({ sessionId, risk, eventId: recorder.write({ ...note, flags: [`risk:${risk}`] }).id });
    },
  );
  server.registerTool(
    'kya_request_approval',
    {
      description:
        'Asks a person to approve one exact tool call. Does not run it. Repeat the request to see the answer.',
      inputSchema: callSchema,
      annotations,
    },
    (input) => reply(askPerson(liveCall(input))),
  );
  // Model APIs refuse a dot in a tool's name, so the dotted names are not listed. They still work.
  server.server.use('tools/call', (request, context, next) => {
    const name = String(request.params?.name).replace(/^kya\./, 'kya_');
    return next({ ...request, params: { ...request.params, name } }, context);
  });
  return server;
}
