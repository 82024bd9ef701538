import { once } from 'node:events';
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  watch,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { hold } from '../../src/approvals/hold.ts';
import { listTickets } from '../../src/approvals/tickets.ts';
import { Recorder } from '../../src/record/recorder.ts';
import { filesUnder, finished, jsonl, scratch } from '../support/kya.js';
import { imported, row } from '../support/rows.js';

const gone = (fields) => row({ sessionId: 'gone', summary: 'forget-me é', ...fields });
const mixed = (length) => Array.from({ length }, (_, i) => (i % 2 ? gone() : row()));
const remembers = (kya) => filesUnder(kya.home).some((path) => readFileSync(path).includes('forget-me'));
const verified = (kya) => kya.json('verify', 'seal.json', '--trail');
const erasedIn = ({ trail }) => trail.erasures.reduce((rows, erasure) => rows + erasure.rows, 0);

/** What killed writers leave. */
const DRAFTS = ['investigate-last.json.tmp-1', 'receipts/.a.html.1.tmp', 'approvals/ab.ticket.json.1'];

function sealed(rows) {
  const kya = scratch();
  kya.seed(rows);
  kya.run(['seal', '--out', 'seal.json']);
  return kya;
}

test('every row of a session goes, in place, and an older checkpoint shows it', () => {
  const kept = row();
  const gate = gone({ at: 1, argsHash: 'abc', source: 'gate', sessionId: undefined, unkeyed: true });
  const kya = sealed([gone({ at: 0, argsHash: 'abc' }), kept, gate]);
  for (const name of ['cache/table/a.seg', 'investigate-last.json', 'receipts/a.html', ...DRAFTS]) {
    kya.write(`.kya/${name}`, 'forget-me');
  }
  const before = statSync(kya.trail);
  assert.is(kya.json('prune', '--session', 'gone', '--dry-run').rows, 2);
  assert.ok(readFileSync(kya.trail).includes('forget-me'));

  const { events, rows, lists } = kya.json('prune', '--session', 'gone', '--reason', 'Request 41');
  const after = statSync(kya.trail);
  assert.equal([events, rows, after.size, after.ino, remembers(kya)], [1, 2, before.size, before.ino, false]);
  assert.equal(kya.rows()[1], kept);
  const result = verified(kya);
  assert.equal([result.ok, erasedIn(result), result.trail.erasures[0].reason], [true, 2, 'Request 41']);
  rmSync(lists[0]);
  assert.is(verified(kya).problems[0].code, 'unlisted-erasure');
});

test('neighbouring rows of any width go together, and the empty lines between them stay', () => {
  const kya = scratch();
  const rows = [row(), ...Array.from({ length: 900 }, (_, i) => gone({ id: `é${i}` })), row()];
  kya.write(kya.trail, rows.map((one, i) => `${'\n'.repeat(i % 3)}${JSON.stringify(one)}\n`).join(''));
  kya.run(['seal', '--out', 'seal.json']);
  const widths = () => readFileSync(kya.trail, 'latin1').replace(/[^\n]/g, 'x');
  const before = widths();
  kya.run(['prune', '--session', 'gone']);
  const result = verified(kya);
  assert.equal([result.ok, erasedIn(result), remembers(kya), widths() === before], [true, 900, false, true]);
});

test('--before keeps the day itself, and takes the later rows of an earlier event', () => {
  const kya = scratch();
  kya.seed([
    gone({ id: 'a', ts: '2026-11-30T23:59:59.000Z' }),
    imported({ id: 'a', ts: '2026-12-01T00:00:05.000Z' }),
    row({ id: 'b', ts: '2026-12-01T00:00:00.000Z' }),
  ]);
  for (const args of [[], ['--session', ''], ['--before', '12/01/2026']]) {
    assert.is(kya.run(['prune', ...args]).status, 2);
  }
  kya.run(['prune', '--before', '2026-12-01', '--tz', 'UTC']);
  assert.equal(
    kya.rows().map((one) => one.id),
    [undefined, undefined, 'b'],
  );
});

