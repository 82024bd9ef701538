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
  /** -1 where the rows do not say. */
  readAt: number;
  asOf: number;
  facts: number;
  /** The hash of the call, or -1. */
  call: number;
}

function replaces(later: Reading, earlier: Reading): boolean {
  if (later === earlier || later.source !== earlier.source || later.device !== earlier.device) return false;
  if ((later.facts | earlier.facts) & Fact.tampered) return false;
  const has = (facts: number) => (earlier.facts & facts & ~later.facts) === 0;
  const isNewer = later.readAt > earlier.readAt;
  // Rows that kya exported, or wrote before rows said when they were read, give way to the source itself.
  if (earlier.asOf < 0) return later.asOf < 0 ? isNewer && has(Fact.all) : has(Fact.finished);
  if (later.log !== earlier.log || later.asOf < earlier.asOf) return false;
  // An agent can edit its own log. That must not take a call out of the record.
  if (later.log && earlier.call >= 0 && later.call !== earlier.call) return false;
  // Two exports may each hold a part of a record. Two readings of one log, to the same line, saw the same.
  return later.log ? isNewer && has(Fact.finished) : (isNewer || later.asOf > earlier.asOf) && has(Fact.all);
}

/**
 * Gives a function that looks at the rows of one id. It marks each that a later reading replaces, and each that stands
 * but whose call a later reading has judged otherwise.
 */
export function readingMarker(rows: Rows): (ofOneId: number[]) => void {
  const known = (field: 'readAt' | 'asOf' | 'argsHash') =>
    rows.numbers(field).map((value) => (value >= 0 ? value : -1));
  const [readAt, asOf, call, facts] = [known('readAt'), known('asOf'), known('argsHash'), rows.ints('facts')];
  const [source, device, log] = [rows.words('source').codes, rows.words('device').codes, rows.words('log').codes];
  const rule = rows.words('ruleId').codes;

  function readingsOf(imported: number[]): Reading[] {
    const readings: Reading[] = [];
    for (const row of imported) {
      const own = {
        source: source[row]!,
        device: device[row]!,
        log: log[row]!,
        readAt: readAt[row]!,
        asOf: asOf[row]!,
      };
      const same = readings.find(
        (it) =>
          it.readAt === own.readAt &&
          it.source === own.source &&
          it.device === own.device &&
          it.log === own.log &&
          (it.log || it.asOf === own.asOf),
      );
      if (same) {
        same.rows.push(row);
        same.asOf = Math.max(same.asOf, own.asOf);
        same.call = Math.max(same.call, call[row]!);
        same.facts |= facts[row]!;
      } else readings.push({ ...own, rows: [row], facts: facts[row]!, call: call[row]! });
    }
    return readings;
  }

  return (imported) => {
    const readings = readingsOf(imported);
    for (const reading of readings) {
      if (readings.some((other) => replaces(other, reading)))
        for (const row of reading.rows) rows.role[row]! |= Role.replaced;
    }
    const judged = imported.filter((row) => facts[row]! & Fact.judged && !(rows.role[row]! & Role.replaced));
    const latest = judged.reduce((a, b) => (readAt[b]! > readAt[a]! ? b : a), judged[0]!);
    for (const row of judged) {
      const isOlder = readAt[row]! < readAt[latest]! && call[row] === call[latest];
      if (isOlder && rule[row] !== rule[latest]) rows.role[row]! |= Role.misjudged;
    }
  };
}
