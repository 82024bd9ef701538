// Whose work a line is. A fork or a subagent starts with a copy of its parent's history, newly timestamped.
import { asObject, asText, type Json } from '../../src/event/json.ts';

export interface Thread {
  id: string;
  /** The conversation that the user started: a subagent shares its parent's, as its hooks do. */
  sessionId: string;
  agentId?: string;
  cwd?: string;
  /** The address of the repository that the thread began in. */
  remote?: string;
  branch?: string;
  provider?: string;
}

export function threadOf(id: string, meta: Json): Thread {
  const { subagent } = asObject(meta.source);
  const parent = asText(meta.parent_thread_id) ?? asText(asObject(asObject(subagent).thread_spawn).parent_thread_id);
  return {
    id,
    sessionId: asText(meta.session_id) ?? parent ?? id,
    agentId: parent || subagent ? id : undefined,
    cwd: asText(meta.cwd),
    remote: asText(asObject(meta.git).repository_url),
    branch: asText(asObject(meta.git).branch),
    provider: asText(meta.model_provider),
  };
}

/** Whether a turn is still in the thread's first folder. A thread can be resumed in another repository. */
export const isWithin = (folder: string | undefined, start = ''): boolean =>
  folder === undefined || (folder.startsWith(start) && /^(?:$|[\\/])/.test(folder.slice(start.length)));

/** Thread and turn ids are version 7 UUIDs, which sort by the time they were made. */
export const isTimeOrdered = (id: string | undefined): id is string => /^[\da-f]{8}-[\da-f]{4}-7/.test(id ?? '');

/** `lineage` is the file's own thread, then its ancestors. A turn belongs to the newest thread that is older than it. */
export function ownerOf(lineage: readonly Thread[], turnId: string | undefined): Thread | undefined {
  if (!isTimeOrdered(turnId)) return lineage[0];
  return lineage.find(({ id }) => !isTimeOrdered(id) || id.slice(0, 13) <= turnId.slice(0, 13)) ?? lineage.at(-1);
}
