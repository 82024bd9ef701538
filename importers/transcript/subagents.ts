// A subagent's file does not name the call that started it. Its events hang from a span that the parent's file adds.
import type { Draft } from '../../src/event/draft.ts';
import type { Key } from '../../src/event/ids.ts';

export const subagentKey = (agentId: string): Key => ['subagent', agentId];

export const subagentSpan = (
  { key, time, sessionId, product, cwd, remote, branch }: Draft,
  agentId: string,
): Draft => ({
  kind: 'span',
  key: subagentKey(agentId),
  parentKey: key,
  time,
  sessionId,
  agentId,
  product,
  cwd,
  remote,
  branch,
  name: 'subagent',
});
