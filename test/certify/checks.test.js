// Each machine check: a set-up that has the gap, the report's own advice, and the gap closed.
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { certify } from '../../src/certify/certify.ts';
import { openTable } from '../../src/trail/open.ts';
import { finished } from '../support/kya.js';
import { byId, DAY, healthy, machine, recent, requirementsOf } from './support.js';

/** In this process, which takes a fraction of the time. Only the command hashes the trail, so ACC-03 goes through it. */
async function resultOf(kya, id) {
  if (id === 'ACC-03') return requirementsOf(kya)[id];
  for (const name of Object.keys(process.env)) if (name !== 'TMPDIR') delete process.env[name];
  Object.assign(process.env, kya.env);
  return byId(certify(await openTable(), kya.project))[id];
}

const statusOf = async (kya, id) => (await resultOf(kya, id)).status;

/** The requirement is a gap whose advice holds `advice`, and `follow` closes it. */
async function closes(kya, id, advice, follow, after = 'pass') {
  const { status, fix, evidence } = await resultOf(kya, id);
  assert.is(status, 'gap', `${id}: ${evidence.summary}`);
  assert.match(fix, advice);
  follow(evidence);
  assert.is(await statusOf(kya, id), after);
}

test('private files', async () => {
  const kya = machine(healthy());
  chmodSync(kya.trail, 0o644);
  await closes(kya, 'DP-04', 'chmod', ({ files }) => {
    assert.equal(files, ['~/.kya/trail.jsonl']);
    chmodSync(kya.trail, 0o600);
  });
});

test('wiring, and the inventory that follows from it', async () => {
  const kya = machine();
  kya.write('.claude/settings.json', {});
  kya.write('.ollama/history', '');
  await closes(kya, 'SEC-01', 'kya connect HOST --hooks', ({ causes }) => kya.run(['connect', causes[0], '--hooks']));
  kya.run(['discover']);
  await closes(kya, 'SEC-06', '--sanction', ({ causes }) => {
    assert.equal(causes, ['model-runtime:ollama']);
    kya.run(['discover', '--sanction', causes[0]]);
  });
});

test('the guard', async () => {
  const kya = machine(healthy());
  kya.write('.kya/config.json', { guardAllow: ['*'] });
  assert.is(await statusOf(kya, 'SEC-02'), 'gap');
  kya.write('.kya/config.json', { secretsGuard: false });
  await closes(kya, 'SEC-02', '`false` switch', () => kya.write('.kya/config.json', {}));
});

test('the gate mode is the one that the gate resolves', async () => {
  const kya = machine();
  await closes(kya, 'SAFE-01', '"gateMode": "hold"', () => kya.write('project/.kya/config.json', { gateMode: 'hold' }));
  kya.env.KYA_OFFLINE = '1';
  assert.is(await statusOf(kya, 'SAFE-01'), 'pass');
  assert.match(kya.run(['doctor']).stdout, 'still held');
  kya.write('project/.kya/config.json', {});
  assert.is(await statusOf(kya, 'SAFE-01'), 'gap');
});

test('indicators', async () => {
  const kya = machine();
  const planted = kya.write('.config/.smtk', '');
  kya.run(['doctor', '--iocs']);
  await closes(kya, 'SEC-05', 'kya doctor --iocs', () => {
    rmSync(planted);
    kya.run(['doctor', '--iocs']);
  });
});

test('the readiness review, and sandboxes, of which a mock is none', async () => {
  const kya = machine();
  const real = { id: 'a', backend: 'openshell', createdAt: recent(0), state: 'running' };
  kya.write('project/.claude/settings.json', { permissions: { defaultMode: 'bypassPermissions' } });
  assert.is(kya.run(['sandbox', 'spawn'], { env: { KYA_SANDBOX: 'mock' } }).status, 0);
  kya.run(['orr', 'run']);
  await closes(kya, 'SEC-07', 'real sandbox', () => kya.write('.kya/sandboxes/a.json', real));
  await closes(kya, 'SAFE-04', 'kya orr run', ({ files }) => {
    kya.write(join('project', files[0]), {});
    kya.run(['orr', 'run']);
  });
});

test('alerts', async () => {
  const kya = machine();
  let status = 404;
  const server = createServer((_, response) => response.writeHead(status).end()).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  kya.write('.kya/config.json', { notify: { webhooks: [{ url: `http://127.0.0.1:${server.address().port}/` }] } });
  await finished(kya.start(['notify', 'test']));
  assert.is(await statusOf(kya, 'REL-04'), 'gap');
  status = 200;
  await finished(kya.start(['notify', 'test']));
  assert.is(await statusOf(kya, 'REL-04'), 'pass');
});

test('recording', async () => {
  const kya = machine(healthy(40 * DAY));
  await closes(kya, 'ACC-01', 'kya start', () => kya.seed(healthy()));
});

test('retention', async () => {
  const kya = machine([...healthy(20 * DAY), ...healthy()]);
  assert.is(await statusOf(kya, 'ACC-02'), 'insufficient_evidence');
  kya.run(['prune', '--before', recent(10 * DAY)]);
  await closes(kya, 'ACC-02', 'older history', () => kya.seed(healthy(200 * DAY)));
});

test('sealing, and a trail that was edited afterwards', async () => {
  const kya = machine(healthy());
  await closes(kya, 'ACC-03', 'kya seal', () => kya.run(['seal']));
  const backup = readFileSync(kya.trail, 'utf8');
  writeFileSync(kya.trail, backup.replace('step 3', 'step 4'));
  kya.run(['certify', '--sign']);
  await closes(kya, 'ACC-03', 'from a backup', () => writeFileSync(kya.trail, backup));
});

test('an erasure counts only under the key that sealed, until a forced seal signs for it', async () => {
  const kya = machine([...healthy(5 * DAY), ...healthy()]);
  const other = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });
  kya.run(['seal']);
  kya.run(['prune', '--before', recent(DAY)], { env: { KYA_SIGNING_KEY: other } });
  await closes(kya, 'ACC-03', 'kya seal --force', ({ causes }) => {
    assert.equal(causes, ['unlisted-erasure']);
    kya.run(['seal', '--force', '--out', 'seal.json']);
  });
  const [{ rows, reason }] = kya.json('verify', 'seal.json', '--trail').trail.erasures;
  assert.equal([rows, reason.includes('--force')], [20, true]);
});

test('showback', async () => {
  const kya = machine(healthy().map((row) => (row.model ? { ...row, model: 'in-house' } : row)));
  await closes(kya, 'ACC-05', '`prices`', ({ causes }) =>
    kya.write('.kya/config.json', { prices: { [causes[0]]: { input: 1, output: 2 } } }),
  );
});

test('the monthly receipt', async () => {
  const kya = machine(healthy());
  utimesSync(kya.write('.kya/receipts/receipt.html', ''), 1, 1);
  await closes(kya, 'ACC-06', 'kya receipt', () => kya.run(['receipt']));
});

test('an incident is a gap until it is acknowledged', async () => {
  const [first, ...rest] = healthy();
  const kya = machine([{ ...first, flags: ['args:secret', 'secret:aws-key'] }, ...rest]);
  const acknowledge = ({ causes, eventIds }) => {
    assert.equal(eventIds, [first.id]);
    kya.run(['investigate', '--ack', causes[0], '--text', 'Rotated.']);
  };
  await closes(kya, 'DP-01', '--ack', acknowledge, 'attested');
});

test.run();
