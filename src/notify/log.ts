// The record of attempts to send an alert. It names a destination by its host alone.

import { appendFileSync } from 'node:fs';
import { ensureFolder, kyaPath } from '../config/home.ts';
import { linesIn } from '../config/read.ts';
import { writeDisposable } from '../config/write.ts';
import { asObject } from '../event/json.ts';

const KEPT = 500;

export interface Delivery {
  ts: string;
  host: string;
  ok: boolean;
  template?: string;
  /** How many alerts the message stood for. */
  alerts?: number;
  status?: number;
  error?: string;
  /** It came from `kya notify test`. */
  test?: true;
}

export const deliveriesPath = (): string => kyaPath('notify-log.jsonl');

/** Oldest first. */
export function readDeliveries(): Delivery[] {
  const lines = linesIn(deliveriesPath());
  return lines
    .map((line): Partial<Delivery> => asObject(line))
    .filter((row): row is Delivery => typeof row.host === 'string' && Date.parse(String(row.ts)) >= 0);
}

const lineOf = (delivery: Delivery) => `${JSON.stringify(delivery)}\n`;

export function logDelivery(delivery: Delivery): void {
  ensureFolder(kyaPath());
  appendFileSync(deliveriesPath(), lineOf(delivery), { mode: 0o600 });
  const all = readDeliveries();
  if (all.length > KEPT) writeDisposable(deliveriesPath(), all.slice(-KEPT).map(lineOf).join(''));
}
