import { fstatSync } from 'node:fs';
import { homedir } from 'node:os';
import { IMPORTERS } from '../../../importers/registry.ts';
import { readJson } from '../../config/read.ts';
import { UserError } from '../../errors.ts';
import { usualPlaces } from '../../ingest/find.ts';
import { runImport } from '../../ingest/import.ts';
import { defineCommand, JSON_OPTION, oneOf } from '../command.ts';
import { failureOf, printImport, warnOfFiles } from '../import-report.ts';
import { print, printJson, warn } from '../output.ts';
import { progressLine } from '../progress.ts';

const SOURCES = IMPORTERS.map((importer) => importer.id);

async function readPolicy(path: string | undefined, dryRun: boolean): Promise<unknown> {
  if (path === undefined) return undefined;
  if (!dryRun) throw new UserError('--policy only tries a policy out.', 'Add --dry-run.');
  const policy = readJson(path);
  if (policy === undefined) throw new UserError(`There is no policy file ${path}.`, 'Check the path.');
  const { problems } = (await import('../../policy/settings.ts')).parseSettings({}, policy);
  if (problems.length) throw new UserError(`${path} is not a valid policy.`, problems.join('\n'));
  return policy;
}

/** A source with no usual place reads what is piped in. */
function defaultPaths(from: string | undefined): string[] {
  const importer = IMPORTERS.find(({ id }) => id === from);
  if (!importer || importer.places) return [];
  if (fstatSync(0).isCharacterDevice())
    throw new UserError(`Give the path of ${importer.title}, or - for stdin.`, importer.advice);
  return ['-'];
}

function nothingFound(from: string | undefined): string {
  const places = usualPlaces(IMPORTERS, homedir()).filter((place) => (from ?? place.from) === place.from);
  return `Found no history in:\n${places.map(({ path }) => `  ${path}\n`).join('')}To import an export: kya import FILE`;
}

export default defineCommand({
  usage: '[...paths]',
  options: {
    from: { value: 'source', help: `${SOURCES.join(', ')} (default: recognised from the content)` },
    dryRun: { help: 'Read and report, but write nothing' },
    policy: { value: 'file', help: 'With --dry-run: show what this policy.json would have blocked' },
    ...JSON_OPTION,
  },
  examples: [
    "kya import                      # your coding agents' history",
    'kya import --from langfuse observations.jsonl',
    'kya import exports/ runs.parquet',
    'cat spans.json | kya import -',
    'kya import --dry-run --policy .kya/policy.json',
  ],
  async run(given, { dryRun, json, ...flags }) {
    const from = flags.from === undefined ? undefined : oneOf('--from', flags.from, SOURCES);
    const policy = await readPolicy(flags.policy, dryRun);
    const paths = given.length ? given : defaultPaths(from);
    const progress = progressLine();
    const result = await runImport({ paths, from, dryRun, policy, progress: progress.update }).finally(progress.clear);

    warnOfFiles(result.files);
    const failures = result.files.flatMap((file) => ((file.named || file.records) && failureOf(file)) || []);
    const read = result.files.some((file) => file.records);
    if (!read && paths.length)
      throw new UserError(failures.join('\n') || `Found no usable record in ${paths.join(', ')}.`);
    if (json) printJson(result);
    else if (!read) print(nothingFound(from));
    else {
      printImport(result, dryRun);
      const risky = result.summary && (result.summary.totals.wouldBlock || Object.keys(result.summary.secrets).length);
      if (!dryRun) print(`\nNext: kya receipt --open${risky ? ', and kya investigate for what to fix' : ''}`);
    }
    for (const failure of failures) warn(`kya: ${failure}`);
    return failures.length ? 2 : 0;
  },
});
