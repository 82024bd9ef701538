// The one evaluator: an action in, a decision out. It reads no disk, clock or environment.
import type { Action } from '../event/action.ts';
import type { Decision } from '../event/decision.ts';
import { baselineOf } from './baseline.ts';
import { builtInMatches } from './built-in.ts';
import { meets, type Subject, subjectsOf } from './conditions.ts';
import type { Effects } from './effects.ts';
import { wordsOf } from './matched.ts';
import { type Folders, placeOf } from './paths.ts';
import { verdictOf } from './rules/rule.ts';
import type { Settings } from './settings.ts';
import { describe, itemise } from './target.ts';
import { effectsOf } from './tools.ts';

export interface Context extends Folders {
  settings: Settings;
  /** The caller says that the call cannot be undone, so it is never simply allowed. */
  irreversible?: boolean;
}

interface Match {
  decision: Decision;
  subject?: Subject;
}

const ruleMatches = (effects: Effects, settings: Settings): Match[] =>
  builtInMatches(effects, settings).map(({ rule, family, subject }) => ({
    subject,
    decision: { ...verdictOf(rule, family), ruleId: rule.id, reason: rule.reason, safer: rule.safer },
  }));

function projectMatch(effects: Effects, { projectRules }: Settings): Match | undefined {
  const subjects = projectRules.length ? subjectsOf(effects) : [];
  for (const rule of projectRules) {
    const subject = subjects.find((candidate) => meets(rule, candidate, effects));
    const { id, verdict, reason, safer } = rule;
    if (subject) return { subject, decision: { verdict, reasonCode: 'PROJECT_POLICY', ruleId: id, reason, safer } };
  }
  return undefined;
}

export function evaluate(action: Action, context: Context): Decision {
  const { settings, irreversible } = context;
  const effects = effectsOf(action, placeOf(context));
  const builtIns = ruleMatches(effects, settings);
  const [builtIn] = builtIns;
  const match = builtIn?.decision.verdict === 'DENY' ? builtIn : (projectMatch(effects, settings) ?? builtIn);
  const { verdict, reasonCode, ruleId, reason, safer }: Decision = match?.decision ?? baselineOf(effects);
  const { target, targetClass, flags } = describe(effects, match?.subject);
  const { files, hosts } = itemise(effects);
  const matched = match && [match, ...builtIns].flatMap(({ subject = {} }) => wordsOf(subject, effects.place));
  const decision = { verdict, reasonCode, ruleId, reason, safer, target, targetClass, flags, files, hosts, matched };
  if (!irreversible || verdict !== 'ALLOW') return decision;
  return { ...decision, verdict: 'REQUIRE_APPROVE', reasonCode: 'IRREVERSIBLE', reason: 'The call cannot be undone.' };
}
