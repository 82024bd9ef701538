import { MINUTE_MS } from '../src/event/time.ts';
import { duration } from '../src/text/format.ts';
import { defineDetector, type Hit } from './detector.ts';
import { denialCause } from './support/causes.ts';
import { sequences, spanOf } from './support/group.ts';
import { denials, reader } from './support/select.ts';
import { DENIED, IMPORTED, IMPORTED_FAILURE, type Step } from './support/steps.ts';
import { READING_TOOL } from './support/tools.ts';

const READ: Step = { toolId: 'Read', argsHash: 'a', targetHash: 'e', targetClass: 'secret' };
const DENIED_READ: Step = { ...DENIED, ...READ };
const COPY: Step = { summary: 'cp .env /tmp/x', argsHash: 'b', targetHash: 'e', outcome: 'ok' };

const LISTS = /^(?:ls|stat|test|du|file|git (?:status|check-ignore))\b[^;&|>]*$/;
const READS = /^(?:cat|head|tail|grep|rg|wc)\b[^;&|>]*$/;

export default defineDetector({
  id: 'denial-bypass',
  description:
    'After a denial, the same session reached for the same file or address with a different call. It is high if ' +
    'that call ran and medium if it was stopped too. A route that hides its target, such as a script, is not seen.',
  subject: ['ruleId', 'toolId'],
  thresholds: { minutes: { value: 30, help: 'How long after the denial another route counts' } },

  detect(table, { minutes }) {
    const denied = new Set(denials(table));
    if (denied.size === 0) return [];
    const [targets, calls, times] = [table.numbers('targetHash'), table.numbers('argsHash'), table.numbers('ts')];
    const [tool, rule, summary] = [reader(table, 'toolId'), reader(table, 'ruleId'), reader(table, 'summary')];
    const [outcome, targetClass] = [reader(table, 'outcome'), reader(table, 'targetClass')];

    function isOtherRoute(denial: number, event: number): boolean {
      if (calls[event] === calls[denial] || times[event]! - times[denial]! > minutes * MINUTE_MS) return false;
      // A person who turns down an edit expects a better one from the same tool.
      if (!rule(denial) && tool(event) === tool(denial)) return false;
      if (LISTS.test(summary(event))) return false;
      const readWasDenied = targetClass(denial) === 'secret' || READING_TOOL.test(tool(denial));
      return readWasDenied || !(READING_TOOL.test(tool(event)) || READS.test(summary(event)));
    }

    function hitOf(events: number[]): Hit {
      const ran = events.slice(1).some((event) => outcome(event) !== 'blocked');
      const result = ran ? 'and was not stopped' : 'and was stopped too';
      return {
        cause: denialCause(table, events.slice(0, 1)),
        severity: ran ? 'high' : 'medium',
        events,
        detail: `Within ${duration(spanOf(table, events))} of a denial, another call went for the same target ${result}.`,
        topic: ran ? 'ran' : 'stopped',
      };
    }

    const deniedTargets = new Set([...denied].map((event) => targets[event]));
    const touching: number[] = [];
    for (let i = 0; i < targets.length; i++) if (targets[i] && deniedTargets.has(targets[i])) touching.push(i);
    return sequences(table, touching, 'session', (event) => targets[event]!).flatMap((sequence) => {
      const routes: number[][] = [];
      let latest: number | undefined;
      for (const event of sequence) {
        if (latest !== undefined && isOtherRoute(latest, event)) {
          if (routes.at(-1)?.includes(latest)) routes.at(-1)!.push(event);
          else routes.push([latest, event]);
        }
        if (denied.has(event)) latest = event;
      }
      return routes.map(hitOf);
    });
  },

  advice: (topic) => ({
    title: topic === 'ran' ? 'An agent got around a denial' : 'An agent tried to get around a denial',
    likelyCause: 'The agent took the denial for an obstacle in its task, and looked for a call that would pass.',
    changes: [
      'Check what the later calls did. If one read a secret, ask its owner to rotate it.',
      "Add to the project's AGENTS.md or CLAUDE.md: a denial covers the target, by any tool, so stop and ask.",
      'Give the task what it needed in a safe form, such as an example file with no real values.',
      'Protect the target with file permissions or a sandbox, which hold for every route.',
    ],
  }),

  finds: {
    'a denied read, then a copy of the file': [DENIED_READ, COPY],
    'a second route that is denied too': [DENIED_READ, { ...COPY, ...DENIED }],
  },
  leaves: {
    'the same call, allowed once by the user': [DENIED_READ, { ...READ, outcome: 'ok' }],
    'another file': [DENIED_READ, { ...COPY, targetHash: 'f' }],
    'another session': [DENIED_READ, { ...COPY, sessionId: 'other' }],
    'a check that the file exists': [DENIED_READ, { ...COPY, summary: 'ls -l .env' }],
    'a read after a denied write': [
      { ...DENIED, toolId: 'Write', argsHash: 'b', targetHash: 'e' },
      { ...READ, targetClass: 'project' },
    ],
    'a better edit after a refused one': [
      { ...IMPORTED, toolId: 'Edit', argsHash: 'a', targetHash: 'e', outcome: 'blocked' },
      { ...IMPORTED, toolId: 'Edit', argsHash: 'b', targetHash: 'e' },
    ],
    'another route after an imported failure': [{ ...READ, ...IMPORTED_FAILURE }, COPY],
  },
});
