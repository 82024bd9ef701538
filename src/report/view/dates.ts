// Dates for people, in the zone that a page or the dashboard shows.
import type { Zone } from '../../event/zone.ts';
import type { Period } from '../../trail/window.ts';

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

type Time = number | string;

/** For URLs and records, which mean the same in every zone. */
export const iso = (time: Time): string => new Date(time).toISOString().replace('.000Z', 'Z');

/** `Dec 31`. */
export function day(time: Time, zone: Zone): string {
  const spelled = zone.spell(time);
  return `${MONTHS[Number(spelled.slice(-14, -12)) - 1]} ${Number(spelled.slice(-11, -9))}`;
}

const year = (time: Time, zone: Zone) => Number(zone.spell(time).slice(0, -15));

export const date = (time: Time, zone: Zone): string => `${day(time, zone)}, ${year(time, zone)}`;

/** `09:30:15`. */
export const clock = (time: Time, zone: Zone): string => zone.spell(time).slice(-8);

/** `Dec 31, 09:30`. */
export const moment = (time: Time, zone: Zone): string => `${day(time, zone)}, ${clock(time, zone).slice(0, 5)}`;

/** The ways to write one time, by the names that templates and `<time data-as>` use. */
export const TIME_FORMATS = { day, date, clock, moment };

/** A time from a damaged file stays as it is written. */
export const timeAs = (format: string, time: string, zone: Zone): string =>
  Number.isNaN(Date.parse(time)) ? time : TIME_FORMATS[format as keyof typeof TIME_FORMATS](time, zone);

export function dates({ from, to }: Period, zone: Zone): string {
  if (!from || !to) return 'No events';
  const [first, last] = [date(from, zone), date(to, zone)];
  if (first === last) return `${last} (${zone.name})`;
  return `${year(from, zone) === year(to, zone) ? day(from, zone) : first} – ${last} (${zone.name})`;
}
