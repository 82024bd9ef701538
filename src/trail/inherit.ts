// A trace names its session on one span and an agent on the agent's own. The spans may arrive in any order, so the
// table hands these down, not the importer.
import { fullest } from './fields.ts';
import type { Table } from './table.ts';
import type { Words } from './words.ts';

/** An event with no session takes that of its trace, or else the trace's id, or else its alias. */
export function inheritSessions({ codes, words }: Words, table: Table): Words {
  if (!codes.includes(0)) return { codes, words };
  const traces = table.words('traceId');
  const ofTrace = new Uint32Array(traces.words.length);
  for (let i = 0; i < codes.length; i++) {
    const known = ofTrace[traces.codes[i]!]!;
    if (codes[i] === 0 || codes[i] === known) continue;
    if (fullest(words[codes[i]!]!, words[known]!) !== words[known]) ofTrace[traces.codes[i]!] = codes[i]!;
  }
  const named = new Map(words.map((word, code) => [word, code]));
  const codeOf = (word: string) => named.get(word) ?? named.set(word, words.push(word) - 1).get(word)!;
  const aliases = table.words('sessionAlias');
  for (let i = 0; i < codes.length; i++) {
    const trace = traces.codes[i]!;
    if (codes[i]) continue;
    if (trace) ofTrace[trace] ||= codeOf(traces.words[trace]!);
    codes[i] = trace ? ofTrace[trace]! : codeOf(aliases.words[aliases.codes[i]!]!);
  }
  return { codes, words };
}

/** An event with no agent takes its nearest ancestor's. */
export function inheritAgents({ codes, words }: Words, table: Table): Words {
  if (words.length === 1) return { codes, words };
  const parents = table.parents();
  const visited = new Uint8Array(codes.length);
  const path: number[] = [];
  for (let event = 0; event < codes.length; event++) {
    let up = event;
    for (; up >= 0 && codes[up] === 0 && !visited[up]; up = parents[up]!) {
      visited[up] = 1;
      path.push(up);
    }
    while (path.length) codes[path.pop()!] = codes[up] ?? 0;
  }
  return { codes, words };
}
