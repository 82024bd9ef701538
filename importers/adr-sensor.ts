// Uber's ADR Sensor. One of its events is a whole session, whose `uuid` may or may not change as the session grows,
// so a call is known by its place in the session.
import type { Draft } from '../src/event/draft.ts';
import type { Outcome } from '../src/event/event.ts';
import { hostFailureIn } from '../src/event/failure.ts';
import { asList, asObject, asText, isObject, type Json } from '../src/event/json.ts';
import { asOneCall, scriptCalls } from './codex/script.ts';
import type { Importer, Input } from './importer.ts';
import { repeatCounter } from './repeats.ts';
import { required, toText, toTime } from './values.ts';

function callOf(entry: Json): Pick<Draft, 'call' | 'summary'> {
  const name = required(toText(entry.tool_name), 'tool_name');
  const server = toText(entry.server_name);
  // Codex's patches and scripts are not JSON, and come under `raw`.
  const raw = asText(asObject(entry.arguments).raw);
  const prefix = [`mcp__${server}__`, `${server}_`].find((start) => server && name.startsWith(start)) ?? '';
  const call = { tool: name.slice(prefix.length), server, args: raw ?? entry.arguments };
  return { call, ...(name === 'exec' && raw && asOneCall(scriptCalls(raw))) };
}

function outcomeOf({ status, error }: Json, source: string | undefined): Outcome {
  if (status === 'error' || toText(error)) return 'error';
  // For these two the sensor says `success` whenever a result came back, also for a failure.
  return status === 'success' && source !== 'claude' && source !== 'codex' ? 'ok' : 'unknown';
}

function readSession(input: Input, session: Json): void {
  const sessionId = required(toText(session.session_id), 'session_id');
  const source = toText(session.source);
  const shared = {
    time: required(toTime(session.timestamp), 'timestamp'),
    // The sensor puts the host's name before the host's own id.
    sessionId: sessionId.startsWith(`${source}_`) ? sessionId.slice(`${source}_`.length) : sessionId,
    agentId: source,
    product: source,
    cwd: toText(session.project_path),
    model: toText(session.model),
  };
  const numbered = repeatCounter();
  const calls = asList(session.chat_history).flatMap((message) => {
    const { tools, sequence_id } = asObject(message);
    const place = ['adr', sessionId, toText(sequence_id) ?? ''];
    return asList(tools).map((entry, index) => ({ entry: asObject(entry), key: numbered([...place, index]) }));
  });
  if (!calls.length) input.emit({ ...shared, kind: 'span', key: ['adr', sessionId], name: 'session' });
  for (const { entry, key } of calls) {
    input.attempt(() => {
      const draft: Draft = { ...shared, kind: 'tool', key, retold: true, output: entry.result, ...callOf(entry) };
      const failure = hostFailureIn(draft.call!, entry.result);
      draft.outcome = failure === undefined ? outcomeOf(entry, source) : 'error';
      if (draft.outcome === 'error') draft.error = toText(entry.error) ?? toText(entry.result) ?? failure;
      input.emit(draft);
    });
  }
}

const isSession = (record: unknown) =>
  isObject(record) && 'chat_history' in record && 'session_id' in record && 'source' in record;

export default {
  id: 'adr-sensor',
  title: 'an ADR Sensor log',
  advice: 'Name an agent_event_logs_* file from its output folder, or a session saved with --save-sessions.',
  envelopes: ['entries'],
  recognises: (record) => isSession(record) || ('total_entries' in record && Array.isArray(record.entries)),
  open: (input) => ({
    read(record) {
      for (const session of Array.isArray(record.entries) ? record.entries : [record])
        input.attempt(() => readSession(input, asObject(session)));
    },
  }),
  places: (home, env) => [
    { path: `${env.XDG_CACHE_HOME || `${home}/.cache`}/adr_sensor`, files: /\/adr\.[^/]+\.json$/ },
  ],
} satisfies Importer;
