// Some logs retell calls that a better record may also hold, under no shared id: an agent's telemetry, a sensor's copy
// of a transcript, a sandbox's text log. Each such row joins the event that it retells, if the trail has it.
import { HOUR_MS } from '../event/time.ts';
import { oneLine } from '../event/visible.ts';
import { type Chains, settledNumbers, settledWords } from './chains.ts';
import { Role, type WordField } from './fields.ts';
import type { Join } from './groups.ts';

interface Likeness {
  /** How far apart the two records' times may be. */
  withinMs: number;
  /** The log names neither the session nor the call as the better record does. */
  byTimeAlone?: true;
}

const BY_SOURCE: Record<string, Likeness> = {
  // Every call has its session's time.
  'adr-sensor': { withinMs: Number.POSITIVE_INFINITY },
  // Saved payloads may hold no time at all.
  hook: { withinMs: Number.POSITIVE_INFINITY },
  openshell: { withinMs: 20, byTimeAlone: true },
};
const OTHERWISE: Likeness = { withinMs: HOUR_MS };

const SHARED_OPENING = 150;

type Signature = (head: number) => string;

/** Pairs one to one, in order of time, so that real repeats stay apart. */
function* matches(copies: number[], others: number[], signature: Signature, times: Float64Array, withinMs: number) {
  const oldestFirst = (a: number, b: number) => times[a]! - times[b]! || a - b;
  const waiting = new Map(copies.map((copy) => [signature(copy), [] as number[]]));
  for (const other of others.toSorted(oldestFirst).reverse()) waiting.get(signature(other))?.push(other);
  for (const copy of copies.toSorted(oldestFirst)) {
    const twins = waiting.get(signature(copy))!;
    while (times[copy]! - times[twins.at(-1)!]! > withinMs) twins.pop();
    if (times[twins.at(-1)!]! - times[copy]! <= withinMs) yield [twins.pop()!, copy] as const;
  }
}

/** `roles` is 0 at a head that has joined another. */
export function joinRetold(chains: Chains, heads: Uint32Array, roles: Uint16Array, join: Join): void {
  const { rows, next } = chains;
  const reader = (field: WordField) => {
    const { codes, words } = settledWords(chains, field);
    return (head: number) => words.at(codes[head]!)!;
  };
  const [session, agent, kind] = [reader('sessionId'), reader('agentId'), reader('kind')];
  const [tool, summary] = [reader('toolId'), reader('summary')];
  // Rows differ in how much of a long call they keep.
  const opening = (head: number) => oneLine(summary(head)).slice(0, SHARED_OPENING);
  const [input, output] = [settledNumbers(chains, 'inputTokens'), settledNumbers(chains, 'outputTokens')];
  const times = settledNumbers(chains, 'ts');
  const sources = rows.words('source');
  const sourceOf = (row: number) => sources.words.at(sources.codes[row]!)!;

  function isRetoldBy(source: string, head: number): boolean {
    for (let row = head; row >= 0; row = next[row]!)
      if (rows.role[row]! & Role.retold && sourceOf(row) === source) return true;
    return false;
  }

  const standing = () => [...heads].filter((head) => roles[head] && !(roles[head]! & Role.erased));
  const isCopy = (head: number) => (roles[head]! & Role.recorders) === Role.retold;

  for (const source of [...new Set(standing().filter(isCopy).map(sourceOf))].sort()) {
    const { withinMs, byTimeAlone } = Object.hasOwn(BY_SOURCE, source) ? BY_SOURCE[source]! : OTHERWISE;
    const copies = standing().filter((head) => isCopy(head) && sourceOf(head) === source);
    const sessions = new Set(copies.map(session));
    // Codex's telemetry gives a subagent as a session of its own.
    const scope = (head: number) => (agent(head) && sessions.has(agent(head)) ? agent(head) : session(head));
    const inScope = (head: number) => (byTimeAlone ? sourceOf(head) === source : sessions.has(scope(head)));
    const byTool: Signature = (head) => (byTimeAlone ? tool(head) : `${scope(head)}\0${tool(head)}`);
    const byContent: Signature = (head) =>
      kind(head) === 'llm' ? `${scope(head)}\0${input[head]} ${output[head]}` : `${byTool(head)}\0${opening(head)}`;
    const isVague = (head: number) => byTimeAlone || (kind(head) === 'tool' && !summary(head));

    for (const vague of [false, true]) {
      const others = standing().filter((head) => inScope(head) && !isRetoldBy(source, head));
      const chosen = copies.filter((head) => Boolean(isVague(head)) === vague);
      for (const [twin, copy] of matches(chosen, others, vague ? byTool : byContent, times, withinMs)) join(twin, copy);
    }
  }
}
