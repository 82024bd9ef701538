// The one evaluator: an action in, a decision out. It reads no disk, clock or environment.
import type { Action } from '../event/action.ts';
import type { Decision } from '../event/decision.ts';
import { baselineOf } from './baseline.ts';
import { builtInMatch } from './built-in.ts';
import { meets, type Subject, subjectsOf } from './conditions.ts';
import type { Effects } from './effects.ts';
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

function ruleMatch(effects: Effects, settings: Settings): Match | undefined {
  const match = builtInMatch(effects, settings);
  if (!match) return undefined;
  const { rule, family, subject } = match;
  return { subject, decision: { ...verdictOf(rule, family), ruleId: rule.id, reason: rule.reason, safer: rule.safer } };
}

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
  const builtIn = ruleMatch(effects, settings);
  const match = builtIn?.decision.verdict === 'DENY' ? builtIn : (projectMatch(effects, settings) ?? builtIn);
  const { verdict, reasonCode, ruleId, reason, safer }: Decision = match?.decision ?? baselineOf(effects);
  const { target, targetClass, flags } = describe(effects, match?.subject);
  const { files, hosts, matched } = itemise(effects, match?.subject);
  const decision = { verdict, reasonCode, ruleId, reason, safer, target, targetClass, flags, files, hosts, matched };
  if (!irreversible || verdict !== 'ALLOW') return decision;
  return { ...decision, verdict: 'REQUIRE_APPROVE', reasonCode: 'IRREVERSIBLE', reason: 'The call cannot be undone.' };
}
