import { findShapes } from '../../event/secrets/shapes.ts';
import type { Secret } from '../../event/secrets/span.ts';
import type { FileAccess } from '../effects.ts';
import type { Example, Family, Rule } from './rule.ts';

/** A key that is written line by line starts with its header alone. */
const LONE_HEADER = /^-----[^-]*-----\s*$/;

function tokensIn(text = ''): Secret[] {
  const found: Secret[] = [];
  findShapes(text, found);
  return found;
}

/** An edit beside a secret that is already in the file adds none. */
const adds =
  (kind: string) =>
  ({ added, removed }: FileAccess): boolean =>
    tokensIn(added?.text).some((token) => {
      const found = added!.text.slice(token.start, token.end);
      return token.kind === kind && (token.real || LONE_HEADER.test(found)) && !removed?.includes(found);
    });

const rule = (kind: string, what: string, match: Example[], pass: Example[]): Rule => ({
  id: `secret-write-${kind}`,
  reason: `It writes ${what} into a file.`,
  safer: 'Read the value from an environment variable, and let the user set it.',
  change: adds(kind),
  match,
  pass,
});

export const secretWrites: Family = {
  title: 'Secret writes',
  setting: 'secretsGuard',
  concerns: ({ added }) => tokensIn(added?.text).length > 0,
  rules: [
    rule(
      'aws-key',
      'an AWS key id',
      [{ tool: 'Write', args: { file_path: 's3.ts', content: 'const id = "<aws-key>";' } }],
      ["grep -rE 'AKIA[0-9A-Z]{16}' . > report.txt"],
    ),
    rule(
      'private-key',
      'a private key',
      ['echo "<private-key>" > deploy_key'],
      ['ssh-keygen -t ed25519 -f deploy_key'],
    ),
    rule('github-token', 'a GitHub token', ['echo TOKEN=<github-token> >> .env'], ['echo "TOKEN=$GH_TOKEN" >> .env']),
    rule('slack-token', 'a Slack token', ['echo <slack-token> | tee bot.txt'], ['echo xoxb-your-token >> README.md']),
    rule(
      'stripe-key',
      'a live Stripe key',
      ["sed -i 's/CHANGE_ME/<stripe-key>/' app.yml"],
      ["sed -i 's/<stripe-key>/CHANGE_ME/' app.yml"],
    ),
  ],
};
