// A tool call as the tool received it, without the wrapping that tracers add.
import type { ToolCall } from '../../src/event/action.ts';
import type { Draft } from '../../src/event/draft.ts';
import { failureIn, type hostFailureIn } from '../../src/event/failure.ts';
import { isObject } from '../../src/event/json.ts';
import { parseLiteral, unquoteJson } from './literal.ts';

/** Span names such as `execute_tool search` and `running tool: search`, without the label. */
export const toolName = (name: string): string => name.replace(/^(?:execute_tool |running tool: |tool: )/i, '');

function unwrapArguments(given: unknown): unknown {
  // OpenInference leaves this word when it is told to hide inputs.
  if (given === '__REDACTED__') return undefined;
  const args = parseLiteral(unquoteJson(given));
  if (!isObject(args)) return args;
  const count = Object.keys(args).length;
  // LangChain puts all the arguments under `input`, often as Python text, or passes on the model's whole request.
  if (count === 1 && 'input' in args) {
    const inner = parseLiteral(args.input);
    return isObject(inner) ? inner : args;
  }
  if (args.type === 'tool_call' && isObject(args.args)) return args.args;
  // Decorators record the Python call. A lone positional argument is the tool's input.
  const positional = count === 1 ? [] : args.args;
  if (isObject(args.kwargs) && Array.isArray(positional) && positional.length < 2) {
    const [only] = positional;
    return { ...(isObject(only) || only === undefined ? only : { input: only }), ...args.kwargs };
  }
  // OpenLLMetry records all that LangChain's callback was given.
  return 'input_str' in args ? (args.inputs ?? parseLiteral(args.input_str)) : args;
}

export const toolCall = (name: string | undefined, args: unknown): ToolCall => ({
  tool: toolName(name ?? 'tool'),
  args: unwrapArguments(args),
});

/** Puts a call and its result on the draft. Frameworks often catch a tool's error and return it as the result. */
export function withCall(
  draft: Draft,
  call: ToolCall,
  output: unknown,
  failureOf: typeof hostFailureIn = failureIn,
): Draft {
  Object.assign(draft, { call, output });
  if (draft.outcome !== 'ok') return draft;
  const result = unquoteJson(output);
  const isPython = typeof result === 'string' && result.startsWith("{'") && /error/i.test(result.slice(0, 4000));
  const error = failureOf(call, isPython ? parseLiteral(result) : result);
  return error === undefined ? draft : Object.assign(draft, { outcome: 'error', error });
}
