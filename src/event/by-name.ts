/** A table whose keys are space-separated lists of names. The hook builds several on every start. */
export function byName<T>(table: Record<string, T>): Map<string, T> {
  const map = new Map<string, T>();
  for (const names in table) for (const name of names.split(' ')) map.set(name, table[names]!);
  return map;
}
