// The terms that a model call was served on, which change its price. Providers spell the standard ones in many ways.
import type { Usage } from './event.ts';

const STANDARD = /^(?:standard|default|auto|normal|on_demand|global|not_available|none|null|\w*unspecified)?$/i;

/** Anything but a short word is `other`, since lower case would hide a secret from the patterns that mask it. */
function term(value: unknown): string | undefined {
  if (typeof value !== 'string' || STANDARD.test(value)) return undefined;
  return /^[a-z_-]{1,24}$/i.test(value) ? value.toLowerCase().replace(/^(?:on_demand|service_tier)_/, '') : 'other';
}

/** Anthropic reports speed beside the service tier. A fast call is in no other tier. */
export const termsOf = (speed: unknown, tier: unknown, region?: unknown): Pick<Usage, 'tier' | 'region'> => ({
  tier: term(speed) ?? term(tier),
  region: term(region),
});
