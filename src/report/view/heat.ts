// The two heat views: when calls were made, and where they went.

import { scaleSqrt } from 'd3-scale';
import type { Zone } from '../../event/zone.ts';
import { ALLOWED } from '../../trail/status.ts';
import type { Table } from '../../trail/table.ts';
import { columnOf } from './dimensions.ts';
import { HOUR_NAMES, hourOfWeek, WEEKDAYS } from './filter.ts';
import { type Params, rowsLink } from './link.ts';
import { countOver } from './tally.ts';

const SHADES = 5;
const MAX_PROJECTS = 7;
const MAX_TARGETS = 8;

interface Cell {
  name: string;
  filter: Params;
}

/** `cellOf` gives a call's place in `cells`, row by row, or -1. */
function heat(table: Table, calls: Uint32Array, cells: Cell[], cellOf: (event: number) => number) {
  const decisions = columnOf(table, 'decision').codes;
  const counts = new Uint32Array(cells.length);
  const flags = new Uint32Array(cells.length);
  for (let i = 0; i < calls.length; i++) {
    const cell = cellOf(calls[i]!);
    if (cell < 0) continue;
    counts[cell]!++;
    if (decisions[calls[i]!]! > ALLOWED) flags[cell]!++;
  }
  const shade = scaleSqrt([0, Math.max(...counts, 1)], [0, SHADES]);
  return cells.map(({ name, filter }, i) => ({
    name,
    href: rowsLink(filter),
    calls: counts[i]!,
    flagged: flags[i]!,
    shade: Math.ceil(shade(counts[i]!)),
  }));
}

const inRows = <T>(labels: string[], cells: T[], width: number) =>
  labels.map((label, row) => ({ label, cells: cells.slice(row * width, (row + 1) * width) }));

export function whenHeat(table: Table, calls: Uint32Array, within: Params, zone: Zone) {
  const times = table.numbers('ts');
  const cells = HOUR_NAMES.map((hour) => ({ name: hour, filter: { ...within, hour } }));
  const shaded = heat(table, calls, cells, (event) => hourOfWeek(times[event]!, zone));
  return { columns: HOUR_NAMES.slice(0, 24).map((name) => name.slice(4, 6)), rows: inRows(WEEKDAYS, shaded, 24) };
}

export function whereHeat(table: Table, calls: Uint32Array, within: Params) {
  const axis = (dimension: 'project' | 'target', limit: number) => {
    const top = countOver(table, dimension, calls).slice(0, limit);
    const { codes, words } = columnOf(table, dimension);
    const places = words.map((_, code) => top.findIndex((count) => count.code === code));
    return { top, labels: top.map((count) => count.label), placeOf: (event: number) => places[codes[event]!]! };
  };
  const projects = axis('project', MAX_PROJECTS);
  const targets = axis('target', MAX_TARGETS);
  const cells = projects.top.flatMap((project) =>
    targets.top.map((target) => ({
      name: `${project.label}, ${target.label}`,
      filter: { ...within, project: project.word, target: target.word },
    })),
  );
  const shaded = heat(table, calls, cells, (event) => {
    const row = projects.placeOf(event);
    const column = targets.placeOf(event);
    return row < 0 || column < 0 ? -1 : row * targets.top.length + column;
  });
  return { columns: targets.labels, rows: inRows(projects.labels, shaded, targets.top.length) };
}
