import { frameOf } from '../../dash/frame.ts';
import { runDash } from '../../dash/live.ts';
import { readState, readTrail } from '../../dash/snapshot.ts';
import { messageOf } from '../../errors.ts';
import { zoneOf } from '../../event/zone.ts';
import { loadPolicy } from '../../record/policy.ts';
import { defineCommand, JSON_OPTION } from '../command.ts';
import { printJson, warn } from '../output.ts';
import { openWindow, WINDOW_OPTIONS } from '../window.ts';

const PAGE = { width: 120, height: 50 };

export default defineCommand({
  options: {
    once: { help: 'Print the dashboard once and exit, as it does with no terminal' },
    offline: { help: 'Show the mode as offline; the dashboard never uses the network' },
    ...WINDOW_OPTIONS,
    ...JSON_OPTION,
  },
  examples: ['kya dash', 'kya dash --days 1 --project shop', 'kya dash --once'],
  async run(_, flags) {
    const { stdin, stdout, env } = process;
    const { mode } = loadPolicy(process.cwd(), flags, (error) => warn(`kya: ${messageOf(error)}`));
    const colour = stdout.isTTY && stdout.hasColors();
    const isLive = !flags.once && !flags.json && stdin.isTTY && stdout.isTTY && env.TERM !== 'dumb';
    if (isLive) return runDash(flags, mode, colour);
    const snapshot = { mode, ...readTrail(await openWindow(flags)), ...readState() };
    if (flags.json) return printJson(snapshot);
    const screen = { ...PAGE, width: stdout.columns || PAGE.width, colour, zone: zoneOf(flags.tz) };
    stdout.write(`${frameOf(snapshot, screen).join('\n')}\n`);
  },
});
