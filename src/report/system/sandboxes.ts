// The sandboxes that kya has started. Their state is what kya last did, not a probe.
import { listSandboxes, type Sandbox } from '../../sandbox/store.ts';
import { type Card, doubtful, good, idle } from './card.ts';

function badgeOf({ state, backend }: Sandbox) {
  if (state === 'killed') return idle('Killed');
  if (backend === 'mock') return doubtful('Mock, runs nothing');
  return state === 'running' ? good('Started') : doubtful('Starting');
}

export const sandboxes: Card = {
  title: 'Sandboxes',
  none: 'No sandbox has been started',
  run: 'kya sandbox spawn',
  read: () => ({
    items: listSandboxes()
      .toReversed()
      .map((sandbox) => ({
        name: sandbox.id,
        detail: sandbox.backend,
        when: { lead: 'started', at: sandbox.createdAt },
        badge: badgeOf(sandbox),
      })),
  }),
};
