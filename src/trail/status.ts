// What became of an event: the one reading of its verdict, outcome and flags. This runs in pages too.
import { type Answer, approvalFlag } from '../event/approval.ts';
import { both } from './masks.ts';
import { isReplayed, type ShownEvent, type Table, WOULD_BLOCK, type Words } from './table.ts';

/** What the guard, or a person it asked, made of an event: mildest first. A failure is an outcome, not a decision. */
export const DECISIONS = {
  allowed: 'Allowed',
  approved: 'Approved by a person',
  held: 'Needed approval',
  denied: 'Denied, not stopped',
  rejected: 'Rejected by a person',
  wouldBlock: 'Would have been blocked',
  blocked: 'Blocked',
} as const;

export type Decision = keyof typeof DECISIONS;
export type Status = Decision | 'failed';

/** For a terminal's narrow column. */
export const BRIEF_STATUS: Record<Status, string> = {
  allowed: 'allowed',
  approved: 'approved',
  held: 'review',
  denied: 'denied',
  rejected: 'rejected',
  wouldBlock: 'would block',
  blocked: 'blocked',
  failed: 'failed',
};

type Test = readonly [field: 'verdict' | 'reasonCode' | 'ruleId' | 'outcome' | 'flags', (word: string) => boolean];

const is = (field: Test[0], value: string): Test => [field, (word) => word === value];
const answered = (answer: Answer): Test => ['flags', (flags) => flags.split(' ').includes(approvalFlag(answer))];

/** The first whose tests all pass is the decision. A call that was stopped stays so, though its repeat was approved. */
const READINGS: [Decision, readonly Test[]][] = [
  ['rejected', [answered('rejected')]],
  ['blocked', [is('outcome', 'blocked')]],
  ['wouldBlock', WOULD_BLOCK],
  ['approved', [answered('approved')]],
  ['held', [is('verdict', 'REQUIRE_APPROVE')]],
  // An imported failure has the verdict DENY, and nothing denied it.
  ['denied', [is('verdict', 'DENY'), ['reasonCode', (code) => !isReplayed(code)]]],
];

/** The decision, or `failed` for a call that nothing objected to and that failed. A note has the answer it tells of. */
export function statusOf(event: ShownEvent): Status {
  const passes = ([field, test]: Test) => test([event[field] ?? []].flat().join(' '));
  return READINGS.find(([, tests]) => tests.every(passes))?.[0] ?? (event.outcome === 'error' ? 'failed' : 'allowed');
}

const WORDS = ['', ...Object.keys(DECISIONS)];

/** An event with a decision code above this one is "flagged". */
export const ALLOWED = WORDS.indexOf('allowed');

function mark(codes: Uint32Array, mask: Uint8Array, code: number): void {
  for (let i = mask.indexOf(1); i >= 0; i = mask.indexOf(1, i + 1)) codes[i] = code;
}

/** Each event's decision. A note has none, or a call and the note on it would count as two. */
export function decisionsOf(table: Table): Words {
  const codes = new Uint32Array(table.size).fill(ALLOWED);
  for (const [decision, tests] of READINGS.toReversed()) {
    mark(codes, tests.map(([field, test]) => table.where(field, test)).reduce(both), WORDS.indexOf(decision));
  }
  const isNote = table.where('kind', (kind) => kind === 'note');
  mark(codes, isNote, 0);
  return { codes, words: WORDS };
}
