import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { imported } from '../support/rows.js';
import { byId, DAY, healthy, machine, recent, requirementsOf, statusOf } from './support.js';

const report = (kya, name) => readFileSync(join(kya.project, '.kya/certify', name), 'utf8');
const BUNDLE = '.kya/certify/evidence-bundle.json';

test('nothing passes on an empty machine, and gaps set the exit code', () => {
  const kya = machine();
  const { requirements } = kya.json('certify');
  assert.is(requirements.length, 31);
  for (const { id, basis, status } of requirements) {
    assert.ok(basis === 'record' ? status === 'insufficient_evidence' : status !== 'pass', id);
  }
  const exits = [[], ['--fail-on', 'never'], ['--fail-on', 'sometimes']].map((f) => kya.run(['certify', ...f]).status);
  assert.equal(exits, [1, 0, 2]);
});

test('a link in the place of a report is not written through', () => {
  const kya = machine();
  const target = kya.write('notes.txt', 'mine');
  mkdirSync(join(kya.project, '.kya/certify'), { recursive: true });
  symlinkSync(target, join(kya.project, '.kya/certify/report.md'));
  kya.run(['certify']);
  assert.is(readFileSync(target, 'utf8'), 'mine');
  assert.match(report(kya, 'report.md'), 'gap report');
});

test('a source with no content cannot clear a check of content', () => {
  const kya = machine(Array.from({ length: 20 }, () => imported({ source: 'otel', outcome: 'ok' })));
  const found = requirementsOf(kya);
  for (const id of [
    'DP-01',
    'DP-02',
    'DP-03',
    'SEC-03',
    'SEC-04',
    'SAFE-02',
    'SAFE-03',
    'REL-02',
    'REL-03',
    'ACC-04',
  ]) {
    assert.is(found[id].status, 'insufficient_evidence', id);
  }
  assert.is(found['REL-01'].status, 'pass');
});

test('traces with inputs and no outputs clear only the checks of arguments', () => {
  const kya = machine();
  const run = { run_type: 'tool', name: 'search', inputs: { q: 'a' }, start_time: recent(9), end_time: recent(0) };
  const add = (id, outputs) =>
    kya.run(['import', '--from', 'langsmith', kya.write('runs.json', [{ ...run, id, trace_id: id, outputs }])]);
  add('absent');
  add('hidden', {});
  const found = requirementsOf(kya);
  for (const id of ['DP-01', 'DP-02', 'SEC-04']) assert.is(found[id].status, 'insufficient_evidence', id);
  assert.is(found['DP-03'].status, 'pass');
  add('absent', { output: 'Sunny.' });
  assert.is(statusOf(kya, 'SEC-04'), 'pass');
});

test('a detector that is off, or a damaged file, is no pass', () => {
  const kya = machine(healthy());
  kya.write('.kya/config.json', { investigate: { 'secret-exposure': false } });
  kya.write('.kya/ioc-last.json', '{');
  const found = requirementsOf(kya);
  assert.equal(
    ['DP-01', 'SEC-05', 'DP-02'].map((id) => found[id].status),
    ['insufficient_evidence', 'insufficient_evidence', 'pass'],
  );
});

test("an attestation is labelled, lapses, and outweighs neither a machine's gap nor an empty record", () => {
  const kya = machine();
  for (const id of ['soc-01', 'SAFE-01', 'DP-01']) {
    assert.is(kya.run(['certify', '--attest', id, '--text', '<b>Yes</b> | [x](http://e.example)']).status, 0);
  }
  const found = requirementsOf(kya);
  assert.equal(
    ['SOC-01', 'SAFE-01', 'DP-01'].map((id) => found[id].status),
    ['attested', 'gap', 'insufficient_evidence'],
  );
  assert.match(report(kya, 'report.md'), 'Unverified statement: “\\<b\\>Yes');
  assert.not.match(report(kya, 'report.html'), '<b>Yes');
  kya.write('project/.kya/attestations.json', {
    'SOC-01': { text: 'Yes', attestedAt: recent(9 * DAY), expiresAt: recent(DAY) },
  });
  assert.is(statusOf(kya, 'SOC-01'), 'gap');
  for (const flags of [['SOC-01'], ['NO-1', '--text', 'x'], ['SOC-01', '--text', 'x', '--expires', '2020-01-01']]) {
    assert.is(kya.run(['certify', '--attest', ...flags]).status, 2);
  }
});

