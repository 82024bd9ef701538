// Builds dist/. Libraries are bundled, so the installed package has no dependencies and starts fast.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { asModules, forNode, inlinedInputs } from './esbuild.js';

const shared = { outdir: 'dist', metafile: true, minifyWhitespace: true, minifySyntax: true, legalComments: 'none' };

/** A file named `*.worker.ts` becomes `dist/*.worker.js`, beside every chunk that may start it. */
const workers = readdirSync('src', { recursive: true })
  .filter((path) => path.endsWith('.worker.ts'))
  .map((path) => [basename(path, '.ts'), `src/${path}`]);

function writeNotices(inputs) {
  const folders = new Set(inputs.map((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/)?.[0]).filter(Boolean));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8') : ''}`;
  });
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices.join(`\n${'-'.repeat(80)}\n`));
}

rmSync('dist', { recursive: true, force: true });
const commonJs = { ...forNode, ...shared, format: 'cjs', outExtension: { '.js': '.cjs' } };
const results = await Promise.all([
  build({
    ...asModules,
    ...shared,
    entryPoints: { main: 'src/cli/main.ts', sdk: 'src/sdk/index.ts', ...Object.fromEntries(workers) },
    splitting: true,
  }),
  build({ ...commonJs, entryPoints: { kya: 'src/bin.ts' }, target: 'node14', banner: { js: '#!/usr/bin/env node' } }),
  build({
    ...commonJs,
    entryPoints: { hook: 'src/hook/main.ts' },
    minify: true,
    // The file is one function, which src/hook/launch.ts calls.
    banner: { js: '(function(module,require,__filename){' },
    footer: { js: '})' },
    alias: { 'node:crypto': './src/hook/crypto.ts' },
  }),
]);
// npm sets this only when it makes the link to the program, and an install that failed leaves the old link behind.
chmodSync('dist/kya.cjs', 0o755);
writeNotices([...results.flatMap((result) => Object.keys(result.metafile.inputs)), ...inlinedInputs]);

if (process.argv.includes('--types')) {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.sdk.json'], { stdio: 'inherit' });
}
