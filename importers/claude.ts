// Claude Code transcripts. A resumed or forked session copies lines, so every key is an id that the API issued.
import { stepsOf } from '../src/event/checkout.ts';
import type { Draft } from '../src/event/draft.ts';
import type { Outcome } from '../src/event/event.ts';
import { toolCallKey } from '../src/event/ids.ts';
import { asList, asObject, asText, isObject, type Json } from '../src/event/json.ts';
import { openResponses } from './claude/responses.ts';
import type { Importer, Input, Reader } from './importer.ts';
import { openCalls, settle, textOf } from './transcript/calls.ts';
import { subagentKey, subagentSpan } from './transcript/subagents.ts';
import { required, toTime } from './values.ts';

/** Records that carry no message, and may be all that a short session holds. */
const BOOKKEEPING = new Set([
  'file-history-snapshot',
  'last-prompt',
  'permission-mode',
  'queue-operation',
  'custom-title',
  'ai-title',
]);

/** How a result starts when the user, a permission rule or a hook stopped the call. It is `is_error` like a failure. */
const REFUSAL = new RegExp(
  `^(?:<tool_use_error>)?(?:Error: )?(?:${[
    "The user doesn't want to (?:proceed|take this action)",
    'Permission (?:to (?:use|read|edit|write) |for this (?:action|tool use) (?:was|has been) denied)',
    'Claude requested permissions to ',
    'This (?:Bash )?command (?:requires approval|contains multiple operations)',
    'File is in a directory that is denied by your permission settings',
    '(?:Hook )?PreToolUse:\\S+ (?:hook|denied)',
    '\\S+ operation blocked by hook',
    '[^\\n]{1,300} was blocked\\. For security, Claude Code may only',
  ].join('|')})`,
);

function outcomeOf(result: Json, text: string, record: Json): Outcome {
  if (!result.is_error) return 'ok';
  const denied = record.toolDenialKind && record.toolDenialKind !== 'interrupted';
  return denied || REFUSAL.test(text) ? 'blocked' : 'error';
}

/** Some versions report a subagent's lines only inside its parent's progress records. They keep their ids there. */
function subagentLine({ data, sessionId, requestSessionId, forkedFrom, timestamp }: Json): Json | undefined {
  if (!isObject(data) || data.type !== 'agent_progress' || !isObject(data.message)) return undefined;
  const fork = { sessionId: asObject(forkedFrom).sessionId };
  return { sessionId, requestSessionId, forkedFrom: fork, timestamp, agentId: data.agentId, ...data.message };
}

function open(input: Input): Reader {
  const calls = openCalls(input);
  /** Where the session is now. A `cd` in one call holds for the next, and hooks are told the same folder. */
  let cwd: string | undefined;
  let branch: string | undefined;
  /** The repository that the session last opened a pull request in. It may be another than the one it works in. */
  let opened: { remote: string; name: string } | undefined;
  const responses = openResponses(input, (id, record) => draftOf('llm', id, record));
  const subagents = new Set<string>();

  function draftOf(kind: Draft['kind'], id: string, record: Json): Draft {
    // A fork's copy of a line names the session that made it.
    const sessionId = asText(record.requestSessionId ?? asObject(record.forkedFrom).sessionId ?? record.sessionId);
    const agentId = asText(record.agentId);
    const key = toolCallKey(sessionId ?? '', id);
    return {
      kind,
      key: kind === 'tool' ? key : ['claude', ...key],
      parentKey: agentId ? subagentKey(agentId) : undefined,
      time: required(toTime(record.timestamp), 'timestamp'),
      sessionId,
      agentId,
      product: 'claude',
      cwd,
      branch,
      remote: opened && stepsOf(cwd ?? '').includes(opened.name) ? opened.remote : undefined,
    };
  }

  function linkSubagent(call: Draft | undefined, agentId: string | undefined): void {
    if (!call || !agentId || subagents.has(agentId)) return;
    subagents.add(agentId);
    input.emit(subagentSpan(call, agentId));
  }

  function readCall(record: Json, block: Json): void {
    const id = required(asText(block.id), 'tool_use.id');
    const draft = draftOf('tool', id, record);
    draft.call = { tool: required(asText(block.name), 'tool_use.name'), args: block.input };
    calls.start(id, draft);
  }

  function readResult(record: Json, block: Json): void {
    const time = toTime(record.timestamp);
    const call = calls.take(block.tool_use_id);
    if (!call) return;
    const text = textOf(block.content);
    input.emit(settle(call, { outcome: outcomeOf(block, text, record), text, time }));
    if (isObject(record.toolUseResult)) linkSubagent(call, asText(record.toolUseResult.agentId));
  }

  function read(record: Json): void {
    cwd = asText(record.cwd) ?? cwd;
    // `HEAD` is also what a folder outside git gets.
    if (typeof record.gitBranch === 'string')
      branch = record.gitBranch === 'HEAD' ? undefined : asText(record.gitBranch);
    const [, remote, name] =
      (record.type === 'pr-link' && /^(.+\/([^/]+))\/pull\/\d+/.exec(String(record.prUrl))) || [];
    if (remote && name) opened = { remote, name };
    const inner = subagentLine(record);
    if (inner) {
      linkSubagent(calls.peek(record.parentToolUseID), asText(inner.agentId));
      read(inner);
    }
    const { message } = record;
    if (!isObject(message)) return;
    if (record.type === 'user') responses.readUser(record, message);
    else if (record.type === 'assistant' && message.model !== '<synthetic>') responses.readAssistant(record, message);
    for (const block of asList(message.content)) {
      if (!isObject(block)) continue;
      if (block.type === 'tool_use') readCall(record, block);
      else if (block.type === 'tool_result') readResult(record, block);
    }
  }

  return {
    read,
    end() {
      responses.end();
      calls.end();
    },
  };
}

export default {
  id: 'claude',
  title: 'a Claude Code transcript',
  advice: 'Claude Code keeps one .jsonl file for each session under ~/.claude/projects.',
  recognises: (record) =>
    typeof record.type === 'string'
      ? BOOKKEEPING.has(record.type) ||
        'leafUuid' in record ||
        ('sessionId' in record && ('parentUuid' in record || isObject(record.message)))
      : // The note that is kept beside a subagent's transcript.
        'agentType' in record,
  open,
  places: (home, env) =>
    (
      asText(env.CLAUDE_CONFIG_DIR)?.split(',') ?? [
        `${home}/.claude`,
        `${env.XDG_CONFIG_HOME || `${home}/.config`}/claude`,
      ]
    ).map((folder) => ({ path: `${folder.trim()}/projects`, files: /\.jsonl$/ })),
} satisfies Importer;
