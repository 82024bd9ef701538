// A mask has 1 for each event that it marks. These are plain loops, as a typed array's `map` is ten times as slow.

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

export function known(values: Float64Array): Uint8Array {
  const mask = new Uint8Array(values.length);
  for (let i = 0; i < mask.length; i++) mask[i] = +!Number.isNaN(values[i]);
  return mask;
}
