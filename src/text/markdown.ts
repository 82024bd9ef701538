// Puts other people's text into Markdown so that it stays text.
import { oneLine, visible } from '../event/visible.ts';

/** More backticks than any run in the text, so that the text cannot close them. */
function ticksFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

/** For a paragraph, heading, list item or table cell: one line with no markup, HTML or link. */
export const escapeMarkdown = (text: string): string =>
  oneLine(visible(text))
    .replace(/[\\`*_[\]<>|~&#!$@]|:(?=\/\/)|(?<=www)\.|^[-+=]/gi, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');

/** A code block. */
export function fenced(text: string, language = 'text'): string {
  const fence = ticksFor(text, 3);
  return `${fence}${language}\n${visible(text)}\n${fence}`;
}

/** A table whose cells are all escaped. */
export function markdownTable(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]) => `| ${cells.map(escapeMarkdown).join(' | ')} |`;
  return [line(header), `|${' --- |'.repeat(header.length)}`, ...rows.map(line)].join('\n');
}
