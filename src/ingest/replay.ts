// Makes an imported draft into a row, after asking the guard what it would have said in the call's own folder.
import { isLocal, policiesAround } from '../config/surroundings.ts';
import { toAction } from '../event/action.ts';
import { eventBuilder, type Origin } from '../event/build.ts';
import type { Decision } from '../event/decision.ts';
import type { Draft } from '../event/draft.ts';
import type { Event } from '../event/event.ts';
import { homeOf } from '../event/home-folder.ts';
import type { Json } from '../event/json.ts';
import { remembered } from '../event/remembered.ts';
import { evaluate } from '../policy/evaluate.ts';
import { parseSettings } from '../policy/settings.ts';
import { checkoutFinder, type KnownCheckouts } from './checkouts.ts';

/** Plain data, so that it can be sent to a worker thread. */
export interface ReplaySetup extends Pick<Origin, 'hashKey' | 'device' | 'previews'> {
  home: string;
  config: Json;
  /** A proposed project policy, in place of those on the disk. */
  policy?: unknown;
  checkouts: KnownCheckouts;
  /** When this import began. */
  readAt: number;
}

/** What the source itself says happened. A failure is marked DENY, but only `outcome` tells it from a block. */
function importedVerdict({ outcome, held }: Draft): Decision {
  if (outcome === 'error') return { verdict: 'DENY', reasonCode: 'IMPORTED_ERROR' };
  return { verdict: outcome === 'blocked' ? 'DENY' : held ? 'REQUIRE_APPROVE' : 'ALLOW', reasonCode: 'IMPORTED' };
}

export function replayer(setup: ReplaySetup) {
  const { config, policy, home: ownHome, hashKey, device, previews } = setup;
  const openCheckouts = checkoutFinder(setup.checkouts, ownHome);

  /** A session may come from another machine, so its home is read off its folder. */
  const contextOf = remembered((cwd) => {
    const home = homeOf(cwd, ownHome);
    const policies = policy !== undefined ? [policy] : isLocal(cwd) ? policiesAround(cwd) : [];
    return { home, kyaFolder: `${home}/.kya`, settings: parseSettings(config, ...policies) };
  });
  const anyProject = `${ownHome}/project`;

  /** For one file. Each folder in which a call is judged is added to `folders`. */
  return (source: string, folders: Set<string>): ((draft: Draft) => Event) => {
    const build = eventBuilder({ hashKey, device, previews, home: ownHome, host: 'import', source, mode: 'observe' });
    const checkoutOf = openCheckouts();
    return (draft) => {
      const decision = importedVerdict(draft);
      draft.checkout = checkoutOf(draft);
      if (!draft.call) return build(draft, decision);
      const action = toAction(draft.call, draft);
      const cwd = draft.cwd ?? anyProject;
      folders.add(cwd);
      const { home, kyaFolder, settings } = contextOf(cwd);
      const judged = evaluate(action, { home, cwd, repository: draft.checkout?.root, kyaFolder, settings });
      if (judged.verdict !== 'DENY') judged.ruleId = undefined;
      return build(draft, Object.assign(judged, decision), action);
    };
  };
}
