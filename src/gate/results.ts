// Reads the answer to a tool call. Some answers are not the end of the call.
import { asList, asText, isObject, type Json } from '../event/json.ts';
import type { Result } from '../record/recorder.ts';
import type { Message, Request } from './wire.ts';

const TASK_QUERIES = new Set(['tasks/get', 'tasks/result', 'tasks/cancel']);

const inputKey = ({ params }: Request, state: unknown) => JSON.stringify([params?.name, params?.arguments, state]);
const taskKey = (taskId: unknown) => `task ${taskId}`;

/** If the request goes on with an earlier call, the key that `continuationOf` gave for that call. */
export function continuedBy(request: Request): string | undefined {
  const { taskId, requestState, inputResponses } = request.params ?? {};
  if (TASK_QUERIES.has(request.method)) return taskKey(taskId);
  const isRetry = request.method === 'tools/call' && (requestState ?? inputResponses) !== undefined;
  return isRetry ? inputKey(request, requestState) : undefined;
}

/** If the server wants more input first, or runs the call as a task, a key for the request that will go on with it. */
export function continuationOf(request: Request, { result }: Message): string | undefined {
  if (TASK_QUERIES.has(request.method)) {
    const over = request.method === 'tasks/result' || ['failed', 'cancelled'].includes(String(result?.status));
    return over || isObject(result?.result) ? undefined : taskKey(request.params?.taskId);
  }
  if (result?.resultType === 'input_required') return inputKey(request, result.requestState);
  const task = result?.resultType === 'task' ? result : result?.task;
  return isObject(task) ? taskKey(task.taskId) : undefined;
}

const firstText = ({ content }: Json) =>
  asList(content)
    .filter(isObject)
    .map((block) => asText(block.text))
    .find(Boolean);

/** Images and audio hold nothing that a scan for secrets could find. */
const readable = ({ content, structuredContent }: Json) => [
  asList(content).filter((block) => !(isObject(block) && 'data' in block)),
  structuredContent,
];

export function toolResult(result: Json): Result {
  const output = readable(result);
  return result.isError ? { outcome: 'error', error: firstText(result), output } : { outcome: 'ok', output };
}

export function resultOf({ result: answer, error }: Message): Result {
  if (!isObject(answer)) return { outcome: 'error', error: asText(error?.message) };
  // A finished task holds the tool's result, or else says why there is none.
  const isTask = 'taskId' in answer && 'status' in answer;
  const result = isTask ? answer.result : answer;
  if (!isObject(result)) return { outcome: 'error', error: asText(answer.statusMessage) ?? `Task ${answer.status}.` };
  return toolResult(result);
}
