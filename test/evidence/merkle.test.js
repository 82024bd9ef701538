import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { canonical } from '../../src/evidence/envelope.ts';
import { leafHash, MerkleTree, verifyConsistency, verifyInclusion } from '../../src/evidence/merkle.ts';

const SAMPLES = '../shared/samples/certify';
const withSamples = existsSync(SAMPLES) ? test : test.skip;
const cases = (name) => readFileSync(`${SAMPLES}/merkle/${name}.jsonl`, 'utf8').trim().split('\n').map(JSON.parse);

function treeOf(lines) {
  const tree = new MerkleTree();
  for (const line of lines) tree.append(leafHash(line));
  return tree;
}

/** RFC 9162's definition, word for word. */
function definedRoot(lines) {
  const sha = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest();
  if (lines.length < 2) return lines.length ? sha(Buffer.of(0), lines[0]) : sha();
  const left = 2 ** (Math.ceil(Math.log2(lines.length)) - 1);
  return sha(Buffer.of(1), definedRoot(lines.slice(0, left)), definedRoot(lines.slice(left)));
}

test("Certificate Transparency's eight leaves give its root", () => {
  const leaves = ['', '00', '10', '2021', '3031', '40414243', '5051525354555657', '606162636465666768696a6b6c6d6e6f'];
  const { root } = treeOf(leaves.map((hex) => Buffer.from(hex, 'hex'))).head();
  const expected = '5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328';
  assert.is(Buffer.from(root, 'base64').toString('hex'), expected);
});

test('every prefix has the defined root, and proofs hold only for their own place', () => {
  const line = fc.oneof(fc.uint8Array({ minLength: 8 }), fc.constant(new Uint8Array(5000).fill(7)));
  const property = fc.property(fc.array(line, { maxLength: 70, size: 'max' }), (contents) => {
    const lines = contents.map((content, i) => Buffer.concat([Buffer.of(i), content]));
    const tree = treeOf(lines);
    assert.is(tree.head(0).root, definedRoot([]).toString('base64'));
    for (const [i, line] of lines.entries()) {
      const earlier = tree.head(i + 1);
      assert.is(earlier.root, definedRoot(lines.slice(0, i + 1)).toString('base64'));
      assert.ok(verifyInclusion(leafHash(line), i, tree.head(), tree.inclusionPath(i)));
      assert.not(verifyInclusion(leafHash(line), i + 1, tree.head(), tree.inclusionPath(i)));
      assert.ok(verifyConsistency(earlier, tree.head(), tree.consistencyPath(i + 1)));
      assert.not(verifyConsistency({ ...earlier, root: tree.head(i).root }, tree.head(), tree.consistencyPath(i + 1)));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

withSamples('the inclusion vectors', () => {
  for (const { file, leafIdx, treeSize, root, leafHash, proof, wantErr } of cases('inclusion')) {
    assert.is(verifyInclusion(leafHash, leafIdx, { size: treeSize, root }, proof ?? []), !wantErr, file);
  }
});

withSamples('the consistency vectors', () => {
  for (const { file, size1, size2, root1, root2, proof, wantErr } of cases('consistency')) {
    const heads = [
      { size: size1, root: root1 },
      { size: size2, root: root2 },
    ];
    assert.is(verifyConsistency(...heads, proof ?? []), !wantErr, file);
  }
});

withSamples('the RFC 8785 vectors', () => {
  for (const name of readdirSync(`${SAMPLES}/jcs/input`)) {
    const input = JSON.parse(readFileSync(`${SAMPLES}/jcs/input/${name}`, 'utf8'));
    assert.ok(canonical(input).equals(readFileSync(`${SAMPLES}/jcs/output/${name}`)), name);
  }
});

test('a tree of several pages has the defined root at each size that is tried', () => {
  const lines = Array.from({ length: 8300 }, (_, i) => Buffer.from(`line ${i}`));
  const tree = new MerkleTree();
  for (const line of lines) tree.append(leafHash(line));
  for (const size of [127, 192, 4096, 4097, 8300]) {
    assert.is(tree.head(size).root, definedRoot(lines.slice(0, size)).toString('base64'));
  }
  assert.ok(verifyInclusion(leafHash(lines[5000]), 5000, tree.head(), tree.inclusionPath(5000)));
});

test.run();
