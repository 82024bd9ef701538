import { setTimeout as sleep } from 'node:timers/promises';

/** Waits for a value, for up to a minute. */
export async function until(read) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(25)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${read}`);
}
