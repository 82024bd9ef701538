import { messageOf } from '../../errors.ts';
import { LOCAL } from '../../event/zone.ts';
import { BACKGROUND, FOREGROUND, flush, outletsIn, resume, stateOf } from '../../notify/flush.ts';
import { logProblem } from '../../record/problems.ts';
import { count, timeIn } from '../../text/format.ts';
import { defineCommand, JSON_OPTION } from '../command.ts';
import { columns, print, printJson, warn } from '../output.ts';

function describe({ kind, host, waiting, error, nextTryAt }: ReturnType<typeof stateOf>): string[] {
  const left = nextTryAt ? `${count(waiting)} waiting until ${timeIn(nextTryAt, LOCAL)}` : 'nothing waiting';
  return [kind, host, left, error ?? ''];
}

export default defineCommand({
  options: {
    now: { help: 'Also try destinations that are paused because they failed' },
    background: { help: 'Print nothing and outlast an outage, as when kya starts it' },
    ...JSON_OPTION,
  },
  examples: ['kya notify-flush', 'kya notify-flush --now'],
  async run(_, { now, background, json }) {
    const folder = process.cwd();
    if (background) return flush(folder, BACKGROUND).catch((error) => logProblem('notify-flush', error));
    const problems: unknown[] = [];
    const outlets = outletsIn(folder, (error) => problems.push(error));
    for (const problem of problems) warn(`kya: ${messageOf(problem)}`);
    if (now) outlets.forEach(resume);
    await flush(folder, FOREGROUND);
    const destinations = outlets.map(stateOf);
    if (json) printJson({ destinations });
    else print(outlets.length ? columns(destinations.map(describe)) : 'No destination is set.');
    return problems.length || destinations.some(({ waiting }) => waiting) ? 1 : 0;
  },
});
