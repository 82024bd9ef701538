// The filter controls of the Activity tab.
import type { Zone } from '../../event/zone.ts';
import type { Table } from '../../trail/table.ts';
import { moment } from './dates.ts';
import { DIMENSION_NAMES, DIMENSIONS, type Dimension, labelOf } from './dimensions.ts';
import { type Params, rowsLink } from './link.ts';
import { countOver } from './tally.ts';

const FACETS: Dimension[] = ['decision', 'outcome', 'kind', 'project', 'agent', 'tool', 'model', 'rule'];
const SHOWN = 5;
const FOLDED = 25;

/** The filters alone, without the reader's place in their results. */
export const filtersOf = ({ page: _page, event: _event, ...filters }: Params): Params => filters;

/** Each value links to the same view with that filter switched on, or off if it is on. */
export function facets(table: Table, events: Uint32Array, filters: Params) {
  return FACETS.map((dimension) => {
    const counts = countOver(table, dimension, events).filter((count) => count.word);
    const values = counts.slice(0, SHOWN + FOLDED).map((count) => {
      const current = filters[dimension] === count.word;
      const href = rowsLink({ ...filters, [dimension]: current ? undefined : count.word });
      return { ...count, current, href, swatch: dimension === 'decision' && count.word };
    });
    return {
      dimension,
      title: DIMENSIONS[dimension].title,
      values: values.slice(0, SHOWN),
      folded: values.slice(SHOWN),
    };
  }).filter((facet) => facet.values.length);
}

/** The filters in force, each with the link that lifts it. `cited` names the evidence that `filters.cited` stands for. */
export function chips(filters: Params, zone: Zone, cited?: string) {
  const time = (text: string) => (Number.isNaN(zone.parse(text)) ? text : moment(zone.parse(text), zone));
  const chip = (name: string, title: string, label: (value: string) => string = String) => {
    const value = filters[name];
    return value === undefined
      ? []
      : [{ title, label: label(value), href: rowsLink({ ...filters, [name]: undefined }) }];
  };
  return [
    ...chip('cited', 'Evidence for', (key) => cited ?? key),
    ...DIMENSION_NAMES.flatMap((name) => chip(name, DIMENSIONS[name].title, (word) => labelOf(name, word))),
    ...chip('hour', 'Hour'),
    ...chip('from', 'From', time),
    ...chip('to', 'Before', time),
  ];
}
