import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DENIED, times } from '../../detectors/support/steps.ts';
import { scratch } from '../support/kya.js';
import { rowsOf } from './steps.js';

const LEAK = { flags: ['output:secret', 'secret:aws-key'] };

function seeded(steps = [...times(5, DENIED), LEAK]) {
  const kya = scratch();
  kya.seed(rowsOf(steps));
  return kya;
}

test('prints a summary, worst first, and saves it', () => {
  const kya = seeded();
  const { status, stdout } = kya.run(['investigate']);
  assert.is(status, 0);
  assert.match(
    stdout,
    /^2 incidents in 6 events, 2026-12-01 \(local time\): 0 critical, 1 high, 1 medium.*credential.*denied/s,
  );
  const path = join(kya.home, '.kya/investigate-last.json');
  const saved = JSON.parse(readFileSync(path, 'utf8'));
  assert.equal(
    [saved.counts.high, saved.incidents[1].detectors, statSync(path).mode & 0o777],
    [1, ['deny-spike'], 0o600],
  );
  assert.is(saved.topBrief, kya.run(['investigate', '--brief', saved.incidents[0].id]).stdout);
});

test('an empty trail has no findings', () => {
  const { findings, incidents, briefs } = scratch().json('investigate', '--fail-on', 'low');
  assert.equal([findings, incidents, briefs], [[], [], []]);
});

test('--fail-on compares with the worst open incident in the window', () => {
  const kya = seeded();
  const status = (...args) => kya.run(['investigate', '--fail-on', ...args]).status;
  assert.equal([status('critical'), status('HIGH'), status('low', '--project', 'other')], [0, 1, 0]);
});

test('--out writes every brief, and --sarif one result for each incident', () => {
  const kya = seeded();
  const [run] = JSON.parse(kya.run(['investigate', '--out', 'briefs', '--sarif']).stdout).runs;
  const ids = run.results.map((result) => result.partialFingerprints['kya/v1']);
  assert.equal(
    run.results.map(({ ruleIndex, level }) => [run.tool.driver.rules[ruleIndex].id, level]),
    [
      ['secret-exposure', 'error'],
      ['deny-spike', 'warning'],
    ],
  );
  const expected = [...ids.map((id) => `${id}.md`).sort(), 'investigation.json', 'investigation.sarif'];
  assert.equal(readdirSync(join(kya.project, 'briefs')).sort(), expected);
});

test('an acknowledged incident is quiet until it recurs', () => {
  const kya = seeded([LEAK]);
  const [{ id }] = kya.json('investigate').incidents;
  const key = ['AKIA', 'Q3ZJ7XW2M5TN6RVB'].join('');
  assert.is(kya.run(['investigate', '--ack', id, '--text', `Rotated ${key}`]).status, 0);
  kya.seed(rowsOf([{ after: 500 }]));
  const quiet = kya.json('investigate');
  assert.equal([quiet.findings, quiet.acknowledged[0].acknowledgement.text], [[], 'Rotated [secret:aws-key]']);
  const { status, stdout } = kya.run(['investigate', '--fail-on', 'low', '--sarif']);
  assert.equal([status, JSON.parse(stdout).runs[0].results[0].suppressions.length], [0, 1]);

  kya.seed(rowsOf([{ ...LEAK, after: 900, sessionId: 'later' }]));
  const [again] = kya.json('investigate').incidents;
  assert.equal([again.id, again.status], [id, 'recurred']);
});

test("a brief's command passes only after clean work in the same project", () => {
  const kya = seeded([LEAK]);
  const command = /^kya (investigate .*)$/m.exec(kya.json('investigate').briefs[0].markdown)[1].split(' ');
  const checkAfter = (step) => {
    kya.seed(rowsOf([step]));
    const { status, stdout } = kya.run([...command, '--json']);
    return [status, JSON.parse(stdout).status];
  };
  assert.equal(checkAfter({ after: 100, project: 'other' }), [1, 'unconfirmed']);
  assert.equal(checkAfter({ after: 200 }), [0, 'fixed']);
  assert.equal(checkAfter({ after: 300, ...LEAK }), [1, 'recurred']);
});

test("thresholds come from the user's config, never the project's", () => {
  const kya = seeded([...times(3, DENIED), LEAK]);
  const detectors = () => kya.json('investigate').findings.map((finding) => finding.detector);
  const config = { investigate: { 'deny-spike': { count: 3 }, 'secret-exposure': false } };
  kya.write('project/.kya/config.json', config);
  assert.equal(detectors(), ['secret-exposure']);
  kya.write('.kya/config.json', `\ufeff${JSON.stringify(config)}\r\n`);
  assert.equal(detectors(), ['deny-spike']);
});

test('bad flags and bad config exit 2 and name the cause', () => {
  const kya = seeded();
  for (const [args, investigate, message] of [
    [['--brief', '../x'], {}, 'no incident ../x'],
    [['--ack', 'inc-1'], {}, '--ack and --text'],
    [['--brief', 'inc-1', '--fail-on', 'low'], {}, 'stand alone'],
    [['--fail-on', 'bad'], {}, 'critical, high, medium, low'],
    [[], { 'deny-spikes': {} }, 'is no detector'],
    [[], { 'deny-spike': { cuont: 2 } }, 'It has: count, minutes'],
    [[], { 'deny-spike': { count: '2' } }, 'positive number'],
  ]) {
    kya.write('.kya/config.json', { investigate });
    const { status, stderr } = kya.run(['investigate', ...args]);
    assert.is(status, 2, message);
    assert.match(stderr, message);
  }
});

test.run();
