// When an outlet may next be sent to. Backoff, circuit breaker and rate limit are one record on disk, so they hold
// across processes. Retry libraries keep their count and their wait in memory, which a killed flusher would lose.
import { existsSync } from 'node:fs';
import { readText } from '../config/read.ts';
import { writeDisposable } from '../config/write.ts';
import { asObject } from '../event/json.ts';
import { outboxPath } from './outbox.ts';
import type { Outlet } from './outlets.ts';
import type { Failure } from './post.ts';

const BACKOFF_MS = [250, 1000, 4000];
const BREAKER_MS = { first: 30_000, longest: 600_000 };

/** `burst` requests may follow each other `gapMs` apart. After that, there is one for each `refillMs`. */
export interface Limit {
  burst: number;
  gapMs: number;
  refillMs: number;
}

export interface Pace {
  /** In a row. */
  failures: number;
  lastFailure?: Omit<Failure, 'reply'>;
  /** The end of the backoff, or of the breaker's open time. */
  pausedUntil: number;
  sentAt: number;
  /** When the whole burst is available again. */
  refilledAt: number;
}

export const FRESH: Pace = { failures: 0, pausedUntil: 0, sentAt: 0, refilledAt: 0 };

const pacePath = (outlet: Outlet) => outboxPath(outlet, 'pace.json');

export const readPace = (outlet: Outlet): Pace =>
  existsSync(pacePath(outlet)) ? { ...FRESH, ...asObject(readText(pacePath(outlet))) } : FRESH;

export const savePace = (outlet: Outlet, pace: Pace): void => writeDisposable(pacePath(outlet), JSON.stringify(pace));

export const nextTry = (pace: Pace, { burst, gapMs, refillMs }: Limit): number =>
  Math.max(
    pace.pausedUntil,
    pace.lastFailure?.retryAt ?? 0,
    pace.sentAt + gapMs,
    pace.refilledAt - (burst - 1) * refillMs,
  );

/** How many requests the rate limit allows before it makes one wait. */
export const allowance = ({ refilledAt }: Pace, { burst, refillMs }: Limit, now: number): number =>
  refilledAt > now ? burst - Math.ceil((refilledAt - now) / refillMs) : burst;

/** A few quick retries, and then the breaker opens: one try at a time, ever further apart. A refusal opens it at once. */
function pauseMs(failures: number, transient: boolean): number {
  const retries = transient ? BACKOFF_MS : [];
  const open = Math.min(BREAKER_MS.first * 2 ** (failures - 1 - retries.length), BREAKER_MS.longest);
  return (retries[failures - 1] ?? open) * (1 + Math.random() / 5);
}

export function paceAfter(pace: Pace, failure: Failure | undefined, { refillMs }: Limit, now: number): Pace {
  if (!failure) return { ...FRESH, sentAt: now, refilledAt: Math.max(pace.refilledAt, now) + refillMs };
  const { reply: _, ...lastFailure } = failure;
  const failures = pace.failures + 1;
  return { ...pace, failures, lastFailure, pausedUntil: now + pauseMs(failures, failure.transient) };
}
