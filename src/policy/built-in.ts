// Finds the built-in rule that decides a call. Each effect meets only the tests that are about its kind.
import { meets, type Subject } from './conditions.ts';
import type { Effects } from './effects.ts';
import { FAMILIES } from './rules/index.ts';
import { type Family, isChange, type Rule } from './rules/rule.ts';
import type { Settings } from './settings.ts';
import { fits } from './wildcard.ts';

interface Ranked {
  rule: Rule;
  family: Family;
  /** Its place in the order of precedence. */
  rank: number;
}

function indexRules() {
  const all = FAMILIES.flatMap((family) => family.rules.map((rule) => ({ rule, family })));
  const testsOf = <Kind extends keyof Rule>(kind: Kind) =>
    all.flatMap(({ rule, family }, rank) => (rule[kind] ? [{ rule, family, rank, test: rule[kind] }] : []));
  const commandTests = testsOf('command');
  const byProgram = new Map<string, typeof commandTests>();
  for (const entry of commandTests) {
    for (const name of entry.rule.programs!.split(' ')) byProgram.set(name, [...(byProgram.get(name) ?? []), entry]);
  }
  const byFamily = (kind: 'change' | 'exposure') => {
    const entries = testsOf(kind);
    return FAMILIES.map((family) => ({
      concerns: family.concerns,
      entries: entries.filter((entry) => entry.family === family),
    })).filter((group) => group.entries.length);
  };
  return {
    byProgram,
    change: byFamily('change'),
    exposure: byFamily('exposure'),
    connection: testsOf('connection'),
    query: testsOf('query'),
    call: testsOf('call'),
  };
}

let tests: ReturnType<typeof indexRules> | undefined;

const isLifted = ({ rule, family }: Ranked, subject: Subject, effects: Effects, settings: Settings) =>
  (family.setting !== undefined && !settings[family.setting]) ||
  settings.guardAllow.some((entry) => fits(entry.rule, rule.id) && meets(entry, subject, effects));

/** The first rule in order of precedence that matches something which the user has not exempted. */
export function builtInMatch(effects: Effects, settings: Settings): (Ranked & { subject: Subject }) | undefined {
  tests ??= indexRules();
  let first: (Ranked & { subject: Subject }) | undefined;
  const found = (entry: Ranked, subject: Subject) => {
    if (first && first.rank <= entry.rank) return;
    if (!isLifted(entry, subject, effects, settings)) first = { ...entry, subject };
  };
  for (const file of effects.files) {
    if (file.op === 'use') continue;
    for (const { concerns, entries } of isChange(file) ? tests.change : tests.exposure) {
      if (concerns && !concerns(file)) continue;
      for (const entry of entries) if (entry.test(file, effects)) found(entry, { file, command: file.by });
    }
  }
  for (const command of effects.commands) {
    const entries = tests.byProgram.get(command.name);
    if (!entries || command.args.includes('--help')) continue;
    for (const entry of entries) if (entry.test(command, effects)) found(entry, { command });
  }
  for (const link of effects.connections) {
    for (const entry of tests.connection) if (entry.test(link)) found(entry, { host: link.host, command: link.by });
  }
  for (const { sql, by } of effects.queries) {
    for (const entry of tests.query) if (entry.test(sql)) found(entry, { command: by });
  }
  for (const entry of tests.call) if (entry.test(effects)) found(entry, {});
  return first;
}
