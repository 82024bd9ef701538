// Renders the tabs that are drawn from events. Each gives its HTML for the filters in the URL.

import type { Zone } from '../../src/event/zone.ts';
import type { Store } from '../../src/report/blocks/store.ts';
import { chips, facets, filtersOf } from '../../src/report/view/activity.ts';
import { filterByTime, filterEvents } from '../../src/report/view/filter.ts';
import { type Params, paginate, rowsLink } from '../../src/report/view/link.ts';
import { map } from '../../src/report/view/map.ts';
import { overview } from '../../src/report/view/overview.ts';
import { rowOf } from '../../src/report/view/row.ts';
import { sessionList, sessionsOf } from '../../src/report/view/sessions.ts';
import { binsOf, timeline } from '../../src/report/view/timeline.ts';
import { stepsOf, waterfall } from '../../src/report/view/waterfall.ts';
import activityTemplate from '../tabs/activity.hbs';
import mapTemplate from '../tabs/map.hbs';
import overviewTemplate from '../tabs/overview.hbs';
import sessionTemplate from '../tabs/session.hbs';
import sessionsTemplate from '../tabs/sessions.hbs';
import { holdStill } from './held.ts';
import type { Report } from './report.ts';

const EVENTS_PER_PAGE = 50;
const STEPS_PER_PAGE = 200;
const BY_WORDS = 'Try other words. After kya semantic install, the live report and kya search also search by meaning.';

/** What a `datetime-local` field shows for a time in the URL. */
const fieldTime = (zone: Zone, time = '') =>
  Number.isNaN(zone.parse(time)) ? '' : zone.spell(zone.parse(time)).slice(0, 16);

/** The search's matches, best first, or else every event, newest first. With `cited`, only those among them. */
function candidatesOf(store: Store, matches?: Uint32Array, cited?: number[]): Uint32Array {
  if (!cited) return matches ?? store.newestFirst();
  const isCited = new Set(cited);
  return matches?.filter((event) => isCited.has(event)) ?? Uint32Array.from(cited);
}

async function activity(report: Report, params: Params): Promise<string> {
  const matches = params.q ? await report.search().find(params.q) : undefined;
  const store = await report.store();
  const { table } = store;
  const { zone } = report;
  const filters = filtersOf(params);
  const cited =
    params.cited === undefined
      ? undefined
      : ((await report.cited())[params.cited] ?? { title: params.cited, events: [] });
  const candidates = candidatesOf(store, matches?.events, cited?.events);
  const passing = filterByTime(table, filters, filterEvents(table, filters, candidates), zone);
  const { events, waiting } = holdStill(table, passing, params);
  const pager = paginate(events.length, EVENTS_PER_PAGE, 'activity', params);
  const shown = [...events.subarray(pager.start, pager.end)];
  await store.loadText(shown);
  const inForce = chips(filters, zone, cited?.title);
  return report.render(activityTemplate, {
    size: table.size,
    waiting,
    query: params.q,
    partial: matches?.partial,
    advice: params.q && !report.meta.live?.semantic ? BY_WORDS : 'Remove a filter to see more.',
    from: fieldTime(zone, params.from),
    to: fieldTime(zone, params.to),
    chips: inForce,
    narrowed: inForce.length > 0 || params.q,
    facets: facets(table, events, filters),
    timeline: events.length && timeline(binsOf(table, events, zone), zone, filters),
    rows: shown.map((event) => rowOf(table, event, 'activity', params)),
    pager,
  });
}

async function sessions(report: Report, params: Params): Promise<string> {
  const store = await report.store();
  const { table } = store;
  const events = params.session ? filterEvents(table, { session: params.session }) : undefined;
  if (!events?.length) return report.render(sessionsTemplate, sessionList(table, params));
  const pager = paginate(events.length, STEPS_PER_PAGE, 'sessions', params);
  const steps = stepsOf(table, events).slice(pager.start, pager.end);
  await store.loadText(steps.map((step) => step.event));
  return report.render(sessionTemplate, {
    session: sessionsOf(table, events)[0],
    href: rowsLink({ session: params.session }),
    rows: waterfall(table, steps, params),
    pager,
  });
}

export const RENDERERS: Record<string, (report: Report, params: Params) => Promise<string>> = {
  activity,
  sessions,
  map: async (report, params) =>
    report.render(mapTemplate, map((await report.store()).table, report.zone, params) ?? {}),
  overview: async (report) =>
    report.render(overviewTemplate, { ...report.meta.digest, ...overview((await report.store()).table, report.zone) }),
};
