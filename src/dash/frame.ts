// Lays the panes out on one screen.
import type { Zone } from '../event/zone.ts';
import { count, period, plural, usd } from '../text/format.ts';
import { aligned, draw, type Line } from './line.ts';
import { type Pane, panesOf } from './panes.ts';
import type { Snapshot } from './snapshot.ts';

export interface Screen {
  width: number;
  height: number;
  colour: boolean;
  zone: Zone;
  /** The key of the one pane to show. */
  only?: string;
}

function headerOf({ mode, period: dates, totals, badLines }: Snapshot, zone: Zone): Line[] {
  const tally = (value: number, label: string, style: 'red' | 'magenta' | 'cyan') =>
    ({ text: `${count(value)} ${label}`, style: value ? style : 'dim' }) as const;
  return [
    [
      { text: 'kya', style: 'bold' },
      `${mode} mode`,
      period(dates, zone),
      ...(badLines ? [tally(badLines, 'unreadable in the trail', 'red')] : []),
    ],
    [
      plural(totals.toolCalls, 'tool call'),
      tally(totals.blocked, 'blocked', 'red'),
      tally(totals.wouldBlock, 'would block', 'magenta'),
      tally(totals.errors, 'failed', 'cyan'),
      ...(totals.costUsd === null ? [] : [usd(totals.costUsd)]),
    ],
  ];
}

/** Deals out the lines one at a time to the panes that have more to show. Each gets at least one. */
function share(panes: Pane[], lines: number): number[] {
  const shares = panes.map(() => 1);
  for (let left = lines - panes.length, turn = 0; left > 0; turn++) {
    const wanting = [...panes.keys()].filter((i) => shares[i]! < panes[i]!.rows.length);
    if (wanting.length === 0) break;
    shares[wanting[turn % wanting.length]!]!++;
    left--;
  }
  return shares;
}

function linesOf({ key, title, note, rows, total, empty }: Pane, height: number, width: number): Line[] {
  const shown = rows.slice(0, height);
  const remarks = [note, shown.length < total && `${shown.length} of ${count(total)} shown`].filter(Boolean);
  const heading: Line = [
    { text: `${key} ${title}`, style: 'bold' },
    { text: remarks.join('; '), style: 'dim' },
  ];
  const body = shown.length ? aligned(shown, Math.max(Math.floor(width / 4), 13)) : [[{ text: empty, style: 'dim' }]];
  return [[], heading, ...(body as Line[]).map((line) => ['', ...line])];
}

/** At most `height` lines, none wider than `width`. */
export function frameOf(snapshot: Snapshot, { width, height, colour, zone, only }: Screen): string[] {
  const all = panesOf(snapshot, zone);
  const chosen = all.filter(({ key }) => key === only);
  const panes = chosen.length ? chosen : all;
  const header = headerOf(snapshot, zone);
  const shares = share(panes, height - header.length - 2 * panes.length);
  const lines = [...header, ...panes.flatMap((pane, i) => linesOf(pane, shares[i]!, width))];
  return lines.slice(0, height).map((line) => draw(line, width, colour));
}
