import { generateKeyPairSync, hash } from 'node:crypto';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { TrailTree, tombstoneLine } from '../../src/evidence/lines.ts';
import { verifySigned } from '../../src/evidence/verify.ts';
import { signAs } from '../../src/seal/sign.ts';
import { row } from '../support/rows.js';

const key = generateKeyPairSync('ed25519');
const stranger = generateKeyPairSync('ed25519');
const rows = Array.from({ length: 11 }, (_, i) => row({ summary: `step ${i}` }));
const lines = rows.map((one) => Buffer.from(JSON.stringify(one)));
const files = { 'report.json': Buffer.from('{"gaps":3}'), 'report.md': Buffer.from('# Three gaps') };

function treeOf(trail) {
  const tree = new TrailTree();
  for (const line of trail) tree.addLine(line);
  return tree;
}

const trail = treeOf(lines).head();
const subject = Object.entries(files).map(([name, bytes]) => ({ name, digest: { sha256: hash('sha256', bytes) } }));
const bundle = signAs('bundle', key, { trail, results: { gaps: 3 } }, subject);

function codes({ file = bundle, covered = files, today = lines, lists = [], pinned = [key.publicKey] } = {}) {
  const inputs = { pinned, readCovered: (name) => covered[name], trail: { tree: treeOf(today), erasureLists: lists } };
  const { ok, problems } = verifySigned(file, inputs);
  assert.is(ok, problems.length === 0);
  return problems.map(({ code }) => code).join();
}

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 6, numRuns: 150 });

/** Flips, drops or inserts one byte. */
const edit = fc.tuple(fc.nat(), fc.integer({ min: 1, max: 255 }), fc.nat(2)).map(([place, byte, how]) => (bytes) => {
  const at = place % bytes.length;
  const middle = [[bytes[at] ^ byte], [], [byte, bytes[at]]][how];
  return Buffer.concat([bytes.subarray(0, at), Buffer.from(middle), bytes.subarray(at + 1)]);
});
const rowIndex = fc.nat(lines.length - 1);

test('any change to the payload or the signature fails, pinned or not', () => {
  const changed = (text, change) => change(Buffer.from(text, 'base64')).toString('base64');
  holds(edit, fc.constantFrom([], [key.publicKey]), (change, pinned) => {
    assert.is(codes({ pinned, file: { ...bundle, payload: changed(bundle.payload, change) } }), 'bad-signature');
    const signatures = [{ sig: changed(bundle.signatures[0].sig, change) }];
    assert.is(codes({ pinned, file: { ...bundle, signatures } }), 'bad-signature');
  });
  assert.is(codes({ file: { ...bundle, payload: `${bundle.payload}!` } }), 'malformed');
  assert.is(codes({ file: { ...bundle, payloadType: 'text/plain' } }), 'malformed');
});

test('any change to a covered file fails', () => {
  holds(edit, fc.constantFrom(...Object.keys(files)), (change, name) => {
    assert.is(codes({ covered: { ...files, [name]: change(files[name]) } }), 'file-changed');
  });
});

test('a bundle with results may come alone, but not with some of its files', () => {
  assert.is(codes({ covered: {} }), '');
  assert.is(codes({ covered: { 'report.md': files['report.md'] } }), 'file-missing');
  assert.is(codes({ covered: {}, file: signAs('bundle', key, { trail }, subject.slice(1)) }), 'file-missing');
});

test('a covered name cannot leave the folder', () => {
  const file = signAs('bundle', key, { trail }, [{ ...subject[0], name: '../report.json' }]);
  assert.is(codes({ file, covered: { '../report.json': files['report.json'] } }), 'file-missing');
});

test('any edited, removed, inserted or moved row fails, and so does a cut tail', () => {
  holds(edit, rowIndex, rowIndex, (change, i, j) => {
    const extra = Buffer.from(JSON.stringify(row()));
    assert.is(codes({ today: lines.with(i, change(lines[i])) }), 'trail-changed');
    assert.is(codes({ today: [...lines.toSpliced(i, 1), extra] }), 'trail-changed');
    assert.is(codes({ today: lines.toSpliced(i, 0, extra) }), 'trail-changed');
    assert.is(codes({ today: lines.with(i, lines[j]).with(j, lines[i]) }), i === j ? '' : 'trail-changed');
    assert.is(codes({ today: lines.slice(0, i) }), 'trail-cut');
  });
});

test('any append passes', () => {
  holds(fc.array(fc.uint8Array({ minLength: 1 })), (added) => {
    assert.is(codes({ today: [...lines, ...added.map((bytes) => Buffer.from(bytes))] }), '');
  });
});

test('a tombstone needs a list by a trusted key that names its place, id and leaf', () => {
  const erased = [4, rows[4].id, treeOf(lines).leaf(4)];
  const list = (signer, one = erased) => [signAs('erasure', signer, { trail, erasure: { rows: [one] } })];
  const today = lines.with(4, Buffer.from(tombstoneLine(erased, lines[4].length)));
  assert.is(codes({ today, lists: list(key) }), '');
  assert.is(codes({ today, lists: list(stranger), pinned: [key.publicKey, stranger.publicKey] }), '');
  for (const lists of [[], list(stranger), list(key, erased.with(0, 5)), list(key, erased.with(1, 'other'))]) {
    assert.is(codes({ today, lists }), 'unlisted-erasure');
    assert.is(codes({ today, lists, pinned: [] }), 'unlisted-erasure');
  }
  assert.is(codes({ today: [...lines, today[4]], lists: list(key) }), 'erasure-undone,unlisted-erasure');
  const smuggled = Buffer.from(JSON.stringify({ erased: erased[1], leaf: erased[2], ...row() }));
  assert.is(codes({ today: lines.with(4, smuggled), lists: list(key) }), 'trail-changed,unlisted-erasure');
});

test("another signer's bundle passes only while no key is pinned", () => {
  const file = signAs('bundle', stranger, { trail }, subject);
  assert.is(codes({ file, pinned: [] }), '');
  assert.is(codes({ file }), 'wrong-key');
});

test('URL-safe base64 is accepted, and any other JSON is refused without a crash', () => {
  const sig = Buffer.from(bundle.signatures[0].sig, 'base64').toString('base64url');
  assert.is(codes({ file: { ...bundle, signatures: [{ sig }] } }), '');
  holds(fc.constantFrom('payload', 'signatures', 'publicKey', 'payloadType'), fc.jsonValue(), (name, value) => {
    assert.ok(codes({ file: { ...bundle, [name]: value }, pinned: [] }));
  });
  assert.is(codes({ file: signAs('bundle', key, { trail: 'none' }, subject) }), 'malformed');
});

test.run();
