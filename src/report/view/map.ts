// Lays the graph out in columns and adds the heat views.

import { scalePoint, scaleSqrt } from 'd3-scale';
import { linkHorizontal } from 'd3-shape';
import { clip } from '../../event/visible.ts';
import type { Zone } from '../../event/zone.ts';
import { DECISIONS } from '../../trail/status.ts';
import type { Table } from '../../trail/table.ts';
import { columnOf, DIMENSIONS, wordOf } from './dimensions.ts';
import { filterEvents } from './filter.ts';
import { type Graph, type GraphNode, graphOf, LAYERS, type Layer } from './graph.ts';
import { whenHeat, whereHeat } from './heat.ts';
import { link, type Params, rowsLink } from './link.ts';
import { countOver } from './tally.ts';

const WIDTH = 1160;
const HEADING = 30;
const ROW = 36;
const COLUMNS: Record<Layer, { x: number; width: number }> = {
  device: { x: 1, width: 140 },
  session: { x: 240, width: 230 },
  tool: { x: 650, width: 240 },
  target: { x: 1019, width: 140 },
};
/** About one character of a label, and the room kept for a node's count. */
const [CHARACTER, COUNT_ROOM] = [6.3, 50];
const MAX_FOCUS_LINKS = 6;

/** A session's id says little, so its node also names the project. */
function titleOf(table: Table, { layer, value, label }: GraphNode): string {
  if (layer !== 'session' || !value) return label;
  const { codes, words } = columnOf(table, 'session');
  const first = codes.indexOf(words.indexOf(value));
  const owner = wordOf(table, 'project', first) || wordOf(table, 'agent', first);
  return owner ? `${clip(owner, 16)} · ${value.slice(0, 8)}` : label;
}

function layOut(table: Table, { nodes, edges }: Graph, within: Params) {
  const layers = LAYERS.map((layer) => nodes.filter((node) => node.layer === layer));
  const height = HEADING + Math.max(...layers.map((layer) => layer.length), 3) * ROW;
  const placed = layers.flatMap((layer) => {
    const y = scalePoint(
      layer.map((node) => node.id),
      [HEADING, height],
    ).padding(0.5);
    return layer.map((node) => {
      const { x, width } = COLUMNS[node.layer];
      const text = clip(titleOf(table, node), Math.floor((width - COUNT_ROOM) / CHARACTER));
      const href = node.value !== undefined && rowsLink({ ...within, [node.layer]: node.value });
      return { ...node, x, y: y(node.id)!, width, countX: width - 10, text, href };
    });
  });
  const byId = new Map(placed.map((node) => [node.id, node]));
  const thickness = scaleSqrt([1, Math.max(...edges.map((edge) => edge.calls), 40)], [1.25, 18]);
  const curves = edges.map((edge) => {
    const [from, to] = [byId.get(edge.from)!, byId.get(edge.to)!];
    // Each decision has its own lane, or the edges between two nodes would hide one another.
    const lane = Object.keys(DECISIONS).indexOf(edge.decision) * 2;
    return {
      ...edge,
      path: linkHorizontal().digits(1)({ source: [from.x + from.width, from.y + lane], target: [to.x, to.y + lane] }),
      thickness: thickness(edge.calls).toFixed(2),
      name: `${from.text} → ${to.text}`,
      label: DECISIONS[edge.decision],
    };
  });
  const headings = LAYERS.map((layer) => ({ x: COLUMNS[layer].x, title: `${DIMENSIONS[layer].title}s` }));
  return { width: WIDTH, height, headings, nodes: placed, edges: curves };
}

/** `project` and `flagged` narrow the map. */
export function map(table: Table, zone: Zone, { project, flagged }: Params = {}) {
  const all = filterEvents(table, { kind: 'tool' });
  if (all.length === 0) return undefined;
  const within = { kind: 'tool', project, flagged };
  const calls = filterEvents(table, { project, flagged }, all);
  const graph = graphOf(table, calls);
  const projects = [
    { word: undefined, label: 'All projects' },
    ...countOver(table, 'project', all).slice(0, MAX_FOCUS_LINKS),
  ];
  return {
    calls: calls.length,
    projects: projects.map(({ word, label }) => ({
      label,
      href: link('map', { project: word, flagged }),
      current: word === project,
    })),
    scopes: [
      { label: 'All calls', href: link('map', { project }), current: !flagged },
      { label: 'Flagged', href: link('map', { project, flagged: 'yes' }), current: Boolean(flagged) },
    ],
    legend: Object.entries(DECISIONS)
      .map(([word, label]) => ({ word, label }))
      .filter(({ word }) => graph.edges.some((edge) => edge.decision === word)),
    graph: layOut(table, graph, within),
    when: whenHeat(table, calls, within, zone),
    where: whereHeat(table, calls, within),
  };
}
