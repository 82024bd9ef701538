// What a month of Claude Code cost: `kya import` and `kya cost` beside ccusage. It fails if their totals differ.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { npmPeer } from '../test/support/peers.js';
import { writeClaudeHistory } from './support/claude-history.js';
import { bareImport, KYA, race, report, run, scaled, scratchFolder } from './support/measure.js';

const CCUSAGE = [
  join(npmPeer('ccusage', 'ccusage@20.0.24'), 'node_modules/.bin/ccusage'),
  ...'claude daily --offline --json --mode calculate --timezone UTC'.split(' '),
];

function compare(modelCalls, rounds) {
  const home = scratchFolder();
  const { calls, bytes, paths } = writeClaudeHistory(home, modelCalls);
  const kya = (...args) => run([...KYA, ...args, '--json'], { home });
  const totalsOf = ({ stdout }) => JSON.parse(stdout).totals;
  function first() {
    rmSync(join(home, '.kya'), { recursive: true, force: true });
    return kya('import', '--from', 'claude');
  }
  const repeated = () => ({ ms: kya('import', '--from', 'claude').ms + kya('cost').ms });
  const ccusage = () => run(CCUSAGE, { home });
  const times = race({ ccusage, floor: () => bareImport('claude', paths), first, repeated }, rounds);

  const [theirs, ours] = [totalsOf(ccusage()), totalsOf(kya('cost'))];
  assert.equal(totalsOf(kya('receipt')).llmCalls, calls);
  assert.equal(ours.inputTokens, theirs.inputTokens + theirs.cacheCreationTokens + theirs.cacheReadTokens);
  assert.equal(ours.outputTokens, theirs.outputTokens);
  assert.ok(Math.abs(ours.costUsd - theirs.totalCost) < 0.005, `kya $${ours.costUsd}, ccusage $${theirs.totalCost}`);
  rmSync(home, { recursive: true });

  const beside = { baseline: times.ccusage, against: 'ccusage 20.0.24' };
  const size = `${Math.round(bytes / 1e6)} MB, ${calls} model calls`;
  report(`\`import --from claude\`, ${size}, first time`, { value: times.first, ...beside, target: 4 });
  report('Library calls alone', { value: times.floor, ...beside });
  report('`import --from claude` repeated, then `cost`', { value: times.repeated, ...beside, target: 0.5 });
}

compare(scaled(100_000), 5);
compare(scaled(1_000_000), 3);
