import type { ToolCall } from './action.ts';
import type { Checkout } from './checkout.ts';
import type { Event, Usage } from './event.ts';
import type { Key } from './ids.ts';

type Labels =
  'sessionId' | 'traceId' | 'agentId' | 'project' | 'branch' | 'product' | 'provider' | 'model' | 'decidedBy';

/** An event as a recorder or an importer sees it: raw text and all. Only `buildEvent` makes it fit to store. */
export interface Draft
  extends Usage,
    Pick<Event, Labels | 'kind' | 'outcome' | 'latencyMs' | 'flags' | 'chainVerified' | 'retold' | 'decidedVia'> {
  /** Left out for a live call with no id of its own. */
  key?: Key;
  /** In place of `key`, for a call that kya itself has named. */
  id?: string;
  parentKey?: Key;
  /** Epoch milliseconds. */
  time: number;
  /** The session's working folder. Its name is the project, unless `project` is set. */
  cwd?: string;
  /** The address of the repository that `cwd` is in, where the source names it. */
  remote?: string;
  /** The checkout that `cwd` is in. It is not an importer's to give. */
  checkout?: Checkout;
  /** When the source last changed the record, in epoch milliseconds, if it says. */
  revised?: number;
  /** For a tool call. */
  call?: ToolCall;
  /** For any other kind: the name of the step. */
  name?: string;
  /** Replaces the summary that would be made from `call`. */
  summary?: string;
  /** A tool's result. It is scanned for flags and dropped. */
  output?: unknown;
  error?: string;
  /** The source's own policy held the call for approval. */
  held?: boolean;
}
