// Numbers and dates for people. Shared by the terminal, the briefs and the pages.
import type { Zone } from '../event/zone.ts';

/** `1,234,567`. It avoids Intl, whose first use costs a command 15 ms. */
export const count = (value: number): string => String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');

export const plural = (value: number, one: string, many = `${one}s`): string =>
  `${count(value)} ${value === 1 ? one : many}`;

/** `950`, `12.3k`, `4.5M`. */
export function compact(value: number): string {
  if (value < 1000) return count(value);
  const power = Math.min(Math.floor(Math.log10(value * 1.0005) / 3), 4);
  return `${Number((value / 1000 ** power).toPrecision(3))}${' kMBT'[power]}`;
}

/** Unknown is not zero, and a small cost is not rounded to nothing. */
export function usd(value: number | null | undefined): string {
  if (value == null || Number.isNaN(value)) return 'n/a';
  if (value > 0 && value < 0.01) return value < 0.0001 ? '<$0.0001' : `$${value.toFixed(4)}`;
  const [whole, cents] = value.toFixed(2).split('.');
  return `$${count(Number(whole))}.${cents}`;
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  return ms < 3_600_000 ? `${(ms / 60_000).toFixed(1)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}

/** A script on one line of a list, with its line breaks marked. */
export const inlineScript = (text: string): string =>
  text
    .trim()
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join(' ↵ ');

/** `2026-12-31`. */
export const dayIn = (time: number | string, zone: Zone): string => zone.spell(time).slice(0, -9);

/** `2026-12-31T09:30:15+01:00`, which any flag that takes a time reads back in any zone. */
export function timeIn(time: number | string, zone: Zone): string {
  const instant = new Date(time).getTime();
  // A damaged file's time stays as it is written.
  if (Number.isNaN(instant)) return String(time);
  const offset = zone.offsetAt(instant);
  const hours = new Date(Math.abs(offset)).toISOString().slice(11, 16);
  return zone.spell(time) + (offset ? `${offset < 0 ? '-' : '+'}${hours}` : 'Z');
}

/** The dates that an output covers. */
export function period({ from, to }: { from: string | null; to: string | null }, zone: Zone): string {
  if (!from || !to) return 'no events';
  const [first, last] = [dayIn(from, zone), dayIn(to, zone)];
  return `${first === last ? first : `${first} to ${last}`} (${zone.label})`;
}
