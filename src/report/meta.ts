// What a page tells its own script.

import type { Zone } from '../event/zone.ts';
import type { Period } from '../trail/window.ts';
import type { Manifest } from './blocks/format.ts';
import { dates } from './view/dates.ts';

export const TABS = {
  overview: 'Overview',
  activity: 'Activity',
  sessions: 'Sessions',
  investigations: 'Investigations',
  certify: 'Certify',
  map: 'Map',
  system: 'System',
} as const;

export type Tab = keyof typeof TABS;

export const titleOf = ({ period, live }: Meta, zone: Zone): string =>
  `kya · Agent activity · ${live ? 'Live' : dates(period, zone)}`;

export interface Live {
  /** How many bytes of the trail the page is sure to cover. */
  offset: number;
  /** The server can search by meaning. */
  semantic: boolean;
}

export interface Meta {
  period: Period;
  /** The name of the zone that the page came drawn in. If it was `chosen`, every reader sees that zone. */
  zone: { name: string; chosen: boolean };
  manifest: Manifest;
  /** The parts of the Overview that are not drawn from events. */
  digest: object;
  /** Why each guard rule that the events name exists, and a safer way. */
  rules: { id: string; reason: string; safer?: string }[];
  live?: Live;
}
