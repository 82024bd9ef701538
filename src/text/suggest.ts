import { closest, distance } from 'fastest-levenshtein';

/** "Did you mean …? " for a slip of the fingers, and nothing for a different word. */
export function didYouMean(given: string, names: string[], lead = ''): string {
  if (names.length === 0) return '';
  const nearest = closest(given, names);
  const slips = Math.min(2, given.replace(/^-+/, '').length / 2);
  return distance(given, nearest) <= slips ? `Did you mean ${lead}${nearest}? ` : '';
}
