// Makes an imported draft into a row, after asking the guard what it would have said.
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

/** Plain data, so that it can be sent to a worker thread. */
export interface ReplaySetup extends Pick<Origin, 'hashKey' | 'device' | 'previews'> {
  home: string;
  config: Json;
  /** A proposed project policy. */
  policy?: unknown;
}

/** What the source itself says happened. A failure is marked DENY, but only `outcome` tells it from a block. */
function importedVerdict({ outcome, held }: Draft): Decision {
  if (outcome === 'error') return { verdict: 'DENY', reasonCode: 'IMPORTED_ERROR' };
  return { verdict: outcome === 'blocked' ? 'DENY' : held ? 'REQUIRE_APPROVE' : 'ALLOW', reasonCode: 'IMPORTED' };
}

export function replayer({ config, policy, home: ownHome, ...origin }: ReplaySetup) {
  const settings = parseSettings(config, policy);

  /** A session may come from another machine, so its home is read off its folder. */
  const contextOf = remembered((cwd) => {
    const home = homeOf(cwd, ownHome);
    return { home, cwd, kyaFolder: `${home}/.kya`, settings };
  });
  const anyProject = `${ownHome}/project`;

  return (source: string): ((draft: Draft) => Event) => {
    const build = eventBuilder({ ...origin, home: ownHome, host: 'import', source, mode: 'observe' });
    return (draft) => {
      const decision = importedVerdict(draft);
      if (!draft.call) return build(draft, decision);
      const action = toAction(draft.call, draft);
      const judged = evaluate(action, contextOf(draft.cwd ?? anyProject));
      if (judged.verdict === 'DENY') decision.ruleId = judged.ruleId;
      decision.target = judged.target;
      decision.targetClass = judged.targetClass;
      decision.flags = judged.flags;
      return build(draft, decision, action);
    };
  };
}
