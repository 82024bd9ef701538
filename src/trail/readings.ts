// An imported row is one reading of a source's record. This decides which readings a later one has overtaken.
// It goes by what the rows themselves say, so their order in the trail does not matter.
import { Fact, Role } from './fields.ts';
import type { Rows } from './rows.ts';

/** The rows of one event that one import made of one file. */
interface Reading {
  rows: number[];
  /** Codes of words. */
  source: number;
  device: number;
  log: number;
  rule: number;
  /** -1 where the rows do not say. */
  readAt: number;
  asOf: number;
  modified: number;
  facts: number;
  /** The hash of the call, or -1. */
  call: number;
}

const isOneReading = (a: Reading, b: Reading) =>
  a.readAt === b.readAt &&
  a.source === b.source &&
  a.device === b.device &&
  a.log === b.log &&
  (a.log !== 0 || (a.asOf === b.asOf && a.modified === b.modified));

/** Above 0 if `a` saw a later state of the record than `b`, and 0 if neither says so. */
function lead(a: Reading, b: Reading): number {
  const by = (field: 'asOf' | 'modified') => (a[field] > 0 && b[field] > 0 ? a[field] - b[field] : 0);
  return by('asOf') || by('modified');
}

function replaces(a: Reading, b: Reading): boolean {
  if (a === b || a.source !== b.source || a.device !== b.device || (a.facts | b.facts) & Fact.tampered) return false;
  const has = (facts: number) => (b.facts & facts & ~a.facts) === 0;
  const isNewer = a.readAt > b.readAt;
  // Rows that kya exported, or wrote before rows said when they were read, give way to the source itself.
  if (b.asOf < 0) return a.asOf < 0 ? isNewer && has(Fact.all) : has(Fact.finished);
  if (a.asOf < 0 || a.log !== b.log || lead(a, b) < 0) return false;
  // An agent can edit its own log. That must not take a call out of the record.
  if (a.log && b.call >= 0 && a.call !== b.call) return false;
  // Two exports may each hold a part of a record.
  if (!has(a.log ? Fact.finished : Fact.all)) return false;
  return isNewer || (lead(a, b) > 0 && a.rule === b.rule);
}

/**
 * Gives a function that looks at the rows of one id. It marks each that a later reading replaces, and each that stands
 * but whose call a later reading has judged otherwise.
 */
export function readingMarker(rows: Rows): (ofOneId: number[]) => void {
  function known(field: 'readAt' | 'asOf' | 'modified' | 'argsHash'): Float64Array {
    const values = rows.numbers(field);
    for (let row = 0; row < values.length; row++) if (!(values[row]! >= 0)) values[row] = -1;
    return values;
  }
  const [readAt, asOf, call, facts] = [known('readAt'), known('asOf'), known('argsHash'), rows.ints('facts')];
  const [source, device, log] = [rows.words('source').codes, rows.words('device').codes, rows.words('log').codes];
  const [rule, modified] = [rows.words('ruleId').codes, known('modified')];

  const readingOf = (row: number): Reading => ({
    rows: [row],
    source: source[row]!,
    device: device[row]!,
    log: log[row]!,
    rule: rule[row]!,
    readAt: readAt[row]!,
    asOf: asOf[row]!,
    modified: modified[row]!,
    facts: facts[row]!,
    call: call[row]!,
  });

  function readingsOf(imported: number[]): Reading[] {
    const readings: Reading[] = [];
    for (const own of imported.map(readingOf)) {
      const same = readings.find((other) => isOneReading(other, own));
      if (!same) readings.push(own);
      else {
        same.rows.push(...own.rows);
        same.facts |= own.facts;
        for (const field of ['asOf', 'modified', 'call', 'rule'] as const)
          same[field] = Math.max(same[field], own[field]);
      }
    }
    return readings;
  }

  return (imported) => {
    // After an upgrade, nearly every event is a row and the one that replaces it.
    if (imported.length === 2) {
      const [first, second] = [readingOf(imported[0]!), readingOf(imported[1]!)];
      if (!isOneReading(first, second) && replaces(second, first)) {
        rows.role[imported[0]!]! |= Role.replaced;
        return;
      }
    }
    const readings = readingsOf(imported);
    const replaced = readings.filter((reading) => readings.some((other) => replaces(other, reading)));
    // Readings that are ordered by different clues can go round in a circle. Then they merge.
    if (replaced.length < readings.length)
      for (const row of replaced.flatMap((reading) => reading.rows)) rows.role[row]! |= Role.replaced;
    const judged = imported.filter((row) => facts[row]! & Fact.judged && !(rows.role[row]! & Role.replaced));
    const latest = judged.reduce((a, b) => (readAt[b]! > readAt[a]! ? b : a), judged[0]!);
    for (const row of judged) {
      const isOlder = readAt[row]! < readAt[latest]! && call[row] === call[latest];
      if (isOlder && rule[row] !== rule[latest]) rows.role[row]! |= Role.misjudged;
    }
  };
}
