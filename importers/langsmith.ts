// LangSmith: runs from the SDK, the API, the CLI and bulk exports, whole or as the halves that the SDK sends.
import type { Draft } from '../src/event/draft.ts';
import { ROLLUP_FLAG, type Usage } from '../src/event/event.ts';
import { asList, asObject, type Json } from '../src/event/json.ts';
import type { Importer, Input, Reader } from './importer.ts';
import { fieldFinder, under } from './traces/fields.ts';
import { parseLiteral, parseObject } from './traces/literal.ts';
import { Recent } from './traces/recent.ts';
import { firstRecord, latencyOf, outcomeOf, readEach } from './traces/record.ts';
import { toolCall, withCall } from './traces/tool.ts';
import { providerUsage, withTerms } from './traces/usage.ts';
import { required, toNumber, toText, toTime } from './values.ts';

const ENVELOPES = ['runs', 'post', 'patch'];
const TYPES = /^(?:llm|tool|chain|retriever|embedding|prompt|parser)$/i;

const metadata = (keys: string) => `${under('extra.metadata', keys)} ${under('custom_metadata', keys)}`;

const findFields = fieldFinder({
  id: 'id run_id',
  traceId: 'trace_id',
  parentId: 'parent_run_id',
  dottedOrder: 'dotted_order',
  // The run's own `session_id` is its project.
  sessionId: `${metadata('thread_id session_id conversation_id')} thread_id`,
  project: `session_name ${metadata('LANGSMITH_PROJECT')}`,
  agent: metadata('lc_agent_name agent_name'),
  type: 'run_type',
  name: 'name',
  start: 'start_time',
  end: 'end_time',
  status: 'status',
  error: 'error',
  inputs: 'inputs',
  outputs: 'outputs',
  children: 'child_runs',
  provider: metadata('ls_provider'),
  model: `${metadata('ls_model_name')} ${under('extra.invocation_params', 'model model_name')}`,
  settings: `extra.invocation_params ${metadata('ls_invocation_params')}`,
  inputTokens: 'prompt_tokens token_usage.prompt_tokens',
  outputTokens: 'completion_tokens token_usage.completion_tokens',
  inputDetails: 'prompt_token_details input_token_details',
  usage: metadata('usage_metadata'),
  cost: 'total_cost costs.total_cost',
  inputCost: 'prompt_cost costs.prompt_cost',
  outputCost: 'completion_cost costs.completion_cost',
  exampleOnly: 'dataset_id',
});
type Fields = ReturnType<typeof findFields>;

/** `dotted_order` names each run from the root down, as its start time and then its id. */
function placeOf(dottedOrder: unknown): { id?: string; parentId?: string; traceId?: string; start?: string } {
  if (typeof dottedOrder !== 'string') return {};
  const runs = dottedOrder.split('.');
  const idOf = (run: string | undefined) => run?.slice(run.indexOf('Z') + 1);
  const time = /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)(\d*)Z/.exec(runs.at(-1)!);
  const start = time ? `${time[1]}-${time[2]}-${time[3]}T${time[4]}:${time[5]}:${time[6]}.${time[7]}0Z` : undefined;
  return { id: idOf(runs.at(-1)), parentId: idOf(runs.at(-2)), traceId: idOf(runs[0]), start };
}

/** What the server worked out. For any run but a model call, it is the sum over the run's children. */
function serverUsage(fields: Fields): Usage | undefined {
  const { inputTokens, outputTokens, inputDetails } = fields;
  if (inputTokens === undefined && outputTokens === undefined) return undefined;
  return providerUsage({ input_tokens: inputTokens, output_tokens: outputTokens, input_token_details: inputDetails });
}

function messageOf(outputs: Json): Json {
  const message = asObject(asObject(asList(outputs.generations).flat()[0]).message);
  return asObject(message.kwargs ?? message);
}

/** One call repeats its usage in several places, so the first one counts. */
function reportedUsage(fields: Fields, outputs: Json): Usage | undefined {
  const llmOutput = asObject(outputs.llm_output ?? outputs.llmOutput);
  return (
    providerUsage(fields.usage) ??
    providerUsage(outputs.usage_metadata) ??
    providerUsage(messageOf(outputs).usage_metadata) ??
    providerUsage(llmOutput.token_usage ?? llmOutput.tokenUsage ?? llmOutput.usage) ??
    providerUsage(outputs.usage)
  );
}

function modelUsage(fields: Fields, outputs: Json): Usage | undefined {
  const server = serverUsage(fields);
  if (server && fields.inputDetails !== undefined) return server;
  // The server's counts often come without their cache breakdown.
  const reported = reportedUsage(fields, outputs);
  const agrees = reported?.inputTokens === server?.inputTokens && reported?.outputTokens === server?.outputTokens;
  return server && !agrees ? server : reported;
}

const costOf = ({ cost, inputCost, outputCost }: Fields) =>
  toNumber(cost) || (toNumber(inputCost) ?? 0) + (toNumber(outputCost) ?? 0) || undefined;

const holdsMessages = (outputs: Json) => 'generations' in outputs || 'messages' in outputs || 'choices' in outputs;

