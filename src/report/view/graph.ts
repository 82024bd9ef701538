// Tool calls as a graph in four layers: devices, sessions, tools and target classes.
import { plural } from '../../text/format.ts';
import { ALLOWED, type Decision } from '../../trail/status.ts';
import type { Table } from '../../trail/table.ts';
import { columnOf, labelOf } from './dimensions.ts';

export const LAYERS = ['device', 'session', 'tool', 'target'] as const;
export type Layer = (typeof LAYERS)[number];

/** A layer shows this many nodes: the most flagged, then the busiest. One more node stands for all the rest. */
const MAX_NODES = 14;

export interface GraphNode {
  id: string;
  layer: Layer;
  /** Absent on the node that stands for the rest of its layer. */
  value?: string;
  label: string;
  calls: number;
  flagged: number;
}

export interface GraphEdge {
  from: string;
  to: string;
  decision: Decision;
  calls: number;
}

export interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
}

/** A layer's nodes, and for each call the place of its node among them. */
function layerOf(table: Table, layer: Layer, calls: Uint32Array) {
  const { codes, words } = columnOf(table, layer);
  const decisions = columnOf(table, 'decision').codes;
  const counts = new Uint32Array(words.length);
  const flags = new Uint32Array(words.length);
  for (let i = 0; i < calls.length; i++) {
    counts[codes[calls[i]!]!]!++;
    if (decisions[calls[i]!]! > ALLOWED) flags[codes[calls[i]!]!]!++;
  }
  const used = [...words.keys()].filter((code) => counts[code]);
  used.sort((a, b) => flags[b]! - flags[a]! || counts[b]! - counts[a]!);
  const shown = used.length > MAX_NODES + 1 ? MAX_NODES : used.length;
  const nodes: GraphNode[] = [];
  const places = new Uint8Array(words.length);
  for (const [rank, code] of used.entries()) {
    const place = Math.min(rank, shown);
    const value = rank < shown ? words[code]! : undefined;
    const label = value === undefined ? plural(used.length - shown, `other ${layer}`) : labelOf(layer, value);
    nodes[place] ??= { id: `${layer}-${place}`, layer, value, label, calls: 0, flagged: 0 };
    nodes[place].calls += counts[code]!;
    nodes[place].flagged += flags[code]!;
    places[code] = place;
  }
  const placeOfCall = new Uint8Array(calls.length);
  for (let i = 0; i < calls.length; i++) placeOfCall[i] = places[codes[calls[i]!]!]!;
  return { nodes, placeOfCall };
}

type Placed = ReturnType<typeof layerOf>;

function edgesBetween(table: Table, calls: Uint32Array, left: Placed, right: Placed): GraphEdge[] {
  const { codes, words } = columnOf(table, 'decision');
  const slot = (from: number, to: number, code: number) => (from * right.nodes.length + to) * words.length + code;
  const counts = new Uint32Array(slot(left.nodes.length, 0, 0));
  for (let i = 0; i < calls.length; i++)
    counts[slot(left.placeOfCall[i]!, right.placeOfCall[i]!, codes[calls[i]!]!)]!++;
  return (words as Decision[])
    .flatMap((decision, code) =>
      left.nodes.flatMap((from, a) =>
        right.nodes.map((to, b) => ({ from: from.id, to: to.id, decision, calls: counts[slot(a, b, code)]! })),
      ),
    )
    .filter((edge) => edge.calls);
}

/** Edges come mildest first between each two layers, so that drawing them in order leaves the blocked ones on top. */
export function graphOf(table: Table, calls: Uint32Array): Graph {
  const layers = LAYERS.map((layer) => layerOf(table, layer, calls));
  return {
    nodes: layers.flatMap((layer) => layer.nodes),
    edges: layers.slice(1).flatMap((right, i) => edgesBetween(table, calls, layers[i]!, right)),
  };
}
