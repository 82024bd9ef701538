// Finds the built-in rule that decides a call. Each effect meets only the tests that are about its kind.
import { meets, type Subject } from './conditions.ts';
import type { Effects } from './effects.ts';
import { FAMILIES } from './rules/index.ts';
import { type Family, isChange, type Rule } from './rules/rule.ts';
import type { Settings } from './settings.ts';
import { turnsOn } from './shell/rehearsal.ts';
import { fits } from './wildcard.ts';

interface Ranked {
  rule: Rule;
  family: Family;
  /** Its place in the order of precedence. */
  rank: number;
}

/** A rule with one of its tests. */
type Entry<Kind extends keyof Rule> = Ranked & { test: NonNullable<Rule[Kind]> };

/** A family's tests of files, behind its quick one. */
interface Group {
  concerns: Family['concerns'];
  entries: Entry<'change' | 'exposure'>[];
}

function indexRules() {
  const index = {
    byProgram: new Map<string, Entry<'command'>[]>(),
    change: [] as Group[],
    exposure: [] as Group[],
    connection: [] as Entry<'connection'>[],
    query: [] as Entry<'query'>[],
    call: [] as Entry<'call'>[],
  };
  let rank = 0;
  for (const family of FAMILIES) {
    const changes: Group = { concerns: family.concerns, entries: [] };
    const exposures: Group = { concerns: family.concerns, entries: [] };
    for (const rule of family.rules) {
      rank++;
      const entry = <Test>(test: Test) => ({ rule, family, rank, test });
      if (rule.change) changes.entries.push(entry(rule.change));
      if (rule.exposure) exposures.entries.push(entry(rule.exposure));
      if (rule.connection) index.connection.push(entry(rule.connection));
      if (rule.query) index.query.push(entry(rule.query));
      if (rule.call) index.call.push(entry(rule.call));
      for (const name of rule.programs?.split(' ') ?? []) {
        index.byProgram.set(name, (index.byProgram.get(name) ?? []).concat(entry(rule.command!)));
      }
    }
    if (changes.entries.length) index.change.push(changes);
    if (exposures.entries.length) index.exposure.push(exposures);
  }
  return index;
}

let tests: ReturnType<typeof indexRules> | undefined;

const isLifted = ({ rule, family }: Ranked, subject: Subject, effects: Effects, settings: Settings) =>
  (family.setting !== undefined && !settings[family.setting]) ||
  settings.guardAllow.some((entry) => fits(entry.rule, rule.id) && meets(entry, subject, effects));

/** Each rule that matches something which the user has not exempted, in order of precedence. */
export function builtInMatches(effects: Effects, settings: Settings): (Ranked & { subject: Subject })[] {
  tests ??= indexRules();
  const matches: (Ranked & { subject: Subject })[] = [];
  const found = (entry: Ranked, subject: Subject) => {
    if (matches.some(({ rank }) => rank === entry.rank) || isLifted(entry, subject, effects, settings)) return;
    matches.push({ ...entry, subject });
  };
  for (const file of effects.files) {
    if (file.op === 'use') continue;
    for (const { concerns, entries } of isChange(file) ? tests.change : tests.exposure) {
      if (concerns && !concerns(file)) continue;
      for (const entry of entries) if (entry.test(file, effects)) found(entry, { file, command: file.by });
    }
  }
  for (const command of effects.commands) {
    for (const entry of tests.byProgram.get(command.name) ?? []) {
      if (entry.test(command, effects) && !turnsOn(command, '--help')) found(entry, { command });
    }
  }
  for (const link of effects.connections) {
    for (const entry of tests.connection) if (entry.test(link)) found(entry, { host: link.host, command: link.by });
  }
  for (const { sql, by } of effects.queries) {
    for (const entry of tests.query) {
      if (entry.test(sql)) found(entry, { command: by, statement: sql.split(';').find(entry.test) });
    }
  }
  for (const entry of tests.call) if (entry.test(effects)) found(entry, {});
  return matches.sort((a, b) => a.rank - b.rank);
}
