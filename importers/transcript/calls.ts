// What the transcript importers share: a tool call waits here for its result, so that the two make one draft.
import type { Draft } from '../../src/event/draft.ts';
import type { Outcome } from '../../src/event/event.ts';
import { hostFailureIn } from '../../src/event/failure.ts';
import { asList, isObject } from '../../src/event/json.ts';
import type { Input } from '../importer.ts';

export interface Result {
  outcome: Outcome;
  text: string;
  /** When the result was recorded. */
  time?: number;
}

/** The text of a string, or of a list of content parts. Images are left out. */
export const textOf = (content: unknown): string =>
  typeof content === 'string'
    ? content
    : asList(content)
        .flatMap((part) => (isObject(part) && typeof part.text === 'string' ? part.text : []))
        .join('\n');

/** Puts a result on its call. One that the host takes for a success may itself be an error message. */
export function settle(draft: Draft, { outcome, text, time }: Result): Draft {
  const failure = outcome === 'ok' && draft.call ? hostFailureIn(draft.call, text) : undefined;
  draft.outcome = failure === undefined ? outcome : 'error';
  if (outcome === 'error' || outcome === 'blocked') draft.error = text;
  else Object.assign(draft, { output: text, error: failure });
  // For a refused call, the gap is only the time that someone took to refuse it.
  if (time !== undefined && outcome !== 'blocked') draft.latencyMs = time - draft.time;
  return draft;
}

export function openCalls(input: Input) {
  const open = new Map<unknown, Draft>();
  return {
    start(id: string, draft: Draft): void {
      open.set(id, draft);
    },
    peek: (id: unknown): Draft | undefined => open.get(id),
    /** Hands back the call that waits under this id, for the caller to settle and emit. */
    take(id: unknown): Draft | undefined {
      const draft = open.get(id);
      open.delete(id);
      return draft;
    },
    /** Emits the calls that have no result yet. */
    end(): void {
      for (const draft of open.values()) input.attempt(() => input.emit({ ...draft, outcome: 'unknown' }));
    },
  };
}
