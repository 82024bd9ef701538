import { isatty } from 'node:tty';
import { isOff, isOn } from '../../config/env.ts';
import { messageOf, UserError } from '../../errors.ts';
import { shellJoin } from '../../event/action.ts';
import { ignoringHangup, inheritedFiles, isUnderNohup } from '../../wrap/inherited.ts';
import { runCommand } from '../../wrap/run.ts';
import { defineCommand, type Flags } from '../command.ts';
import { answer, clear, GUARDED_OPTIONS, runCleared } from '../guarded.ts';
import { warn } from '../output.ts';
import { CALL_OPTIONS, callOf } from '../tool-call.ts';

const options = { ...CALL_OPTIONS, ...GUARDED_OPTIONS } as const;

async function wrapCommand(argv: string[], flags: Flags<typeof options>): Promise<number> {
  const { toolId, args, irreversible, json } = flags;
  if (toolId !== undefined || args !== undefined) {
    throw new UserError('kya wrap takes a command or --tool-id with --args, not both.');
  }
  const call = { tool: 'Bash', args: { command: shellJoin(argv) } };
  const stdio = [0, json ? 2 : 1, 2, ...inheritedFiles()];
  const outlivesHangup = isUnderNohup();
  if (outlivesHangup) process.on('SIGHUP', () => {});
  const cleared = await clear('wrap', { call, irreversible }, flags);
  if (cleared.status) return answer(cleared, json);
  return runCleared(cleared, json, () => runCommand(outlivesHangup ? ignoringHangup(argv) : argv, { stdio }));
}

/** A page that cannot be shown does not change the exit code. */
async function offerReceipt(json: boolean): Promise<void> {
  const forced = isOn('KYA_RECEIPT_AUTO');
  if (!forced && (isOff('KYA_RECEIPT_AUTO') || process.env.CI || json || ![0, 1, 2].every(isatty))) return;
  const { showReceipt } = await import('../auto-receipt.ts');
  await showReceipt(forced).catch((error) => warn(`kya: No receipt: ${messageOf(error)}`));
}

export default defineCommand({
  usage: '[...command]',
  options,
  examples: [
    'kya wrap -- npm test                              # runs it unless the guard objects',
    'kya wrap --hold --wait --irreversible -- ./deploy # runs it once a person approves',
    'kya wrap --hold --tool-id org.sample.data.write   # only asks: exits 4, with a ticket',
  ],
  async run(argv, flags) {
    if (!argv.length && !flags.toolId) {
      throw new UserError('kya wrap needs a command or a tool.', 'Use kya wrap -- COMMAND, or kya wrap --tool-id ID.');
    }
    const status = argv.length
      ? await wrapCommand(argv, flags)
      : answer(await clear('wrap', callOf('wrap', flags), flags), flags.json);
    await offerReceipt(flags.json);
    return status;
  },
});
