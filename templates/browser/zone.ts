// Which time zone the reader sees, and the times that came drawn in another.
import { LOCAL, type Zone, zoneOf } from '../../src/event/zone.ts';
import { type Meta, titleOf } from '../../src/report/meta.ts';
import { timeAs } from '../../src/report/view/dates.ts';

/** The browser's own, unless `--tz` chose one: for a file when it was made, and for the live report in its address. */
export function readersZone({ zone }: Meta): Zone {
  try {
    return zoneOf(zone.chosen ? zone.name : (new URLSearchParams(location.search).get('tz') ?? undefined));
  } catch {
    // This browser does not know the zone. The page names the one that it shows instead.
    return LOCAL;
  }
}

/** Rewrites the times of the parts that the script cannot draw again. */
export function retime(page: Document, { meta, zone }: { meta: Meta; zone: Zone }): void {
  page.title = titleOf(meta, zone);
  page.getElementById('zone')!.textContent = zone.name;
  for (const time of page.querySelectorAll<HTMLTimeElement>('time[data-as]')) {
    time.textContent = timeAs(time.dataset.as!, time.dateTime, zone);
  }
}