test('a re-import brings no erased row back, and a held call loses its ticket', () => {
  const kya = scratch();
  const file = kya.write('other.jsonl', jsonl(mixed(4)));
  kya.run(['import', file]);
  process.env.KYA_HOME = kya.home;
  const call = { tool: 'pay', args: { note: 'forget-me' } };
  hold(new Recorder({ source: 'sdk', hold: true }).before({ call, irreversible: true }), call, kya.project);
  assert.is(listTickets().length, 1);
  kya.write(`.kya/outbox/a/time-${kya.rows()[1].id}-.entry`, 'forget-me');
  kya.run(['search', 'forget']);
  kya.run(['prune', '--before', '2100-01-01']);
  assert.is(kya.json('import', file).added, 0);
  rmSync(file);
  assert.not(remembers(kya));
});

test("a torn line goes with its event or its session, and takes no other event's rows", () => {
  const [whole, kept] = [gone(), row()];
  const kya = sealed([whole, kept]);
  const tear = (one) => `\n${JSON.stringify(one).slice(0, -3)}`;
  const other = tear(row({ sessionId: 'gone-not' }));
  appendFileSync(kya.trail, `${tear(whole)}${tear(kept)}${other}\n{"v":1,"id":"to\n`);
  kya.run(['seal', '--out', 'seal.json']);
  appendFileSync(kya.trail, tear(gone()));

  const { stdout, stderr } = kya.run(['prune', '--session', 'gone', '--json']);
  assert.equal([JSON.parse(stdout).torn, remembers(kya), verified(kya).ok], [2, false, true]);
  assert.match(stderr, 'Left 3 unreadable lines');
  assert.ok(readFileSync(kya.trail).includes(other));
  assert.is(kya.json('receipt').totals.events, 1);
  assert.equal([kya.json('prune', '--before', '2100-01-01').torn, verified(kya).ok], [2, true]);
});

test('a signed receipt is kept and named, and each deleted page is named', () => {
  const kya = sealed(mixed(4));
  const { path, bundle } = kya.json('receipt', '--sign');
  const share = kya.json('receipt', '--share').path;
  assert.equal(kya.json('prune', '--session', 'gone', '--dry-run').receipts, { deleted: [share], kept: [path] });
  const { stdout, stderr } = kya.run(['prune', '--session', 'gone']);
  assert.match(stdout, share);
  assert.match(stderr, `Kept the signed ${path}`);
  assert.equal([existsSync(share), kya.json('verify', bundle, '--trail').ok], [false, true]);
});

test('a prune that stopped half-way through a row is finished by the next command', () => {
  const kya = sealed(mixed(6));
  const original = readFileSync(kya.trail);
  const [list] = kya.json('prune', '--session', 'gone').lists;
  const pruned = readFileSync(kya.trail);
  for (const into of [0, 3, 100]) {
    const stop = pruned.indexOf('{"erased"') + into;
    writeFileSync(kya.trail, Buffer.concat([pruned.subarray(0, stop), original.subarray(stop)]));
    renameSync(list, list.replace('.json', '.pending.json'));
    assert.ok(verified(kya).ok);
    assert.ok(readFileSync(kya.trail).equals(pruned));
  }

  const replacement = jsonl(mixed(6));
  writeFileSync(kya.trail, replacement);
  renameSync(list, list.replace('.json', '.pending.json'));
  assert.not(verified(kya).ok);
  assert.is(readFileSync(kya.trail, 'utf8'), replacement);
});

test('kill -9 while rows are being overwritten loses nothing', async () => {
  const kya = sealed(mixed(8000));
  const watcher = watch(kya.trail);
  const child = kya.start(['prune', '--session', 'gone']);
  const ended = finished(child);
  await once(watcher, 'change');
  child.kill('SIGKILL');
  watcher.close();
  await ended;
  const result = verified(kya);
  assert.equal([result.ok, erasedIn(result), remembers(kya)], [true, 4000, false]);
});

test('two prunes at once, with a writer appending, keep every other row', async () => {
  const kya = sealed(mixed(4000));
  const added = [];
  const writer = setInterval(() => kya.seed([added[added.push(row()) - 1]]), 2);
  const runs = await Promise.all([0, 1].map(() => finished(kya.start(['prune', '--session', 'gone']))));
  clearInterval(writer);
  assert.equal([runs[0].status, runs[1].status], [0, 0]);
  const result = verified(kya);
  assert.equal([result.ok, erasedIn(result), remembers(kya)], [true, 2000, false]);
  assert.equal(kya.rows().slice(4000), added);
  assert.not.match(readdirSync(join(kya.home, '.kya/erasures')).join(), 'pending');
});

test.run();
