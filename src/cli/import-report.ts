// Tells a person what an import did. `kya import` and `kya start` share it.

import { IMPORTERS } from '../../importers/registry.ts';
import { LOCAL } from '../event/zone.ts';
import type { FileResult, ImportResult } from '../ingest/import.ts';
import type { Summary } from '../ingest/summary.ts';
import { compact, count, period, plural, usd } from '../text/format.ts';
import { columns, print, warn } from './output.ts';

const FILES_SHOWN = 10;

const CHAIN_NOTES = {
  verified: 'hash chain verified: consistent in itself, which does not prove who wrote it',
  partial: 'hash chain partial: its start has rolled over, and the rest is consistent',
  tampered:
    'TAMPERED: its hash chain is broken. Its rows were changed, removed or reordered, and are flagged chainVerified=false',
};

/** Why a file gave nothing, or stopped short, and what to do. */
export function failureOf({ path, from, records, error, problems }: FileResult): string | undefined {
  if (records && !error) return undefined;
  const name = path === '-' ? 'stdin' : path;
  if (records) return `Stopped reading ${name} after ${plural(records, 'record')}: ${error}.`;
  const importer = IMPORTERS.find(({ id }) => id === from);
  const first = problems[0] ? ` (line ${problems[0].line}: ${problems[0].reason})` : '';
  const sources = `kya reads ${IMPORTERS.map(({ id }) => id).join(', ')}; docs/import.md says how to get each export.`;
  const fix = error ? (importer ? '' : sources) : importer?.advice;
  return `Cannot import ${name}: ${error ?? `it has no usable record${first}`}.\n${fix}`.trim();
}

function fileWarnings(file: FileResult): string[] {
  const { path, problems, skipped, notes, chain, records, named } = file;
  if (!records)
    return named || (!file.error && !skipped) ? [] : [`Left out ${path}: ${file.error ?? problems[0]?.reason}.`];
  const lines = problems.map(({ line, reason }) => `${path}:${line}: skipped: ${reason}`);
  if (skipped > problems.length) lines.push(`${path}: skipped ${count(skipped - problems.length)} more`);
  if (chain && chain !== 'tampered') lines.push(`${path}: ${CHAIN_NOTES[chain]}`);
  return [...lines, ...notes.map((note) => `${path}: ${note}`)];
}

/** Problems go to stderr, so they show with --json too. */
export function warnOfFiles(files: FileResult[]): void {
  const warnings = files.map(fileWarnings).filter((lines) => lines.length);
  for (const lines of warnings.slice(0, FILES_SHOWN)) warn(lines.join('\n'));
  if (warnings.length > FILES_SHOWN)
    warn(`${plural(warnings.length - FILES_SHOWN, 'more file')} had notes; --json lists them.`);
  for (const { path, chain } of files) if (chain === 'tampered') warn(`${path}: ${CHAIN_NOTES[chain]}`);
}

function sourceRows(files: FileResult[]): string[][] {
  return IMPORTERS.flatMap(({ id }) => {
    const own = files.filter((file) => file.from === id && (file.records || !file.error));
    const records = own.reduce((sum, file) => sum + file.records, 0);
    const unchanged = own.filter((file) => file.unchanged).length;
    const detail = `${plural(records, 'record')} in ${own.length === 1 ? own[0]!.path : plural(own.length, 'file')}`;
    return own.length ? [[id, unchanged ? `${detail} (${count(unchanged)} unchanged, not read again)` : detail]] : [];
  });
}

function summaryRows({ period: dates, totals, wouldBlock, secrets }: Summary): string[][] {
  const tally = (counts: Record<string, number>) =>
    Object.entries(counts).map(([name, events]) => ['', `  ${count(events)}  ${name}`]);
  const tokens = `${compact(totals.inputTokens)} tokens in, ${compact(totals.outputTokens)} out`;
  const calls = [
    plural(totals.toolCalls, 'tool call'),
    plural(totals.llmCalls, 'model call'),
    `${count(totals.errors)} failed`,
  ];
  return [
    ['Dates', period(dates, LOCAL)],
    ['Calls', [...calls, `${count(totals.blocked)} blocked`].join(', ')],
    [
      'Cost',
      totals.costUsd === null ? `unknown (${tokens})` : `${usd(totals.costUsd)} list-price estimate (${tokens})`,
    ],
    ['Risk', `${plural(totals.wouldBlock, 'call')} would have been blocked`],
    ...tally(wouldBlock),
    [
      'Secrets',
      Object.keys(secrets).length ? 'seen in arguments or outputs, and not stored; rotate them' : 'none seen',
    ],
    ...tally(secrets),
  ];
}

export function printImport(
  { added, duplicates, updated, skipped, files, summary }: ImportResult,
  dryRun = false,
): void {
  print(columns(sourceRows(files)));
  const anew = updated ? ` (${count(updated)} brought up to date)` : '';
  const counts = `${plural(added, 'event')}, ${count(duplicates)} already in the trail${anew}, ${count(skipped)} skipped`;
  print(`\n${dryRun ? 'Dry run, nothing written. Would add' : 'Added'} ${counts}.`);
  if (summary) print(`\n${columns(summaryRows(summary))}`);
}
