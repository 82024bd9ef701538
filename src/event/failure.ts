// Finds the failures that a tool reports in its result, where its host or tracer says that the call went well.
import { builtInAction, type ToolCall, toAction } from './action.ts';
import { asList, asObject, asText, isObject, type Json, unwrapJson } from './json.ts';

/** A longer text is a document that starts like an error, and longer JSON is not worth parsing. */
const LIMITS = { message: 2000, json: 50_000, depth: 4 };

const ERROR_MESSAGE = new RegExp(
  `^(?:${[
    '(?:\\w+ ){0,2}(?:[Ee]rror|ERROR)(?: code| -?\\d+)?: ',
    '(?:[\\w.]*(?:Error|Exception))(?:: |\\([\'"])',
    'Error (?!handling|logging|reporting|tracking|monitoring)(?:\\w+ing|while|in tool)\\b[^\\n]{0,200}: ',
    'An (?:unexpected )?error (?:has )?occurred',
    'Failed to \\w+',
    '<tool_use_error>',
  ].join('|')})`,
);
const NO_ERROR = /^(?:no|last|fixed|resolved|logged|reported) |^[^:\n]*: (?:none|null|false|0|[\d.]+%?)$/i;
const TRACEBACK = /^Traceback \(most recent call last\):/;
const UNREADABLE =
  /no such file|file .{0,200}(?:not found|does not exist)|file not found|ENOENT|EACCES|EISDIR|(?:permission|access) denied/i;

/** Tools whose job is to show text that someone else wrote, which may well be an error. */
const SHOWS_TEXT =
  /\b(?:cat|tail|head|grep|logs?|errors?|exceptions?|traceback|stacktrace)\b|\b(?:read|get|view|open|show|load)\b.*\b(?:files?|contents?|output|cell)\b/;

function roleOf(call: ToolCall): 'shell' | 'viewer' | 'other' {
  const action = toAction(call);
  const tool = action.type === 'mcp' ? action.tool : call.tool;
  const { type } = builtInAction(tool, unwrapJson(call.args)) ?? action;
  if (type === 'shell') return type;
  const words = tool.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ').toLowerCase();
  return type === 'read' || type === 'search' || SHOWS_TEXT.test(words) ? 'viewer' : 'other';
}

const partsText = (content: unknown) =>
  asText(content) ??
  asList(content)
    .map((part) => asText(asObject(part).text) ?? '')
    .join(' ');

/** The marks of MCP, LangChain's tool messages and Vercel's SDK, which wrap what the tool returned. */
function markedFailure(result: Json): string | undefined {
  const { isError, is_error, type, status, content } = result;
  const isMessage = type === 'tool' || 'tool_call_id' in result;
  if (isError === true || is_error === true || (isMessage && status === 'error')) return partsText(content);
  return type === 'error-text' || type === 'error-json' ? (asText(result.value) ?? '') : undefined;
}

/** A result that says nothing but that it failed. A record that has an error among its fields is data. */
function errorObject(result: Json): string | undefined {
  const error = asText(result.error) ?? asText(asObject(result.error).message);
  const denies = result.success === false || result.ok === false || result.status === 'error';
  const isBare = Object.keys(result).every((key) =>
    /^(?:error\w*|message|details?|code|status(?:_?code)?|type|success|ok)$/i.test(key),
  );
  if (!isBare || result.success === true || result.ok === true) return undefined;
  return error ?? (denies ? (asText(result.message) ?? '') : undefined);
}

function inObject(call: ToolCall, result: Json, depth: number): string | undefined {
  const marked = markedFailure(result);
  if (marked !== undefined) return marked;
  const exitCode = result.exit_code ?? result.exitCode ?? result.returncode;
  if (typeof exitCode === 'number' && roleOf(call) === 'shell') return exitCode ? `Exit code ${exitCode}` : undefined;
  const error = errorObject(result);
  if (error !== undefined && roleOf(call) === 'other') return error;
  const keys = Object.keys(result);
  const isWrapper = keys.length === 1 && /^(?:output|result|response)$/.test(keys[0]!);
  const isMessage = Array.isArray(result.content) || 'tool_call_id' in result;
  const inner = isWrapper ? result[keys[0]!] : isMessage ? result.content : result.lc ? result.kwargs : undefined;
  return failureIn(call, inner, depth + 1);
}

function inText(call: ToolCall, text: string): string | undefined {
  const isMessage = text.length <= LIMITS.message && ERROR_MESSAGE.test(text) && !NO_ERROR.test(text);
  if (!isMessage && !TRACEBACK.test(text)) return undefined;
  const role = roleOf(call);
  if (role === 'other') return text;
  return role === 'viewer' && !text.includes('\n') && UNREADABLE.test(text) ? text : undefined;
}

/** The error that a result amounts to, which may be empty; or `undefined` for a result that is none. */
export function failureIn(call: ToolCall, result: unknown, depth = 0): string | undefined {
  if (depth > LIMITS.depth) return undefined;
  if (Array.isArray(result))
    return result.length === 1 ? failureIn(call, asObject(result[0]).text, depth + 1) : undefined;
  if (isObject(result)) return inObject(call, result, depth);
  if (typeof result !== 'string') return undefined;
  const text = result.trim();
  if (!/^[{[]/.test(text)) return inText(call, text);
  if (text.length > LIMITS.json || !/error|exception|fail|false|code/i.test(text)) return undefined;
  const parsed = unwrapJson(text);
  return parsed === text ? undefined : failureIn(call, parsed, depth + 1);
}

/** As `failureIn`, for a coding host. It reports a command's exit status itself, so what a command prints says nothing. */
export function hostFailureIn(call: ToolCall, result: unknown): string | undefined {
  const failure = failureIn(call, result);
  return failure !== undefined && typeof result === 'string' && roleOf(call) === 'shell' ? undefined : failure;
}
