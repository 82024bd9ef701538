import { handlersIn } from '../../connect/hooks.ts';
import { toAction } from '../../event/action.ts';
import { evaluate } from '../../policy/evaluate.ts';
import type { Probe } from '../probe.ts';

export default {
  id: 'dangerous-hook',
  severity: 'critical',
  title: 'A hook runs a command that the guard would deny',
  fix: 'Remove the hook, and find out who added it. Hooks run unasked, and the guard does not see them.',
  run: ({ configs, policy }) =>
    configs.flatMap(({ path, get }) =>
      handlersIn(get('hooks'))
        .map(({ command }) => evaluate(toAction({ tool: 'Bash', args: { command } }), policy.context))
        .filter(({ verdict }) => verdict === 'DENY')
        .map(({ ruleId }) => ({ detail: `It matches the rule ${ruleId}.`, file: path })),
    ),
} satisfies Probe;
