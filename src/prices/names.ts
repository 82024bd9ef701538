// Hosts and gateways add to a model's name: its context size, reasoning effort or tier. These rules take that off.

/** One way to read a model's name. */
export interface Name {
  name: string;
  tier?: string;
  /** The name still ends in this tier, so it counts only if the table lists it as a model of its own. */
  mustMatch?: string;
}

const TIER = /[-:](fast|ultrafast|priority|flex|batch)$/;
/** `max` after `codex` names a model. */
const EFFORT = /[-:](?:none|minimal|low|medium|high|xhigh|(?<!codex-)max|thinking)$/;
/** Elsewhere such words are part of the model's own name, as in `mistral-medium` and `qwen3-max`. */
const TAKES_EFFORT = /claude|gemini|gpt-|grok|(?:^|\/)o\d/;

/** In lower case, without a closing note such as `[1m]` or `(high)`. */
export const plainName = (model: string): string =>
  model
    .toLowerCase()
    .replace(/(?: ?(?:\[\w+\]|\(\w+\)))+$/, '')
    .trim();

/** The name as given, then with each suffix taken off in turn, then in its provider's own spelling. */
export function readingsOf(name: string, tier: string | undefined): Name[] {
  const suffix = TIER.exec(name)?.[1];
  if (suffix) return [{ name, tier, mustMatch: suffix }, ...readingsOf(name.replace(TIER, ''), tier || suffix)];
  if (TAKES_EFFORT.test(name) && EFFORT.test(name))
    return [{ name, tier }, ...readingsOf(name.replace(EFFORT, ''), tier)];
  // Vertex AI puts a version after `@`, and gateways write Claude's version with a dot.
  const bare = name.replace(/@\w+$/, '').replace(/(?<=claude-[a-z]+-\d)\./, '-');
  // Some Gemini models are sold only as previews, and clients leave that word out.
  const preview = /gemini-[\d.]+-(?:pro|flash)$/.test(bare) ? [`${bare}-preview`] : [];
  return [...new Set([name, bare, ...preview])].map((spelling) => ({ name: spelling, tier }));
}
