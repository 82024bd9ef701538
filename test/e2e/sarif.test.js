// Every command's SARIF, against the schema that ships with Microsoft's SARIF SDK.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DETECTORS } from '../../detectors/registry.ts';
import { machine } from '../certify/support.js';
import { rowsOf } from '../investigate/steps.js';
import { npmPeer } from '../support/peers.js';

const peer = npmPeer('sarif', '@microsoft/sarif-multitool-linux@5.7.0', 'ajv@8.21.0', 'ajv-formats@3.0.1');
const load = createRequire(join(peer, 'package.json'));
const ajv = load('ajv-formats')(new (load('ajv/dist/2020'))({ strict: false }));
const validate = ajv.compile(load('@microsoft/sarif-multitool-linux/sarif-2.1.0.json'));

function validResults(text) {
  const log = JSON.parse(text);
  assert.ok(validate(log), ajv.errorsText(validate.errors));
  return log.runs[0].results;
}

const kya = machine(DETECTORS.flatMap(({ finds }) => rowsOf(Object.values(finds)[0])));

test("investigate's, with an incident of each detector, an acknowledged one, and none", () => {
  kya.run(['investigate', '--ack', kya.json('investigate').incidents[0].id, '--text', 'Seen [1] {0}']);
  const results = validResults(kya.run(['investigate', '--sarif']).stdout);
  assert.ok(results.length > 1 && results.some(({ suppressions }) => suppressions));
  assert.equal(validResults(machine().run(['investigate', '--sarif']).stdout), []);
});

test("certify's, with a gap in a file whose name is no URI", () => {
  kya.write('project/.cursor/rules/ü #1 [a].md', '\u{e0041}'.repeat(9));
  kya.run(['orr', 'run', '--skip-optional-producers']);
  kya.run(['certify']);
  const text = readFileSync(join(kya.project, '.kya/certify/report.sarif'), 'utf8');
  const { locations } = validResults(text).find(({ ruleId }) => ruleId === 'SAFE-04');
  const { uri } = locations[0].physicalLocation.artifactLocation;
  assert.is(decodeURIComponent(uri), '.cursor/rules/ü #1 [a].md');
  assert.not(validate(JSON.parse(text.replace(uri, decodeURIComponent(uri)))));
});

test.run();
