// Time zones. A "wall time" is what the zone's clocks show, as the number that the same reading would be in UTC, so
// that days and hours are plain division. This runs in pages too.
import { UserError } from '../errors.ts';
import { DAY_MS, dayOf, MINUTE_MS } from './time.ts';

/** One UTC day's offsets, before and after the instant at which the clocks change. On most days they are equal. */
type DayOffsets = [before: number, change: number, after: number];

const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/i;
const LOCAL_TIME = 'local time';

export class Zone {
  readonly #days = new Map<number, DayOffsets>();
  readonly #lookUp: (time: number) => number;

  /** `lookUp` gives the offset from UTC at an instant. It may be slow: it is asked about days, not about events. */
  constructor(
    readonly label: string,
    lookUp: (time: number) => number,
  ) {
    this.#lookUp = lookUp;
  }

  /** Such as `Europe/Berlin`. For the local zone this loads Intl, which costs a command 20 ms; `label` does not. */
  get name(): string {
    return this.label === LOCAL_TIME
      ? (new Intl.DateTimeFormat().resolvedOptions().timeZone ?? LOCAL_TIME)
      : this.label;
  }

  offsetAt(time: number): number {
    const day = Math.floor(time / DAY_MS);
    const offsets = this.#days.get(day) ?? this.#learn(day);
    return time < offsets[1] ? offsets[0] : offsets[2];
  }

  #learn(day: number): DayOffsets {
    let [early, late] = [day * DAY_MS, (day + 1) * DAY_MS];
    const [before, after] = [this.#lookUp(early), this.#lookUp(late)];
    while (before !== after && late - early > 1) {
      const middle = Math.floor((early + late) / 2);
      if (this.#lookUp(middle) === before) early = middle;
      else late = middle;
    }
    const offsets: DayOffsets = [before, late, after];
    this.#days.set(day, offsets);
    return offsets;
  }

  wall(time: number): number {
    return time + this.offsetAt(time);
  }

  /** When the clocks show `wall`: the first time, if they show it twice, and that much later, if they skip it. */
  instant(wall: number): number {
    const [before, after] = [wall - this.offsetAt(wall - DAY_MS), wall - this.offsetAt(wall + DAY_MS)];
    return this.wall(before) !== wall && this.wall(after) === wall ? after : before;
  }

  /** `2026-12-31T09:30:15`. */
  spell(time: number | string): string {
    return new Date(this.wall(new Date(time).getTime())).toISOString().slice(0, -5);
  }

  /** An ISO date or time, in this zone unless it names an offset. NaN if it is none. */
  parse(text: string): number {
    const [, day, time = '00:00', offset] = ISO.exec(text) ?? [];
    const parsed = Date.parse(`${day}T${time}${offset ?? 'Z'}`);
    // Date takes February 30 for a day in March.
    if (Number.isNaN(parsed) || dayOf(Date.parse(day!)) !== day) return Number.NaN;
    return offset ? parsed : this.instant(parsed);
  }
}

export const UTC = new Zone('UTC', () => 0);

/** The machine's zone, or in a page the browser's. */
export const LOCAL = new Zone(LOCAL_TIME, (time) => -new Date(time).getTimezoneOffset() * MINUTE_MS || 0);

function offsetFormat(timeZone: string): Intl.DateTimeFormat | undefined {
  // Intl would take an abbreviation, and BST for Bangladesh or EST for a zone with no summer time.
  if (/^[a-z]{3}$/i.test(timeZone)) return undefined;
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    return undefined;
  }
}

/** The zone that `--tz` names, or without one the reader's own. */
export function zoneOf(name: string | undefined): Zone {
  if (name === undefined) return LOCAL;
  if (/^(?:UTC|GMT)$/i.test(name)) return UTC;
  const format = offsetFormat(name);
  if (!format) {
    throw new UserError(`--tz "${name}" is not a time zone.`, 'Give an IANA name, such as Europe/Berlin, or UTC.');
  }
  return new Zone(name, (time) => {
    const [, sign, hours = 0, minutes = 0, seconds = 0] =
      /GMT([+-])(\d\d):(\d\d)(?::(\d\d))?/.exec(format.format(time)) ?? [];
    return (sign === '-' ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  });
}
