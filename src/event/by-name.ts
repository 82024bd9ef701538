import { remembered } from './remembered.ts';

/** A table whose keys are space-separated lists of names. Nothing is built ahead, since a hook asks for only a few. */
export function byName<T>(table: Record<string, T>): { get(name: string): T | undefined; has(name: string): boolean } {
  const keyOf = remembered((name) =>
    name.includes(' ')
      ? ''
      : (Object.keys(table).findLast((names) => names.includes(name) && ` ${names} `.includes(` ${name} `)) ?? ''),
  );
  return { get: (name) => table[keyOf(name)], has: (name) => keyOf(name) !== '' };
}
