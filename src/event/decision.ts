import type { Verdict } from './event.ts';

/** What the guard says about one action. */
export interface Decision {
  verdict: Verdict;
  reasonCode: string;
  ruleId?: string;
  /** Why the rule matched and a safer way, for the agent and the user. Neither is stored. */
  reason?: string;
  safer?: string;
  /** The resolved path or address that matters most in the call. Only its keyed hash is stored. */
  target?: string;
  targetClass?: string;
  /** The words of each part of the call that a rule matched. They say which of its text to keep. */
  matched?: string[][];
  files?: string[];
  hosts?: string[];
  /** Facts for the detectors that need the parsed call, such as `net:egress`. */
  flags?: string[];
}
