// Langfuse: trace downloads, batch and blob exports, API pages and ingestion batches.
import type { Draft } from '../src/event/draft.ts';
import type { Kind, Usage } from '../src/event/event.ts';
import type { Key } from '../src/event/ids.ts';
import { asList, asObject, isObject, type Json } from '../src/event/json.ts';
import type { Importer, Input, Reader } from './importer.ts';
import { fieldFinder } from './traces/fields.ts';
import { parseObject, unquoteJson } from './traces/literal.ts';
import { Recent } from './traces/recent.ts';
import { firstRecord, latencyOf, outcomeOf, readEach, spanKey } from './traces/record.ts';
import { projectOf } from './traces/span.ts';
import { toolCall, toolName, withCall } from './traces/tool.ts';
import { bucketCost, bucketUsage, providerUsage, toUsage, withTerms } from './traces/usage.ts';
import { required, toId, toNumber, toText, toTime } from './values.ts';

const ENVELOPES = ['observations', 'data', 'batch'];
const TYPES = /^(?:generation|tool|span|event|agent|chain|retriever|evaluator|embedding|guardrail)$/i;
const INGESTION = /^([a-z]+)-(create|update|log)$/;

const findFields = fieldFinder({
  id: 'id',
  traceId: 'traceId',
  parentId: 'parentObservationId',
  sessionId: 'sessionId',
  project: `metadata.resourceAttributes.service.name projectName`,
  projectId: 'projectId',
  // Vercel's SDK names every tool's span `ai.toolCall`.
  tool: 'metadata.attributes.ai.toolCall.name metadata.ai.toolCall.name',
  servedTier: 'metadata.attributes.openai.response.service_tier',
  providerMetadata: 'metadata.attributes.ai.response.providerMetadata',
  settings: 'modelParameters',
  type: 'type',
  name: 'name',
  start: 'startTime',
  end: 'endTime',
  timestamp: 'timestamp',
  revised: 'updatedAt',
  level: 'level',
  statusMessage: 'statusMessage',
  input: 'input',
  output: 'output',
  model: 'model providedModelName',
  usageDetails: 'usageDetails',
  providedUsage: 'providedUsageDetails',
  usage: 'usage',
  inputTokens: 'inputUsage promptTokens',
  outputTokens: 'outputUsage completionTokens',
  costDetails: 'costDetails',
  cost: 'totalCost calculatedTotalCost usage.totalCost',
  traceOnly: 'bookmarked htmlPath',
  scoreOnly: 'dataType',
});
type Fields = ReturnType<typeof findFields>;

/** CSV written before March 2026 holds each string as JSON, quotes and all. */
function fieldsOf(record: Json): Fields {
  const fields = findFields(record);
  if (typeof fields.id !== 'string' || !fields.id.startsWith('"')) return fields;
  return findFields(Object.fromEntries(Object.entries(record).map(([column, cell]) => [column, unquoteJson(cell)])));
}

/** The older `usage` object and columns may count characters or seconds instead. */
function olderUsage({ usage, inputTokens, outputTokens }: Fields): Usage | undefined {
  const counts = parseObject(usage);
  if ((counts.unit ?? 'TOKENS') !== 'TOKENS') return undefined;
  return toUsage(counts) ?? providerUsage(counts) ?? toUsage({ input: inputTokens, output: outputTokens });
}

function addModelCall(draft: Draft, fields: Fields): Draft {
  draft.model = toText(fields.model);
  draft.costUsd = bucketCost(fields.costDetails) || toNumber(fields.cost) || undefined;
  const usage = bucketUsage(fields.usageDetails) ?? bucketUsage(fields.providedUsage) ?? olderUsage(fields);
  const responses = [{ usage: { service_tier: fields.servedTier } }, fields.providerMetadata, fields.output];
  return Object.assign(draft, withTerms(usage, responses, fields.settings));
}

/** Newer SDKs send OpenTelemetry spans, and Langfuse keeps their ids. */
const keyOf = (traceId: string | undefined, id: string): Key =>
  id.length === 16 && traceId?.length === 32 ? spanKey(traceId, id) : ['langfuse', id];

const kindOf = (type: string): Kind => (type === 'GENERATION' ? 'llm' : type === 'TOOL' ? 'tool' : 'span');

/** An update with no `type` belongs to an observation of any kind. The table keeps what applies. */
function toDraft(fields: Fields): Draft {
  const id = required(toId(fields.id), 'id');
  const traceId = toId(fields.traceId);
  const parentId = toId(fields.parentId);
  const type = toText(fields.type)?.toUpperCase();
  const name = toText(fields.tool ?? fields.name);
  const [start, end] = [toTime(fields.start), toTime(fields.end)];
  const failed = toText(fields.level)?.toUpperCase() === 'ERROR';
  const draft: Draft = {
    key: keyOf(traceId, id),
    parentKey: parentId ? keyOf(traceId, parentId) : undefined,
    time: required(start ?? end ?? toTime(fields.timestamp), 'startTime'),
    revised: toTime(fields.revised),
    sessionId: toText(fields.sessionId),
    traceId,
    project: projectOf(fields) ?? toText(fields.projectId),
    agentId: type === 'AGENT' ? name : undefined,
    kind: kindOf(type ?? ''),
    name: type ? name : name && toolName(name),
    outcome: outcomeOf(failed, type === 'EVENT' ? start : end),
    error: failed ? toText(fields.statusMessage) : undefined,
    latencyMs: latencyOf(start, end),
  };
  if (type === 'TOOL') return withCall(draft, toolCall(name, fields.input), fields.output);
  if (!type) draft.output = fields.output;
  return type && type !== 'GENERATION' ? draft : addModelCall(draft, fields);
}

