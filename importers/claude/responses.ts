// Gathers a transcript's lines into model calls. A response is written as a line for each content block, whose counts
// grow from line to line. They share a message id, but some gateways give every response the same one.
import type { Draft } from '../../src/event/draft.ts';
import type { Usage } from '../../src/event/event.ts';
import { asList, asObject, asText, type Json } from '../../src/event/json.ts';
import type { Input } from '../importer.ts';
import { required, toNumber } from '../values.ts';
import { answerUsage, type SideCall, sideCalls } from './usage.ts';

/** How many user lines an agent has had, and how many of them were no tool result. */
interface Heard {
  lines: number;
  prompts: number;
}

interface Response {
  draft: Draft;
  side: SideCall[];
  requestId: unknown;
  /** One of its lines gave a stop reason. */
  stopped: boolean;
  heardBefore: Heard;
}

interface Line extends Omit<Response, 'draft' | 'side'> {
  usage: Usage;
  isPlaceholder: boolean;
}

/** A word such as `relay`, or `msg_0000`, where a provider would have put a counter or a random id. */
const isPlaceholder = (id: string, record: Json) => !record.requestId && !/[1-9]/.test(id) && new Set(id).size < 16;

/** Whether a line with the id of `last` is of a later response. A conversation's prompt changes size at each step. */
function isLater(line: Line, last: Response): boolean {
  if (line.requestId && line.requestId === last.requestId) return false;
  const prompted = line.heardBefore.prompts > last.heardBefore.prompts;
  const [before, now] = [last.draft.inputTokens, line.usage.inputTokens];
  if (!before || !now || before === now) return line.isPlaceholder && prompted;
  if (last.stopped || prompted || (line.isPlaceholder && (last.draft.outputTokens ?? 0) > 1)) return true;
  // A gateway may open a response with an estimate, which its closing line corrects.
  return line.heardBefore.lines > last.heardBefore.lines && !line.stopped;
}

/** What every copy of a line has in common. A parent's report of its subagent leaves some lines of a response out. */
function originOf(id: string, record: Json, { inputTokens }: Usage): string {
  const place = asObject(record.forkedFrom).messageUuid ?? record.uuid ?? record.timestamp;
  return [id, inputTokens, (inputTokens && record.agentId) || place].join(' ');
}

/** `draftOf` gives a model call that is keyed by its message id. */
export function openResponses(input: Input, draftOf: (id: string, record: Json) => Draft) {
  const responses: Response[] = [];
  const byOrigin = new Map<string, Response>();
  /** The latest response under each message id, for each agent. */
  const latest = new Map<string, Response>();
  const heard = new Map<unknown, Heard>();
  const heardBy = ({ agentId }: Json) => heard.get(agentId) ?? { lines: 0, prompts: 0 };

  /** The first response under an id is known by that id, unless the id is plainly shared. */
  function start(id: string, record: Json, line: Line, origin: string, isFirst: boolean): Response {
    const draft = draftOf(id, record);
    // The shared id stays an event, with no usage of its own.
    if (isFirst && line.isPlaceholder) input.emit({ ...draft, kind: 'span', name: 'gateway', outcome: 'ok' });
    if (!isFirst || line.isPlaceholder) draft.key = ['claude', 'response', origin];
    const { requestId, heardBefore } = line;
    const response = { draft, side: [], requestId, stopped: false, heardBefore };
    responses.push(response);
    return response;
  }

  return {
    readUser(record: Json, message: Json): void {
      const { lines, prompts } = heardBy(record);
      const isPrompt = !record.isMeta && !asList(message.content).some((block) => asObject(block).tool_use_id);
      heard.set(record.agentId, { lines: lines + 1, prompts: prompts + Number(isPrompt) });
    },
    readAssistant(record: Json, message: Json): void {
      const id = required(asText(message.id) ?? asText(record.requestId) ?? asText(record.uuid), 'message.id');
      const reported = asObject(message.usage);
      const line: Line = {
        usage: answerUsage(reported),
        requestId: record.requestId,
        stopped: Boolean(message.stop_reason),
        heardBefore: heardBy(record),
        isPlaceholder: isPlaceholder(id, record),
      };
      const slot = `${record.agentId} ${id}`;
      const last = latest.get(slot);
      const origin = originOf(id, record, line.usage);
      const response =
        byOrigin.get(origin) ?? (last && !isLater(line, last) ? last : start(id, record, line, origin, !last));
      byOrigin.set(origin, response);
      latest.set(slot, response);
      response.stopped ||= line.stopped;
      if ((line.usage.outputTokens ?? 0) < (response.draft.outputTokens ?? 0)) return;
      const model = asText(message.model) ?? response.draft.model;
      Object.assign(response.draft, line.usage, { model, costUsd: toNumber(record.costUSD) });
      const side = reported.iterations ? sideCalls(reported, model, asText(record.advisorModel)) : [];
      if (side.length) response.side = side;
    },
    end(): void {
      for (const { draft, side } of responses) {
        const call = Object.assign(draft, { name: draft.model, outcome: 'ok' } as const);
        input.attempt(() => input.emit(call));
        for (const { index, ...pass } of side) {
          const own = { key: [...draft.key!, 'iteration', index], name: pass.model };
          input.attempt(() => input.emit({ ...call, webSearches: undefined, costUsd: undefined, ...pass, ...own }));
        }
      }
    },
  };
}
