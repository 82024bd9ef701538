// A card on the System tab.
import type { Table } from '../../trail/table.ts';

export interface Item {
  name: string;
  detail?: string;
  /** A time that follows the detail, after a word such as `latest`. */
  when?: { lead: string; at: string };
  href?: string;
  /** `word` is one of the status classes in theme.css. */
  badge?: { word: string; label: string };
}

export interface Reading {
  /** When this was last checked. */
  checkedAt?: string;
  items: Item[];
}

export interface Card {
  title: string;
  /** What to say, and what to run, when `read` finds nothing. */
  none: string;
  run: string;
  read(table: Table, project: string): Reading | undefined;
}

export const good = (label: string) => ({ word: 'pass', label });
export const doubtful = (label: string) => ({ word: 'warning', label });
export const idle = (label: string) => ({ word: 'idle', label });
export const bad = (label: string) => ({ word: 'gap', label });

/** The parts that are present, as one line. */
export const joined = (...parts: unknown[]): string => parts.filter(Boolean).join(' · ');
