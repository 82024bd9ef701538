export type ProblemCode =
  | 'malformed'
  | 'bad-signature'
  | 'wrong-key'
  | 'file-changed'
  | 'file-missing'
  | 'bad-proof'
  | 'not-after'
  | 'trail-cut'
  | 'trail-changed'
  | 'unlisted-erasure'
  | 'erasure-undone';

/** One reason why a signed file does not verify. */
export interface Problem {
  code: ProblemCode;
  message: string;
}
