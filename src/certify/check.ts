// What a file in checks/ exports: a function from facts to a status, with the evidence for it.
import type { Severity } from '../../detectors/detector.ts';
import { DAY_MS, dayOf } from '../event/time.ts';
import { plural } from '../text/format.ts';
import type { WordField } from '../trail/table.ts';
import type { Facts } from './facts.ts';
import type { Need } from './needs.ts';
import type { Basis, Evidence, Status } from './result.ts';

/** A requirement's `check`, less its type. */
export interface CheckOptions {
  detectors?: string[];
  severity?: Severity;
  needs?: Need[];
  where?: Partial<Record<WordField, string>>;
  maxAgeDays?: number;
  days?: number;
}

export type Cited = Partial<Omit<Evidence, 'summary'>>;

export interface Judgement extends Cited {
  status: Status;
  summary: string;
}

export interface Check {
  basis: Basis;
  /** It judges the whole trail, whatever window was asked for. */
  wholeTrail?: true;
  run(facts: Facts, options: CheckOptions): Judgement;
}

const judgement =
  (status: Status) =>
  (summary: string, cited?: Cited): Judgement => ({ status, summary, ...cited });

export const pass = judgement('pass');
export const gap = judgement('gap');
export const insufficient = judgement('insufficient_evidence');

/** The first few names, and how many more there are. */
export function some(names: readonly string[]): string {
  const more = names.length - 3;
  return names.slice(0, 3).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** Says so if `what`, done at `when`, is too old to count. A date in the future would never grow old. */
export function staleness(what: string, when: string | number, { now }: Facts, { maxAgeDays = 30 }: CheckOptions) {
  const time = new Date(when).getTime();
  if (time - now > DAY_MS) return `${what} is dated ${dayOf(time)}, which is in the future.`;
  if (now - time <= maxAgeDays * DAY_MS) return undefined;
  return `${what} dates from ${dayOf(time)}, over ${plural(maxAgeDays, 'day')} ago.`;
}
