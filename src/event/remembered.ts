const MAX_ENTRIES = 10_000;
const MAX_LENGTH = 300;

/** `compute`, with its results kept for short texts. Logs name the same sessions, folders and files again and again. */
export function remembered<T extends NonNullable<unknown>>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    if (text.length > MAX_LENGTH) return compute(text);
    let result = known.get(text);
    if (result === undefined) {
      if (known.size === MAX_ENTRIES) known.clear();
      result = compute(text);
      known.set(text, result);
    }
    return result;
  };
}
