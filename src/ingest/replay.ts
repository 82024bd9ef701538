// Makes an imported draft into a row, after asking the guard what it would have said in the call's own folder.
import { existsSync } from 'node:fs';
import { checkoutAround, isLocal, policiesAround } from '../config/surroundings.ts';
import { toAction } from '../event/action.ts';
import { eventBuilder, type Origin } from '../event/build.ts';
import {
  type Checkout,
  folderKey,
  isTooWide,
  keysUpFrom,
  rootByPath,
  stepsOf,
  worktreeByPath,
} from '../event/checkout.ts';
import type { Decision } from '../event/decision.ts';
import type { Draft } from '../event/draft.ts';
import type { Event } from '../event/event.ts';
import { homeOf, tildeFolder } from '../event/home-folder.ts';
import type { Json } from '../event/json.ts';
import { remembered } from '../event/remembered.ts';
import { evaluate } from '../policy/evaluate.ts';
import { parseSettings } from '../policy/settings.ts';

/** Plain data, so that it can be sent to a worker thread. */
export interface ReplaySetup extends Pick<Origin, 'hashKey' | 'device' | 'previews'> {
  home: string;
  config: Json;
  /** A proposed project policy, in place of those on the disk. */
  policy?: unknown;
  /** The checkouts that the trail knows, by the key of their top folder. They may have gone since. */
  checkouts: Map<string, Omit<Checkout, 'root'>>;
  /** When this import began. */
  readAt: number;
}

/** What the source itself says happened. A failure is marked DENY, but only `outcome` tells it from a block. */
function importedVerdict({ outcome, held }: Draft): Decision {
  if (outcome === 'error') return { verdict: 'DENY', reasonCode: 'IMPORTED_ERROR' };
  return { verdict: outcome === 'blocked' ? 'DENY' : held ? 'REQUIRE_APPROVE' : 'ALLOW', reasonCode: 'IMPORTED' };
}

/** Finds the checkout around each folder of one file's drafts. For a folder that is not here, it goes by clues. */
function checkoutFinder({ checkouts, home }: ReplaySetup) {
  function recorded(cwd: string): Checkout | undefined {
    const keys = keysUpFrom(tildeFolder(cwd, home));
    const up = keys.findIndex((key) => checkouts.has(key));
    const root = up > 0 ? cwd.replace(new RegExp(`(?:[\\\\/]+[^\\\\/]+){${up}}[\\\\/]*$`), '') : cwd;
    return up < 0 ? undefined : { ...checkouts.get(keys[up]!), root };
  }

  const certain = remembered((cwd): { checkout?: Checkout; exists: boolean } => {
    const onDisk = isLocal(cwd) ? checkoutAround(cwd) : undefined;
    if (isLocal(cwd) && existsSync(cwd)) return { checkout: onDisk, exists: true };
    const innermost = [recorded(cwd), onDisk, worktreeByPath(cwd)].filter((found) => found !== undefined);
    return { checkout: innermost.sort((a, b) => stepsOf(b.root).length - stepsOf(a.root).length)[0], exists: false };
  });

  return () => {
    /** The folders that the file has been in so far, and whether each was in a repository. */
    const visited = new Map<string, { root: string; inGit: boolean }>();
    let last: { cwd: string; checkout?: Checkout } | undefined;
    return ({ cwd, branch }: Draft): Checkout | undefined => {
      if (!cwd || cwd === last?.cwd) return cwd ? last?.checkout : undefined;
      const { checkout, exists } = certain(cwd);
      const above = keysUpFrom(cwd).flatMap((key) => (isTooWide(key) ? [] : (visited.get(key) ?? [])));
      const root = above.findLast(({ inGit }) => inGit || !branch)?.root ?? rootByPath(cwd);
      visited.set(folderKey(cwd), { root: root ?? cwd, inGit: Boolean(branch) });
      last = { cwd, checkout: checkout ?? (exists || !root ? undefined : { root }) };
      return last.checkout;
    };
  };
}

export function replayer(setup: ReplaySetup) {
  const { config, policy, home: ownHome, hashKey, device, previews } = setup;
  const openCheckouts = checkoutFinder(setup);

  /** A session may come from another machine, so its home is read off its folder. */
  const contextOf = remembered((cwd) => {
    const home = homeOf(cwd, ownHome);
    const policies = policy !== undefined ? [policy] : isLocal(cwd) ? policiesAround(cwd) : [];
    return { home, cwd, kyaFolder: `${home}/.kya`, settings: parseSettings(config, ...policies) };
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
      const judged = evaluate(action, { ...contextOf(cwd), repository: draft.checkout?.root });
      const { verdict, reasonCode } = decision;
      return build(
        draft,
        { ...judged, verdict, reasonCode, ruleId: judged.verdict === 'DENY' ? judged.ruleId : undefined },
        action,
      );
    };
  };
}
