// The guard and the trail read JSON, but a function's arguments and result are live values.
import { hash } from 'node:crypto';

const MAX_DEPTH = 100;
const MAX_OBJECTS = 1_000_000;

/** A copy as JSON data. Bytes become their hash, so that an approval still covers them. Throws past the limits. */
export function plain(root: unknown): unknown {
  const open = new Set<object>();
  let objects = 0;

  function contents(value: object, depth: number): unknown {
    const inner = (member: unknown) => copy(member, depth + 1);
    if (Array.isArray(value) || value instanceof Set || value instanceof Map) return Array.from(value, inner);
    if ('toJSON' in value && typeof value.toJSON === 'function') return inner(value.toJSON());
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, inner(member)]));
  }

  function copy(value: unknown, depth: number): unknown {
    if (typeof value === 'bigint') return String(value);
    if (typeof value === 'function' || typeof value === 'symbol') return undefined;
    if (typeof value !== 'object' || value === null) return value;
    if (value instanceof ArrayBuffer) return copy(new DataView(value), depth);
    if (ArrayBuffer.isView(value)) return `sha256:${hash('sha256', value as Uint8Array)}`;
    if (open.has(value)) return '[repeated]';
    if (depth > MAX_DEPTH) throw new Error(`The value nests more than ${MAX_DEPTH} deep.`);
    if (++objects > MAX_OBJECTS) throw new Error(`The value holds more than ${MAX_OBJECTS} objects.`);
    open.add(value);
    const result = contents(value, depth);
    // Data may be shared, and is read in each place. A client or a socket is a dense graph, so each part is read once.
    if (Array.isArray(value) || value.constructor === Object || 'toJSON' in value) open.delete(value);
    return result;
  }

  return copy(root, 0);
}
