// Describes an action in raw text. The builder masks and clips it.
import type { Action } from './action.ts';
import { isObject } from './json.ts';

/** Arguments that carry a prompt or a document. A summary leaves them out. */
const BODY = /^(?:prompt|content|contents|body|text|message|messages|plan|instructions?|input_text|todos)$/i;

const MAX_MEMBERS = 12;
const MAX_DEPTH = 4;

/** Strings are not JSON-escaped: the `n` of a `\\n` would run into the next word and hide it from masking. */
function describe(value: unknown, depth: number): string {
  if (typeof value === 'string') return depth && /\s/.test(value) ? `"${value}"` : value;
  if (typeof value !== 'object' || value === null) return String(value);
  if (depth > MAX_DEPTH) return '…';
  if (Array.isArray(value))
    return `[${value
      .slice(0, MAX_MEMBERS)
      .map((item) => describe(item, depth + 1))
      .join(', ')}]`;
  const members = Object.entries(value)
    .slice(0, MAX_MEMBERS)
    .map(([key, member]) => `${key}=${BODY.test(key) ? '…' : describe(member, depth + 1)}`);
  return depth ? `{${members.join(' ')}}` : members.join(' ');
}

export function summarise(action: Action): string {
  switch (action.type) {
    case 'shell':
      return action.command;
    case 'read':
      return action.paths.join(' ');
    case 'search':
      return [action.pattern, ...action.paths, action.glob ?? ''].join(' ');
    case 'write':
      return action.changes.map(({ op, path }) => `${op} ${path}`).join(', ');
    case 'fetch':
      return action.url;
    default:
      return describe(action.args, 0);
  }
}

export const previewOf = (action: Action): string | undefined =>
  action.type === 'write' ? action.changes.find((change) => change.content)?.content : undefined;

/** No two values have one spelling. It is several times quicker than JSON, as nothing is escaped. */
function spell(value: unknown): string {
  if (typeof value === 'string') return `${value.length}"${value}`;
  if (Array.isArray(value)) return `[${value.map(spell).join()}]`;
  if (!isObject(value)) return String(value);
  let members = '';
  for (const key of Object.keys(value).sort())
    if (value[key] !== undefined) members += `${spell(key)}${spell(value[key])},`;
  return `{${members}}`;
}

/** Text that is equal for one call whoever saw it: hosts name MCP servers differently, and reorder keys. */
export function identityOf(action: Action): string {
  if (action.type === 'shell') return `shell\0${action.command}`;
  return spell('tool' in action ? [action.tool, action.args] : action);
}
