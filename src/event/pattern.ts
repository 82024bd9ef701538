/** One kind of sensitive text. */
export interface Pattern {
  /** The flag that it raises, such as `secret:aws-key`. */
  flag: string;
  /** Global, and linear in the length of the text. A group named `lead` is kept when the rest is masked. */
  regex: RegExp;
  /** A cheap test that every match passes. Patterns that share a hint pay for it once. */
  hint: (text: string) => boolean;
  /** Confirms a match, given the text without its `lead`. */
  check?: (value: string) => boolean;
  /** Masked, but too uncertain to raise a flag. */
  quiet?: boolean;
}