/** The closing half of a run has no `run_type`, so it carries whatever a run of any type could use. */
function addDetails(draft: Draft, fields: Fields, type: string | undefined): void {
  if (type === 'tool') withCall(draft, toolCall(draft.name, fields.inputs), fields.outputs);
  if (type === 'llm' || !type) {
    const outputs = parseObject(fields.outputs);
    const usage = withTerms(modelUsage(fields, outputs), [outputs, messageOf(outputs)], fields.settings);
    const model = toText(fields.model ?? (type && outputs.model));
    Object.assign(draft, usage, { costUsd: costOf(fields), model, provider: toText(fields.provider) });
    if (!type && !usage && !holdsMessages(outputs)) draft.output = outputs;
  } else if (!draft.parentKey) {
    const usage = serverUsage(fields);
    if (usage) Object.assign(draft, usage, { costUsd: costOf(fields), flags: [ROLLUP_FLAG] });
  }
}

function toDraft(fields: Fields, id: string): Draft {
  const parentId = toText(fields.parentId);
  const type = toText(fields.type)?.toLowerCase();
  const [start, end] = [toTime(fields.start), toTime(fields.end)];
  const error = typeof fields.error === 'object' ? JSON.stringify(fields.error) : toText(fields.error);
  const draft: Draft = {
    key: ['langsmith', id],
    parentKey: parentId ? ['langsmith', parentId] : undefined,
    time: required(start ?? end, 'start_time'),
    sessionId: toText(fields.sessionId),
    traceId: toText(fields.traceId) ?? (type && !parentId ? id : undefined),
    project: toText(fields.project),
    agentId: toText(fields.agent),
    kind: type === 'llm' || type === 'tool' ? type : 'span',
    name: toText(fields.name),
    outcome: outcomeOf(error !== undefined || toText(fields.status)?.toLowerCase() === 'error', end),
    error,
    latencyMs: latencyOf(start, end),
  };
  addDetails(draft, fields, type);
  return draft;
}

/** langsmith-fetch saves a trace's messages and the totals of its root run. */
const isFetched = (record: Json) => Array.isArray(record.messages) && Boolean(record.trace_id ?? record.thread_id);

function whyNotARun(record: Json, fields: Fields): string {
  if (isFetched(record) || 'role' in record) return 'chat messages, not a run';
  return fields.exampleOnly ? 'a dataset example, not a run' : 'no run_type';
}

function open(input: Input): Reader {
  /** What the opening half of a run said, which the closing half leaves out. */
  const opened = new Recent<Fields>();
  const seen = { typed: false, untyped: false, rollup: false, child: false };

  function readRun(record: Json, inherited?: Fields, isPatch = record.operation === 'patch'): void {
    const found = findFields(record);
    const id = toText(found.id ?? placeOf(found.dottedOrder).id);
    const earlier = id === undefined ? undefined : opened.get(id);
    if (!(found.type || isPatch || earlier || found.dottedOrder || found.end))
      throw new Error(whyNotARun(record, found));
    const isWhole = found.type && found.start && found.traceId && (found.parentId || found.traceId === id);
    const fields = isWhole ? found : { ...inherited, ...placeOf(found.dottedOrder), ...earlier, ...found };
    const draft = toDraft(fields, required(id, 'id'));
    if (found.type && !found.end) opened.set(id!, { type: found.type, name: found.name, start: found.start });
    input.emit(draft);
    if (found.type && !TYPES.test(toText(found.type) ?? ''))
      input.note('Runs of a run_type that kya does not know count as plain steps.');
    seen[fields.type ? 'typed' : 'untyped'] = true;
    seen.rollup ||= draft.flags !== undefined;
    seen.child ||= draft.parentKey !== undefined;
    if (found.children) {
      const parent = { parentId: id, traceId: draft.traceId };
      readEach(input, asList(parseLiteral(found.children)), (child) => readRun(child, parent));
    }
  }

  return {
    read(record) {
      if (ENVELOPES.some((key) => Array.isArray(record[key]))) {
        readEach(input, asList(record.runs), (run) => readRun(run, { traceId: record.trace_id }));
        readEach(input, asList(record.post), readRun);
        readEach(input, asList(record.patch), (run) => readRun(run, undefined, true));
      } else if (isFetched(record) && record.trace_id && asObject(record.metadata).start_time) {
        readRun({ ...asObject(record.metadata), id: record.trace_id, run_type: 'chain' });
      } else readRun(record);
    },
    end() {
      if (seen.rollup && !seen.child)
        input.note('It holds only root runs, so tokens are their totals. Export all runs to see tool and model calls.');
      if (seen.untyped && !seen.typed)
        input.note('No run has a run_type. They count as plain steps until an import that has one.');
    },
  };
}

export default {
  id: 'langsmith',
  isExport: true,
  title: 'a LangSmith export',
  advice: 'Export runs, not a dataset or messages: use `langsmith trace export DIR --full` or `Client.list_runs()`.',
  envelopes: ENVELOPES,
  recognises(record) {
    const first = firstRecord(record, ENVELOPES);
    const { id, type, dottedOrder, exampleOnly, inputs } = findFields(first);
    const isPatch = first.operation === 'patch' || Array.isArray(record.patch);
    return Boolean(dottedOrder || (id && (type || isPatch)) || (exampleOnly && inputs)) || isFetched(record);
  },
  standsAlone(record) {
    const { type, end } = findFields(record);
    return Boolean(type && end) && !('operation' in record);
  },
  open,
} satisfies Importer;
