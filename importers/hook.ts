// Payloads that a coding host sent to some hook, which saved them.
import { toAction } from '../src/event/action.ts';
import type { Draft } from '../src/event/draft.ts';
import { identityOf } from '../src/event/summary.ts';
import { readPayload, senderOf } from '../src/hosts/payload.ts';
import type { Importer, Input, Reader } from './importer.ts';
import { repeatCounter } from './repeats.ts';
import { toTime } from './values.ts';

const SHAPES = [
  ['hook_event_name'],
  ['hookEventName'],
  ['toolName', 'toolArgs'],
  ['tool_name', 'tool_input', 'session_id'],
  ['callID', 'sessionID'],
];

function open(input: Input): Reader {
  const numbered = repeatCounter();
  /** Calls that wait for their result, by id or else by content. Hosts with no ids may have equal calls open. */
  const waiting = new Map<string, Draft[]>();
  /** Payloads with no time are set a millisecond apart, since a call with no result is emitted out of turn. */
  let undated = 0;

  return {
    read(payload) {
      const { phase, draft } = readPayload(payload, senderOf(payload)) ?? {};
      if (!draft) return;
      const time = toTime(payload.timestamp);
      if (time === undefined) input.note("Payloads with no timestamp are dated by the file's last change.");
      const name = (draft.key ?? [draft.sessionId, identityOf(toAction(draft.call))]).join('\0');
      const equals = waiting.get(name) ?? [];
      const start = phase === 'after' ? equals.pop() : undefined;
      const key = draft.key ?? start?.key ?? numbered(['hook', name, time ?? '']);
      // Its transcript knows such a call by an id that the payload lacks.
      const call = { ...draft, key, retold: !draft.key, time: start?.time ?? time ?? input.modified + undated++ };
      if (phase === 'after') input.emit(call);
      else equals.push(call);
      if (equals.length) waiting.set(name, equals);
      else waiting.delete(name);
    },
    end() {
      for (const call of [...waiting.values()].flat()) input.attempt(() => input.emit({ ...call, outcome: 'unknown' }));
    },
  };
}

export default {
  id: 'hook',
  title: "a log of a coding host's hook payloads",
  advice: 'Save the JSON that the host sends to its hooks before and after each tool call, one payload a line.',
  recognises: (record) => SHAPES.some((shape) => shape.every((field) => field in record)),
  open,
} satisfies Importer;
