import { chmodSync } from 'node:fs';
import { scratch } from '../support/kya.js';
import { modelCall, row } from '../support/rows.js';

export const DAY = 86_400_000;

export const recent = (ago) => new Date(Date.now() - ago).toISOString();

/** A session with nothing wrong, from sources that could have shown anything. */
export function healthy(ago = 0) {
  const steps = Array.from({ length: 10 }, (_, i) => ({ i, ts: recent(ago + (60 - i) * 60_000), project: 'shop' }));
  const seen = { outcome: 'ok', latencyMs: 40, mode: 'hold', targetClass: 'project', chainVerified: true };
  return steps.flatMap(({ i, ...shared }) => [
    row({ ...shared, ...seen, summary: `step ${i}`, argsHash: `a${i}`, outputScanned: true }),
    modelCall({ ...shared, inputTokens: 1000, outputTokens: 100 }),
  ]);
}

/** A scratch home whose PATH holds no agent. */
export function machine(rows) {
  const kya = scratch({ PATH: '' });
  if (rows) {
    kya.seed(rows);
    chmodSync(kya.trail, 0o600);
  }
  return kya;
}

export const byId = ({ requirements }) => Object.fromEntries(requirements.map((one) => [one.id, one]));

export const requirementsOf = (kya, ...flags) => byId(kya.json('certify', ...flags));

export const statusOf = (kya, id) => requirementsOf(kya)[id].status;
