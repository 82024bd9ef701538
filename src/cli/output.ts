// Terminal output. Everything passes through `visible`, so text from a log cannot drive the terminal.
import { visible } from '../event/visible.ts';

export function print(text = ''): void {
  process.stdout.write(`${visible(text)}\n`);
}

export function warn(text: string): void {
  process.stderr.write(`${visible(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** Aligned columns. Those whose number is in `right` are right-aligned. */
export function columns(rows: readonly (readonly string[])[], right: readonly number[] = []): string {
  const widths: number[] = [];
  for (const row of rows) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length);
  const pad = (cell: string, i: number) => (right.includes(i) ? cell.padStart(widths[i]!) : cell.padEnd(widths[i]!));
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}