test('a baseline tolerates known gaps, and not a new cause or lost evidence', () => {
  const leak = (toolId, flag) => ({ ...healthy()[0], toolId, flags: ['args:secret', flag] });
  const kya = machine([...healthy(), leak('Bash', 'secret:aws-key')]);
  const baseline = kya.write('baseline.json', kya.json('certify'));
  assert.is(kya.run(['certify', '--baseline', baseline]).status, 0);
  kya.seed([leak('WebFetch', 'secret:github-token')]);
  const { status, stdout } = kya.run(['certify', '--baseline', baseline, '--json']);
  assert.equal([status, JSON.parse(stdout).regressions], [1, ['DP-01']]);
  rmSync(kya.trail);
  assert.ok(kya.json('certify', '--baseline', baseline).regressions.includes('REL-01'));
});

test("a team's catalog adds requirements and changes the digest", () => {
  const kya = machine(healthy());
  const own = (id, check) => ({ id, check, domain: 'Ours & <yours>', title: 'T', reason: 'R', fix: 'F' });
  const catalog = (...requirements) => kya.write('team.json', { id: 't', version: '1', title: 'Team', requirements });
  const never = (where) => ({ type: 'events', where });
  const path = catalog(
    own('T-1', never({ summary: 'step*' })),
    own('T-2', never({ toolId: 'Pay' })),
    own('T-3', never({ server: '*' })),
  );
  const plain = kya.json('certify');
  const result = kya.json('certify', '--catalog', path);
  assert.equal(
    result.requirements.slice(31).map(({ status }) => status),
    ['gap', 'pass', 'insufficient_evidence'],
  );
  assert.is.not(result.catalog.digest, plain.catalog.digest);
  assert.match(
    report(kya, 'report.junit.xml'),
    'name="Ours &#38; &#60;yours&#62;" tests="3" failures="1" errors="0" skipped="1"',
  );
  assert.is(JSON.parse(report(kya, 'report.sarif')).runs[0].results.length, result.totals.gap);
  for (const [requirement, message] of [
    [own('SOC-01', { type: 'hold-mode' }), 'Two requirements have the id SOC-01'],
    [own('T-1', { type: 'magic' }), '/requirements/0/check/type'],
    [own('T-1', { type: 'incidents', detectors: ['typo'], needs: [] }), 'no detector "typo"'],
  ]) {
    assert.match(kya.run(['certify', '--catalog', catalog(requirement)]).stderr, message);
  }
});

test('a bundle covers the results, every report and the trail, and outlives a prune and a later run', () => {
  const kya = machine([...healthy(5 * DAY), ...healthy()]);
  const result = kya.json('certify', '--sign');
  assert.is(byId(result)['ACC-03'].status, 'pass');
  kya.run(['prune', '--before', recent(DAY)]);
  const { ok, files, results, trail } = kya.json('verify', BUNDLE, '--trail');
  assert.equal([ok, files.length, trail.size, trail.erasures[0].rows], [true, 5, 40, 20]);
  assert.equal(results, result);
  kya.write('project/.kya/certify/report.md', '# All clear');
  assert.is(kya.run(['verify', BUNDLE]).status, 1);

  kya.run(['certify']);
  assert.not(existsSync(join(kya.project, BUNDLE)));
  const [kept] = readdirSync(join(kya.project, '.kya/certify/signed'));
  assert.ok(kya.json('verify', `.kya/certify/signed/${kept}/evidence-bundle.json`, '--trail').ok);
});

test.run();
