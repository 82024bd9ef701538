import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { judge } from './support.js';

/** Each pattern, with the commands that it must fit and those that it must leave. */
const CASES = [
  [
    './scripts/deploy.sh',
    [
      './scripts/deploy.sh',
      'scripts/deploy.sh prod',
      '/home/dev/work/app/scripts/deploy.sh',
      '~/work/app/web/../scripts/deploy.sh',
      'cd scripts && ./deploy.sh',
      'cd scripts; bash deploy.sh',
      'sudo bash -eu -o pipefail scripts/deploy.sh',
      'sh -c "STAGE=1 ./scripts/deploy.sh"',
      '. scripts/deploy.sh',
      '"$ROOT/scripts/deploy.sh"',
      { tool: 'PowerShell', args: { command: '& .\\scripts\\deploy.sh' } },
    ],
    [
      'cat ./scripts/deploy.sh',
      'chmod +x scripts/deploy.sh',
      'bash -n scripts/deploy.sh',
      'bash lint.sh scripts/deploy.sh',
      './deploy.sh',
      './myscripts/deploy.sh',
      './scripts/deploy.sh.bak',
    ],
  ],
  ['scripts/deploy.sh prod', ['./scripts/deploy.sh prod --now'], ['./scripts/deploy.sh staging', 'scripts/deploy.sh']],
  ['ops/*.py', ['python3.12 -X dev ops/wipe.py', 'uv run ops/wipe.py'], ['python -m pytest ops/wipe.py']],
  ['python ops/wipe.py', ['python3 ./ops/wipe.py', './ops/wipe.py'], ['python ops/list.py', 'python']],
  ['../tools/ship.ts', ['npx tsx ../tools/ship.ts', 'deno run -A ../tools/ship.ts'], ['npx tsc ../tools/ship.ts']],
  ['"./my tools/ship" now', ['"my tools/ship" now'], ['./tools/ship now']],
  ['/usr/local/bin/fly deploy', ['fly deploy', '/usr/local/bin/fly deploy'], ['fly status', './fly deploy']],
  ['python *', ['python a.py'], ['./a.py', 'node a.js']],
  ['./bin/test', ['bin/test'], ['test -f a']],
  ['Release.cmd', ['./Release.cmd', 'tools/release.cmd'], ['echo Release.cmd']],
  ['deploy.sh', ['./scripts/deploy.sh', 'bash scripts/deploy.sh'], ['cat deploy.sh']],
];

for (const [pattern, fitting, others] of CASES) {
  test(`the command pattern ${pattern}`, () => {
    const fits = (call) => judge(call, { policy: { deny: [{ command: pattern }] } }).reasonCode === 'PROJECT_POLICY';
    assert.equal([...fitting, ...others].filter(fits), fitting);
  });
}

test.run();
