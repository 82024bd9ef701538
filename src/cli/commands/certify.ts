import { join, resolve } from 'node:path';
import { attest } from '../../certify/attestations.ts';
import { type Catalog, loadCatalog } from '../../certify/catalog.ts';
import { certify } from '../../certify/certify.ts';
import { readBaseline, regressionsOf } from '../../certify/regressions.ts';
import { BUNDLE, saveReports, saveSigned } from '../../certify/save.ts';
import { projectPath } from '../../config/home.ts';
import { UserError } from '../../errors.ts';
import { type Zone, zoneOf } from '../../event/zone.ts';
import { openInBrowser } from '../../report/open.ts';
import { checkSeal, lastSeal, latestCheckpoint, seal } from '../../seal/checkpoint.ts';
import { readSnapshot, readTree } from '../../seal/snapshot.ts';
import { openTable } from '../../trail/open.ts';
import { narrow, parseInstant } from '../../trail/window.ts';
import { describeAttested, describeResult } from '../certify-report.ts';
import { defineCommand, JSON_OPTION, oneOf } from '../command.ts';
import { announcedKey, KEY_OPTION } from '../key.ts';
import { print, printJson, warn } from '../output.ts';
import { WINDOW_OPTIONS } from '../window.ts';

/** Gives the id as the catalog spells it. */
function recordStatement({ requirements }: Catalog, given: string, zone: Zone, text = '', expires?: string): string {
  const { id } = requirements.find((requirement) => requirement.id === given.toUpperCase()) ?? {};
  if (!id) throw new UserError(`There is no requirement ${given}.`, 'kya certify lists them.');
  attest(process.cwd(), id, text, expires === undefined ? undefined : parseInstant(expires, '--expires', zone));
  return id;
}

async function readToReport() {
  const last = latestCheckpoint();
  return { trail: await openTable(), seal: last && checkSeal(last, await readTree()), signer: undefined };
}

/** Signing also seals, unless the trail has broken with its last checkpoint. Then the gap is what gets signed. */
async function readToSign(keyFlag?: string) {
  const key = announcedKey(keyFlag);
  const last = latestCheckpoint();
  const snapshot = await readSnapshot();
  const checked = last && checkSeal(last, snapshot.tree);
  const broken = checked?.problems.length ? checked : undefined;
  if (!broken) seal(snapshot.tree, key);
  return { trail: snapshot.table, seal: broken ?? lastSeal(), signer: { key, trail: snapshot.tree.head() } };
}

export default defineCommand({
  options: {
    sign: { help: `Also write the signed ${BUNDLE}` },
    ...KEY_OPTION,
    open: { help: 'Open the HTML report' },
    failOn: { value: 'when', help: 'Exit 1 on: gap (the default), insufficient (gaps too) or never' },
    baseline: { value: 'file', help: 'Fail only on what got worse since this report.json' },
    catalog: { value: 'file', repeat: true, help: "Add a team's own requirements" },
    attest: { value: 'id', help: 'Record an unverified statement for a requirement' },
    text: { value: 'text', help: 'The statement' },
    expires: { value: 'date', help: 'When the statement lapses (default: in a year)' },
    ...WINDOW_OPTIONS,
    ...JSON_OPTION,
  },
  examples: [
    'kya certify --open',
    'kya certify --attest SOC-01 --text "Acceptable-use policy: https://example.com/aup"',
    'kya certify --sign --baseline main-report.json',
  ],
  async run(_, flags) {
    if (flags.attest === undefined && (flags.text ?? flags.expires))
      throw new UserError('--text and --expires go with --attest ID.');
    if (flags.key && !flags.sign) throw new UserError('--key goes with --sign.');
    const when = flags.failOn?.replace(/^gaps$/i, 'gap') ?? (flags.attest ? 'never' : 'gap');
    const failOn = oneOf('--fail-on', when, ['gap', 'insufficient', 'never']);
    const zone = zoneOf(flags.tz);
    const catalog = loadCatalog(flags.catalog);
    const baseline = flags.baseline === undefined ? undefined : readBaseline(flags.baseline);
    const attested =
      flags.attest === undefined ? undefined : recordStatement(catalog, flags.attest, zone, flags.text, flags.expires);

    const { signer, ...known } = await (flags.sign ? readToSign(flags.key) : readToReport());
    const result = certify(narrow(known.trail, flags), process.cwd(), { ...known, catalog });
    const regressions = baseline && regressionsOf(result, baseline);
    const folder = projectPath('.', 'certify');
    if (signer) saveSigned(folder, result, signer);
    else if (saveReports(folder, result))
      warn(`The last signed bundle and its reports are in ${join(folder, 'signed')}.`);

    if (flags.json) printJson({ ...result, regressions });
    else {
      print(attested ? describeAttested(result, attested) : describeResult(result, regressions));
      print(`Report: ${join(folder, 'report.html')} (also .md, .json, .sarif, .junit.xml)`);
      if (signer) print(`Signed: ${join(folder, BUNDLE)}`);
    }
    if (flags.open && !(await openInBrowser(resolve(folder, 'report.html'))))
      warn('There is no browser to open it in.');
    const { gap, insufficient_evidence } = result.totals;
    const failures = regressions?.length ?? gap + (failOn === 'insufficient' ? insufficient_evidence : 0);
    return failOn !== 'never' && failures > 0 ? 1 : 0;
  },
});
