// Codex rollouts. No key holds a timestamp or the file's own thread, since a fork's copy of a line changes both.
import type { ToolCall } from '../src/event/action.ts';
import type { Draft } from '../src/event/draft.ts';
import { toolCallKey } from '../src/event/ids.ts';
import { asObject, asText, isObject, type Json } from '../src/event/json.ts';
import { termsOf } from '../src/event/terms.ts';
import { callOf, mishapOf, resultOf } from './codex/items.ts';
import { asOneCall, scriptCalls } from './codex/script.ts';
import { isTimeOrdered, isWithin, ownerOf, type Thread, threadOf } from './codex/threads.ts';
import { type ModelCall, usageMeter } from './codex/usage.ts';
import type { Importer, Input, Reader } from './importer.ts';
import { repeatCounter } from './repeats.ts';
import { openCalls, settle } from './transcript/calls.ts';
import { subagentKey, subagentSpan } from './transcript/subagents.ts';
import { required, toTime } from './values.ts';

const LINE_TYPES = new Set(['session_meta', 'turn_context', 'response_item', 'event_msg', 'token_usage_record']);

function open(input: Input): Reader {
  const calls = openCalls(input);
  const meter = usageMeter();
  const numbered = repeatCounter();
  let lineage: Thread[] = [];
  const turn: { id?: string; model?: string; cwd?: string; tier?: unknown } = {};
  /** Web searches that the provider ran for the response whose usage comes next. */
  let webSearches = 0;
  /** The latest code-mode call. The tools that it runs report under ids of their own. */
  let scriptId: string | undefined;
  /** A fork that refers to its parent's history, without a copy, inherits the running total until its first reply. */
  let inheriting = false;

  /** Older versions have no turn ids, or count turns from 0. There, the thread that a lineage began with stands in. */
  const scope = () => (isTimeOrdered(turn.id) ? turn.id : (lineage.at(-1)?.id ?? ''));

  function draftOf(kind: Draft['kind'], line: Json): Draft {
    const { sessionId, agentId, cwd, remote, branch } = ownerOf(lineage, turn.id) ?? {};
    const stayed = isWithin(turn.cwd, cwd);
    return {
      kind,
      parentKey: agentId ? subagentKey(agentId) : undefined,
      time: required(toTime(line.timestamp), 'timestamp'),
      sessionId,
      agentId,
      product: 'codex',
      // A hook is told the turn's folder too, whatever `workdir` the call names.
      cwd: turn.cwd ?? cwd,
      remote: stayed ? remote : undefined,
      branch: stayed ? branch : undefined,
    };
  }

  function readMeta(meta: Json): void {
    const id = required(asText(meta.id), 'payload.id');
    const known = lineage.findIndex((thread) => thread.id === id);
    const parent = asText(meta.forked_from_id);
    // An id that is no ancestor starts another rollout, in files that were joined.
    if (known < 0) [lineage, turn.cwd, turn.tier] = [[], undefined, undefined];
    lineage[Math.max(known, 0)] = threadOf(id, meta);
    if (parent && !lineage.some((thread) => thread.id === parent))
      lineage.push(threadOf(parent, { cwd: meta.cwd, git: meta.git }));
    inheriting ||= isObject(meta.history_base);
  }

  function emitUsage(line: Json, call: ModelCall | undefined, own: Json = {}): void {
    if (!call) return;
    const [model, provider] = [asText(own.model) ?? turn.model, lineage[0]?.provider];
    const usage = { ...call, ...termsOf(undefined, own.service_tier ?? turn.tier), webSearches };
    webSearches = 0;
    input.emit({ ...draftOf('llm', line), ...usage, name: model, model, provider, outcome: 'ok' });
  }

  /** A script of several calls gets a span for each. */
  function openScript(draft: Draft, source: string): void {
    const steps = scriptCalls(source);
    Object.assign(draft, asOneCall(steps));
    if (steps.length < 2) return;
    steps.forEach((call, step) => {
      input.emit({
        ...draft,
        kind: 'span',
        key: [...draft.key!, step],
        parentKey: draft.key,
        call,
        summary: undefined,
      });
    });
  }

  function readCall(line: Json, item: Json, call: ToolCall): void {
    const id = asText(item.call_id) ?? asText(item.id);
    const draft = { ...draftOf('tool', line), call };
    draft.key = id ? toolCallKey(draft.sessionId ?? '', id) : numbered(['codex', scope(), JSON.stringify(call)]);
    if (call.tool === 'exec' && typeof item.input === 'string') {
      scriptId = id;
      openScript(draft, item.input);
    }
    if (item.type === 'web_search_call' && asObject(item.action).type === 'search') webSearches++;
    // A web search runs at the provider, and has no result line.
    if (id && item.type !== 'web_search_call') calls.start(id, draft);
    else input.emit({ ...draft, outcome: mishapOf(item) ?? 'ok' });
  }

  function readItem(line: Json, item: Json): void {
    const call = callOf(item);
    if (call || item.role === 'assistant' || item.type === 'reasoning') inheriting = false;
    if (call) readCall(line, item, call);
    if (!('output' in item)) return;
    const time = toTime(line.timestamp);
    const draft = calls.take(item.call_id);
    if (!draft) return;
    const { outcome, text } = resultOf(item.output, draft.call!);
    input.emit(settle(draft, { outcome: outcome === 'blocked' ? outcome : (draft.outcome ?? outcome), text, time }));
    const agentId = draft.call?.tool === 'spawn_agent' && asText(asObject(text).agent_id);
    if (agentId) input.emit(subagentSpan(draft, agentId));
  }

  /** Events mirror response items, so they only add to a call that is open. */
  function readProgress(event: Json): void {
    const id = asText(event.call_id) ?? asText(event.event_id) ?? asText(event.id);
    const draft = calls.peek(id?.startsWith('exec-') ? scriptId : id);
    if (!draft) return;
    draft.outcome ??= mishapOf(event);
    const agentId = event.kind === 'started' && asText(event.agent_thread_id);
    if (agentId) input.emit(subagentSpan(draft, agentId));
  }

  return {
    read(line) {
      const payload = asObject(line.payload);
      const type = line.type === 'event_msg' ? payload.type : line.type;
      if (type === 'session_meta') readMeta(payload);
      else if (type === 'response_item') readItem(line, payload);
      else if (type === 'task_started' || type === 'turn_context') {
        turn.id = asText(payload.turn_id) ?? turn.id;
        turn.model = asText(payload.model) ?? turn.model;
        turn.cwd = asText(payload.cwd) ?? turn.cwd;
        if ('service_tier' in payload) turn.tier = payload.service_tier;
      } else if (type === 'thread_settings_applied') turn.tier = asObject(payload.thread_settings).service_tier;
      else if (type === 'token_usage_record') emitUsage(line, meter.fromRecord(payload, scope()), payload);
      else if (type === 'token_count') {
        const usage = meter.fromCount(payload, scope());
        if (!inheriting) emitUsage(line, usage);
      } else if (line.type === 'event_msg') readProgress(isObject(payload.item) ? payload.item : payload);
    },
    end: calls.end,
  };
}

export default {
  id: 'codex',
  title: 'a Codex rollout',
  advice: 'Codex keeps one rollout-*.jsonl file for each session under ~/.codex/sessions.',
  recognises: (record) => LINE_TYPES.has(record.type as string) && isObject(record.payload),
  open,
  places: (home, env) =>
    ['sessions', 'archived_sessions'].map((folder) => ({
      path: `${env.CODEX_HOME || `${home}/.codex`}/${folder}`,
      files: /\.jsonl(?:\.zst)?$/,
    })),
} satisfies Importer;
