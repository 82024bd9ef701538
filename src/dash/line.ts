// Lines of styled text that fit a terminal's width.
import { styleText } from 'node:util';
import { visible } from '../event/visible.ts';

export type Style = 'bold' | 'dim' | 'red' | 'yellow' | 'green' | 'magenta' | 'cyan';
export type Cell = string | { text: string; style?: Style; right?: boolean };
export type Line = Cell[];

const WIDE = /[\p{Emoji_Presentation}\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff\uff01-\uff60]/u;

const widthOfChar = (char: string) => (WIDE.test(char) ? 2 : /\p{M}/u.test(char) ? 0 : 1);
const widthOf = (text: string) => [...text].reduce((sum, char) => sum + widthOfChar(char), 0);

/** Every cell passes through here, so text from a log cannot drive the terminal. */
function parts(cell: Cell) {
  const given = typeof cell === 'string' ? { text: cell } : cell;
  return { ...given, text: visible(given.text).replace(/[\t\n]/g, ' ') };
}

function cut(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  let [kept, used] = ['', 0];
  for (const char of text) {
    used += widthOfChar(char);
    if (used < width) kept += char;
  }
  return width > 0 ? `${kept}…` : '';
}

/** Lines whose cells form columns. All but the last are at most `widest`, and an empty one takes no room. */
export function aligned(rows: Line[], widest: number): Line[] {
  const cells = rows.map((row) => row.map(parts));
  const widthAt = (i: number) => Math.min(Math.max(...cells.map((row) => widthOf(row[i]!.text))), widest);
  const widths = cells[0]?.map((_, i) => widthAt(i)) ?? [];
  return cells.map((row) =>
    row.flatMap((cell, i) => {
      if (widths[i] === 0) return [];
      if (i === row.length - 1) return cell;
      const text = cut(cell.text, widths[i]!);
      const padding = ' '.repeat(widths[i]! - widthOf(text));
      return { ...cell, text: cell.right ? padding + text : text + padding };
    }),
  );
}

/** The cells, two spaces apart, cut at `width`. */
export function draw(line: Line, width: number, colour: boolean): string {
  let left = width;
  const drawn = line.map(parts).map(({ text, style }, i) => {
    const shown = cut(i ? `  ${text}` : text, left);
    left -= widthOf(shown);
    return colour && style ? styleText(style, shown, { validateStream: false }) : shown;
  });
  return drawn.join('').trimEnd();
}
