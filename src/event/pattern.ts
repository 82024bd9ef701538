/** One kind of personal data. */
export interface Pattern {
  /** The flag that it raises, such as `pii:email`. */
  flag: string;
  /** Global, and linear in the length of the text. */
  regex: RegExp;
  /** A cheap test that every match passes. Patterns that share a hint pay for it once. */
  hint: (text: string) => boolean;
  /** Confirms a match. */
  check?: (value: string) => boolean;
}
