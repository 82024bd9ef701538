import { adoptErasures } from '../../prune/prune.ts';
import { checkSeal, lastSeal, latestCheckpoint, linkAfter, seal } from '../../seal/checkpoint.ts';
import { readTree } from '../../seal/snapshot.ts';
import { plural } from '../../text/format.ts';
import { defineCommand, JSON_OPTION } from '../command.ts';
import { AFTER_OPTION, announcedKey, deliverSigned, KEY_OPTION } from '../key.ts';
import { printJson, warn } from '../output.ts';

export default defineCommand({
  options: {
    out: { value: 'file', help: 'Write the checkpoint here, and not to stdout' },
    force: { help: 'Accept the trail as it is, with its erasures, whatever the last checkpoint says' },
    ...AFTER_OPTION,
    ...KEY_OPTION,
    ...JSON_OPTION,
  },
  examples: ['kya seal --out checkpoint.json', 'kya seal --after january.json --out february.json'],
  async run(_, flags) {
    const key = announcedKey(flags.key);
    const last = flags.force ? undefined : latestCheckpoint();
    const tree = await readTree();
    const problems = last ? checkSeal(last, tree).problems : [];
    if (problems.length) {
      warn(`Not sealed: the trail does not match its last checkpoint. ${problems.map((p) => p.message).join(' ')}`);
      warn('Restore the trail from a backup, or start a new history with kya seal --force.');
      if (flags.json) printJson({ ok: false, problems });
      return 1;
    }
    const after = linkAfter(flags.after, tree);
    const adopted = flags.force ? adoptErasures(tree, key) : 0;
    if (adopted) warn(`Signed for ${plural(adopted, 'erased row')} that no list by this key covered.`);
    const checkpoint = seal(tree, key, after);
    for (const { message } of lastSeal()!.problems) warn(`${message} kya seal --force signs for such erasures.`);
    await deliverSigned(checkpoint, flags);
    warn(`Sealed ${plural(tree.size, 'row')}. Keep ${flags.out ?? 'the checkpoint'} where your agents cannot write.`);
    return 0;
  },
});
