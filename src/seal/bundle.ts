import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { writeJson } from '../config/write.ts';
import type { SigningKey } from '../evidence/keys.ts';
import type { TreeHead } from '../evidence/merkle.ts';
import { signAs } from './sign.ts';

export interface Bundle {
  key: SigningKey;
  /** The head of the trail that the files were made from. */
  trail: TreeHead;
  /** Files in the bundle's own folder: each a path, or a name with the text that was written under it. */
  files: readonly (string | [name: string, text: string])[];
  results?: object;
}

/** Signs a set of files together with the trail's size and root. */
export function writeBundle(path: string, { key, trail, files, results }: Bundle): void {
  const subject = files
    .map((file) => (typeof file === 'string' ? ([basename(file), readFileSync(file)] as const) : file))
    .map(([name, content]) => ({ name, digest: { sha256: hash('sha256', content) } }));
  writeJson(path, signAs('bundle', key, { trail, results: results && { ...results } }, subject));
}
