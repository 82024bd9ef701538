// Describes an action in text that the builder has yet to mask and clip.
import type { Action } from './action.ts';
import { isObject } from './json.ts';
import { isCredentialFile, type Meaning, meaningOf, meaningOfItems, meaningOfVariable } from './secrets/names.ts';
import { maskWhole } from './secrets.ts';

/** Arguments that carry a prompt or a document. A summary leaves them out. */
const BODY = /^(?:prompt|content|contents|body|text|message|messages|plan|instructions?|input_text|todos)$/i;

const MAX_MEMBERS = 12;
const MAX_DEPTH = 4;

/** An option's value follows it or its `=`, and the second of a pair in a list of pairs is the value of the first. */
function describeItem(item: unknown, previous: unknown, isPair: boolean, depth: number, meaning: Meaning): string {
  if (typeof item !== 'string') return describe(item, depth, meaning, true);
  const [, name, value] = /^(--[\w-]{1,80}|[A-Z\d_]{1,80})=(\S+)$/.exec(item) ?? [];
  const setting = name && name !== '--secret' && maskWhole(value!, meaningOfVariable(name));
  if (setting) return `${name}=${setting}`;
  const isNamed =
    typeof previous === 'string' &&
    (isPair ? /^[\w-]{1,80}$/.test(previous) : /^--(?!secret$)[\w-]{1,80}$/.test(previous) && !item.startsWith('--'));
  return describe(item, depth, isNamed ? meaningOf(previous) : meaning);
}

/**
 * Strings are not JSON-escaped: the `n` of a `\\n` would run into the next word and hide it from masking. So the text
 * does not show where a value ends, and one under a credential's name is masked here.
 */
function describe(value: unknown, depth: number, meaning: Meaning = 'none', inList = false): string {
  if (typeof value === 'string') {
    const text = maskWhole(value, meaning) ?? value;
    return depth && /\s/.test(text) ? `"${text}"` : text;
  }
  if (typeof value !== 'object' || value === null) return String(value);
  if (depth > MAX_DEPTH) return '…';
  if (Array.isArray(value))
    return `[${value
      .slice(0, MAX_MEMBERS)
      .map((item, i) => describeItem(item, value[i - 1], inList && value.length === 2, depth + 1, meaning))
      .join(', ')}]`;
  const { name, key: pairKey = name } = value as Record<string, unknown>;
  const members = Object.entries(value)
    .slice(0, MAX_MEMBERS)
    .map(([key, member]) => {
      if (BODY.test(key)) return `${key}=…`;
      const label = (key === 'value' && typeof pairKey === 'string' ? pairKey : key).slice(0, 80);
      return `${key}=${describe(member, depth + 1, (Array.isArray(member) ? meaningOfItems : meaningOfVariable)(label))}`;
    });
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
  action.type === 'write'
    ? action.changes.find(({ content, path }) => content && !isCredentialFile(path))?.content
    : undefined;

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
