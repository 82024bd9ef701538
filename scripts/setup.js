// Makes a fresh clone ready: installs the tools if they are missing or out of date, then builds.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
const installed = ([name, version]) =>
  existsSync(`node_modules/${name}/package.json`) && read(`node_modules/${name}/package.json`).version === version;

if (!Object.entries(read('package.json').devDependencies).every(installed)) {
  // Under `npm install --global`, these settings of that command would send the tools elsewhere or be refused.
  const inherited = /^npm_config_(?:global|location|prefix|allow_scripts)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));
  execSync('npm ci --ignore-scripts --include=dev', { env, stdio: 'inherit' });
}
await import('./build.js');
