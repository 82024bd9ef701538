// Three machines whose trails overlap, exported into one folder by overlapping and repeated runs.
import { join } from 'node:path';
import { finished, scratch } from './kya.js';
import { imported, modelCall, row } from './rows.js';

const DAY = 86_400;

function ownRows(device, n) {
  return Array.from({ length: 12 * n }, (_, i) => {
    const shared = { at: (i % 4) * DAY + i, device, project: ['shop', 'billing', undefined][i % 3] };
    if (i % 2)
      return modelCall({ ...shared, inputTokens: 1000 * i, outputTokens: 10 * n, model: i % 7 ? 'gpt-4o' : 'mystery' });
    if (i % 6 === 0)
      return row({ ...shared, verdict: 'DENY', outcome: 'blocked', ruleId: 'git-force-push', summary: 'git push -f' });
    return imported({ ...shared, outcome: i % 4 ? 'error' : 'ok', ruleId: i % 10 ? undefined : 'secret-read-env' });
  });
}

/** One trace, imported on two machines: on one it is a page short and a call is still streaming. */
const [outer, inner, streamed] = [
  modelCall({ inputTokens: 14 }),
  modelCall({ inputTokens: 62 }),
  modelCall({ outputTokens: 1 }),
];
const rejected = row({ verdict: 'REQUIRE_APPROVE', outcome: 'blocked', flags: ['approval:rejected', 'net:egress'] });
const SHARED = [
  [outer, streamed],
  [outer, { ...inner, parentId: outer.id }, { ...streamed, outputTokens: 900 }],
  [rejected],
];

export async function exportFleet(...flags) {
  const folder = join(scratch().home, 'fleet');
  const all = scratch();
  // A device's name may look like a number.
  const machines = ['12345678', '1e234567', 'abcdef01'].map((device, i) => {
    const rows = [...ownRows(device, i + 1), ...SHARED[i].map((shared) => ({ ...shared, device }))];
    const kya = scratch();
    kya.seed(rows);
    all.seed(rows);
    return kya;
  });
  for (const window of [['--until', '2026-12-02'], ['--since', '2026-12-02'], []]) {
    const args = ['export', '--format', 'parquet', '--partition', '--out', folder, ...flags, ...window];
    for (const { status, stderr } of await Promise.all(machines.map((kya) => finished(kya.start(args))))) {
      if (status !== 0) throw new Error(stderr);
    }
  }
  return { folder, all };
}
