const MAX_ASKED = 10_000;

/** A table whose keys are space-separated lists of names. Nothing is built ahead, since a hook asks for only a few. */
export function byName<T>(table: Record<string, T>): { get(name: string): T | undefined; has(name: string): boolean } {
  const asked = new Map<string, T | null>();
  function get(name: string): T | undefined {
    let value = asked.get(name);
    if (value === undefined) {
      const key = Object.keys(table).findLast((names) => names.includes(name) && names.split(' ').includes(name));
      value = key === undefined ? null : table[key]!;
      if (asked.size < MAX_ASKED && name.length < 100) asked.set(name, value);
    }
    return value ?? undefined;
  }
  return { get, has: (name) => get(name) !== undefined };
}
