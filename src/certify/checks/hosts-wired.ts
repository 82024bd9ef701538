import { isGuarded } from '../../connect/inspect.ts';
import { type Check, gap, insufficient, pass, some } from '../check.ts';

export default {
  basis: 'setup',
  run({ hosts }) {
    const present = hosts().filter(({ host, installed, hooks }) => host.hooks && (installed || hooks.length));
    if (present.length === 0) return insufficient('No coding agent that takes hooks is installed here.');
    const files = present.flatMap(({ hooks }) => hooks.map(({ path }) => path));
    const causes = present.filter((state) => !isGuarded(state)).map(({ host }) => host.id);
    return causes.length
      ? gap(`kya's hook is missing, off or out of date in ${causes.join(', ')}.`, { causes, files })
      : pass(`kya's hook is wired in ${some(present.map(({ host }) => host.id))}.`, { files });
  },
} satisfies Check;
