// A mask has 1 for each event that it marks. These are plain loops, as a typed array's `map` is slow on a million.

export function maskOf(size: number, test: (event: number) => unknown): Uint8Array {
  const mask = new Uint8Array(size);
  for (let i = 0; i < size; i++) if (test(i)) mask[i] = 1;
  return mask;
}

export function both(a: Uint8Array, b: Uint8Array): Uint8Array {
  const mask = new Uint8Array(a.length);
  for (let i = 0; i < mask.length; i++) mask[i] = a[i]! & b[i]!;
  return mask;
}

/** 1 for each event whose value is known and at least `least`. */
export function atLeast(values: Float64Array, least: number): Uint8Array {
  const mask = new Uint8Array(values.length);
  for (let event = 0; event < mask.length; event++) mask[event] = +(values[event]! >= least);
  return mask;
}

export const known = (values: Float64Array): Uint8Array => atLeast(values, Number.NEGATIVE_INFINITY);
