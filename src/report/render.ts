// Fills templates, here and in the browser. Handlebars escapes every value, so a log's text stays text.

import type { HelperOptions } from 'handlebars';
import Handlebars from 'handlebars/runtime';
import answers from '../../templates/partials/answers.hbs';
import badge from '../../templates/partials/badge.hbs';
import call from '../../templates/partials/call.hbs';
import empty from '../../templates/partials/empty.hbs';
import gauge from '../../templates/partials/gauge.hbs';
import heat from '../../templates/partials/heat.hbs';
import icon from '../../templates/partials/icon.hbs';
import mix from '../../templates/partials/mix.hbs';
import pager from '../../templates/partials/pager.hbs';
import ranking from '../../templates/partials/ranking.hbs';
import reach from '../../templates/partials/reach.hbs';
import sparkline from '../../templates/partials/sparkline.hbs';
import time from '../../templates/partials/time.hbs';
import timeline from '../../templates/partials/timeline.hbs';
import { visible } from '../event/visible.ts';
import { UTC, type Zone } from '../event/zone.ts';
import { compact, count, duration, inlineScript, plural, usd } from '../text/format.ts';
import { dates, TIME_FORMATS, timeAs } from './view/dates.ts';

function percent(fraction: number): string {
  if (fraction > 0 && fraction < 0.001) return '<0.1%';
  return fraction < 1 && fraction > 0.999 ? '>99.9%' : `${Number((fraction * 100).toFixed(1))}%`;
}

/** Advice marks its commands with backticks. */
const prose = (text: string) =>
  new Handlebars.SafeString(Handlebars.escapeExpression(text).replace(/&#x60;(.+?)&#x60;/g, '<code>$1</code>'));

const inZone =
  (format: (value: never, zone: Zone) => string) =>
  (value: never, { data }: HelperOptions) =>
    format(value, data.zone);

const handlebars = Handlebars.create();

handlebars.registerHelper({
  ...{ compact, count, duration, usd, percent, prose, inlineScript },
  ...Object.fromEntries(Object.entries({ ...TIME_FORMATS, dates }).map(([name, format]) => [name, inZone(format)])),
  timeAs: (format: string, at: string, { data }: HelperOptions) => timeAs(format, at, data.zone),
  // Handlebars passes one argument more than a template writes, which `plural` would take for the plural form.
  plural: (value: number, one: string) => plural(value, one),
  noun: (value: number, one: string) => (value === 1 ? one : `${one}s`),
  is: (a: unknown, b: unknown) => a === b,
  either: (a: unknown, b: unknown) => a ?? b,
  known: (value: unknown) => value !== undefined && value !== null,
});

const partials = {
  answers,
  badge,
  call,
  empty,
  gauge,
  heat,
  icon,
  mix,
  pager,
  ranking,
  reach,
  sparkline,
  time,
  timeline,
};
for (const [name, partial] of Object.entries(partials)) handlebars.registerPartial(name, handlebars.template(partial));

/** Times are written in `zone`, whose name a template has as `@zoneName`. Control, direction and zero-width characters in the result are spelled out. */
export function render(template: TemplateSpecification, data: object, zone = UTC): string {
  const html = handlebars.template(template)(data, { data: { zone, zoneName: zone.name } });
  return html.replace(/[^\n -~]+/g, (run) => visible(run).replaceAll('<', '&lt;'));
}