const isTrace = (fields: Fields) =>
  fields.type === undefined && fields.traceId === undefined && fields.timestamp !== undefined;

/** A trace is no event, but it names the session of its observations, and may come before or after them. */
function traceSessions(input: Input) {
  const sessions = new Recent<string>();
  /** One observation of each trace that had no session yet. The table gives the others the same session. */
  const waiting = new Recent<Pick<Draft, 'key' | 'time'>>();
  return {
    learn(trace: Fields): void {
      const [traceId, sessionId] = [toText(trace.id), toText(trace.sessionId)];
      if (!traceId || !sessionId || sessions.get(traceId)) return;
      sessions.set(traceId, sessionId);
      const earlier = waiting.get(traceId);
      if (earlier) input.emit({ ...earlier, kind: 'span', traceId, sessionId });
    },
    apply(draft: Draft): Draft {
      const { traceId, key, time } = draft;
      draft.sessionId ??= traceId && sessions.get(traceId);
      if (traceId && !draft.sessionId && !waiting.get(traceId)) waiting.set(traceId, { key, time });
      return draft;
    },
  };
}

function open(input: Input): Reader {
  const sessions = traceSessions(input);
  /** What an observation's create said, which its updates leave out. */
  const created = new Recent<Fields>();
  /** A batch export has its project's id only in the file's name. */
  const projectId = /-lf-[a-z]+-export-([\w-]+)[^/]*$/.exec(input.path)?.[1];
  let hasTraceRows = false;
  let lastTrace: Json | undefined;

  function readObservation(fields: Fields): void {
    fields.projectId ??= projectId;
    input.emit(sessions.apply(toDraft(fields)));
    if (fields.type !== undefined && !TYPES.test(toText(fields.type) ?? ''))
      input.note('Observations of a type that kya does not know count as plain steps.');
  }

  function readIngestion(event: Json, subject: string, action: string): void {
    const fields = findFields(asObject(event.body));
    if (subject === 'trace') sessions.learn(fields);
    if (subject !== 'observation' && !TYPES.test(subject)) return;
    const id = required(toId(fields.id), 'body.id');
    // Tools, agents and the like are updated with `span-update`.
    const type = subject === 'observation' || (subject === 'span' && action === 'update') ? undefined : subject;
    const whole = { type, timestamp: event.timestamp, ...created.get(id), ...fields };
    if (action === 'create') {
      whole.start ??= event.timestamp;
      created.set(id, { type: whole.type, name: whole.name, start: whole.start, traceId: whole.traceId });
    }
    readObservation(whole);
  }

  function readRow(fields: Fields): void {
    if (fields.type !== undefined) readObservation(fields);
    else if (isTrace(fields)) {
      sessions.learn(fields);
      hasTraceRows = true;
    } else throw new Error(fields.scoreOnly ? 'a score, not an observation' : 'no type');
  }

  /** A download lists its observations again under its trace. In a list of traces they are only ids. */
  function readTrace(trace: Json, observations?: unknown): void {
    const fields = findFields(trace);
    // A large download comes one observation at a time, each with the same trace.
    const rows = [trace !== lastTrace && trace.observations, observations].flatMap(asList);
    lastTrace = trace;
    sessions.learn(fields);
    hasTraceRows ||= typeof rows[0] === 'string';
    const byId = new Map(rows.map((row) => [asObject(row).id ?? row, row]));
    const distinct = [...byId.values()].filter((row) => typeof row !== 'string');
    readEach(input, distinct, (row) =>
      readRow({ traceId: fields.id, project: fields.project, projectId: fields.projectId, ...findFields(row) }),
    );
  }

  function read(record: Json): void {
    const ingestion = isObject(record.body) && INGESTION.exec(toText(record.type) ?? '');
    if (ingestion) readIngestion(record, ingestion[1]!, ingestion[2]!);
    else if (Array.isArray(record.batch)) readEach(input, record.batch, read);
    else if (Array.isArray(record.data)) readEach(input, record.data, read);
    else if (isObject(record.trace)) readTrace(record.trace, record.observations);
    else if (Array.isArray(record.observations)) readTrace(record);
    else readRow(fieldsOf(record));
  }

  return {
    read,
    end() {
      if (hasTraceRows) input.note('Rows of the traces table hold no calls or tokens; observations do.');
    },
  };
}

function recognises(record: Json): boolean {
  if (isObject(record.trace) && Array.isArray(record.observations ?? record.trace.observations)) return true;
  const first = firstRecord(record, ENVELOPES);
  if (isObject(first.body)) return INGESTION.test(toText(first.type) ?? '');
  const fields = fieldsOf(first);
  if (fields.id === undefined) return false;
  if (isTrace(fields)) return fields.traceOnly !== undefined;
  if (fields.type === undefined) return fields.scoreOnly !== undefined && fields.traceId !== undefined;
  const isObservation = TYPES.test(toText(fields.type) ?? '') || fields.usageDetails !== undefined;
  return isObservation && fields.start !== undefined && fields.traceId !== undefined;
}

export default {
  id: 'langfuse',
  isExport: true,
  title: 'a Langfuse export',
  advice: 'Export the Observations table, not Traces or Scores, or open one trace and download it as JSON.',
  envelopes: ENVELOPES,
  recognises,
  standsAlone: (record) => fieldsOf(record).start !== undefined,
  open,
} satisfies Importer;
