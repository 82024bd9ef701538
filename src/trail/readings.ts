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
  const known = (field: 'readAt' | 'asOf' | 'modified' | 'argsHash') =>
    rows.numbers(field).map((value) => (value >= 0 ? value : -1));
  const [readAt, asOf, call, facts] = [known('readAt'), known('asOf'), known('argsHash'), rows.ints('facts')];
  const [source, device, log] = [rows.words('source').codes, rows.words('device').codes, rows.words('log').codes];
  const [rule, modified] = [rows.words('ruleId').codes, known('modified')];

  function readingsOf(imported: number[]): Reading[] {
    const readings: Reading[] = [];
    for (const row of imported) {
      const own = {
        source: source[row]!,
        device: device[row]!,
        log: log[row]!,
        readAt: readAt[row]!,
        asOf: asOf[row]!,
        modified: modified[row]!,
      };
      const same = readings.find(
        (it) =>
          it.readAt === own.readAt &&
          it.source === own.source &&
          it.device === own.device &&
          it.log === own.log &&
          (it.log || (it.asOf === own.asOf && it.modified === own.modified)),
      );
      if (same) {
        same.rows.push(row);
        same.asOf = Math.max(same.asOf, own.asOf);
        same.modified = Math.max(same.modified, own.modified);
        same.rule ||= rule[row]!;
        same.call = Math.max(same.call, call[row]!);
        same.facts |= facts[row]!;
      } else readings.push({ ...own, rows: [row], facts: facts[row]!, call: call[row]!, rule: rule[row]! });
    }
    return readings;
  }

  return (imported) => {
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
