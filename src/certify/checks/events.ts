import { fits } from '../../policy/wildcard.ts';
import { plural } from '../../text/format.ts';
import { both } from '../../trail/masks.ts';
import type { WordField } from '../../trail/table.ts';
import { sum } from '../../trail/totals.ts';
import { type Check, gap, insufficient } from '../check.ts';
import { nothingFound, sampleIds } from '../needs.ts';

/** No event matches all of the patterns. It is for teams' own catalogs. */
export default {
  basis: 'record',
  run({ table }, { where = {}, needs = [] }) {
    const fields = Object.keys(where) as WordField[];
    const inEvery = (holds: (field: WordField, word: string) => boolean) =>
      fields.map((field) => table.where(field, (word) => word !== '' && holds(field, word))).reduce(both);
    const matches = inEvery((field, word) => fits(where[field]!, word));
    if (matches.includes(1))
      return gap(`${plural(sum(matches), 'event')} matched.`, { eventIds: sampleIds(table, matches) });
    return inEvery((field, word) => field !== 'outcome' || word !== 'unknown').includes(1)
      ? nothingFound(table, needs, 'No match')
      : insufficient(`No event says its ${fields.join(' and its ')}.`);
  },
} satisfies Check;
