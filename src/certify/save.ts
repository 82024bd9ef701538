// Writes the gap report, and its bundle, to a project's `.kya/certify`.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { inTurn } from '../config/lock.ts';
import { certifyPage } from '../report/certify.ts';
import { type Bundle, writeBundle } from '../seal/bundle.ts';
import { certifyJunit } from './formats/junit.ts';
import { certifyMarkdown } from './formats/markdown.ts';
import { certifySarif } from './formats/sarif.ts';
import type { CertifyResult } from './result.ts';
import { writeReports } from './write.ts';

export const BUNDLE = 'evidence-bundle.json';

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

function reportFiles(result: CertifyResult): [name: string, text: string][] {
  return Object.entries({
    'report.json': json(result),
    'report.md': certifyMarkdown(result),
    'report.html': certifyPage(result),
    'report.sarif': json(certifySarif(result)),
    'report.junit.xml': certifyJunit(result),
  });
}

function replaceReports(folder: string, files: ReturnType<typeof reportFiles>): boolean {
  const superseded = existsSync(join(folder, BUNDLE));
  rmSync(join(folder, BUNDLE), { force: true });
  writeReports(folder, files);
  return superseded;
}

/** Gives true if it removed an earlier run's bundle, which the new reports would have made fail. */
export const saveReports = (folder: string, result: CertifyResult): boolean =>
  inTurn(folder, () => replaceReports(folder, reportFiles(result)));

/** A signed set is also kept under `signed/`, where no later run overwrites it. */
export function saveSigned(folder: string, results: CertifyResult, signer: Pick<Bundle, 'key' | 'trail'>): void {
  const files = reportFiles(results);
  inTurn(folder, () => {
    for (const place of [join(folder, 'signed', results.generatedAt.replaceAll(':', '-')), folder]) {
      replaceReports(place, files);
      writeBundle(join(place, BUNDLE), { ...signer, results, files });
    }
  });
}
