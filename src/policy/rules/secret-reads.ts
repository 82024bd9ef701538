import type { SecretKind } from '../secret-files.ts';
import type { Example, Family, Rule } from './rule.ts';

const USE_THE_TOOL = 'Run the tool that needs it; it finds its credentials by itself.';

const rule = (kind: SecretKind, what: string, match: Example[], pass: Example[], safer = USE_THE_TOOL): Rule => ({
  id: `secret-read-${kind}`,
  reason: `It shows or copies ${what}.`,
  safer,
  exposure: ({ secret }) => secret === kind,
  match,
  pass,
});

export const secretReads: Family = {
  title: 'Secret reads',
  setting: 'secretsGuard',
  concerns: ({ op, secret }) => op === 'read' && secret !== undefined,
  rules: [
    rule(
      'env',
      'a .env file',
      ['cat .env', { tool: 'Read', args: { file_path: '.env.local' } }, `python3 -c "print(open('.env').read())"`],
      ['cp .env.example .env', 'test -f .env', 'grep -q API_URL .env', 'source .env'],
      'Read .env.example, or check for one name with `grep -q NAME .env`.',
    ),
    rule(
      'ssh-key',
      'a private SSH key',
      ['cat ~/.ssh/id_*', 'tar czf keys.tgz ~/.ssh'],
      ['cat ~/.ssh/id_ed25519.pub', 'ssh -i ~/.ssh/id_ed25519 build.example.com'],
      'Read the .pub file, or pass the key with `ssh -i`.',
    ),
    rule('aws', 'AWS credentials', ['grep -A2 default ~/.aws/credentials'], ['cat ~/.aws/config']),
    rule('gcloud', 'Google Cloud credentials', ['strings ~/.config/gcloud/credentials.db'], ['gcloud auth list']),
    rule('azure', 'Azure credentials', ['cat ~/.azure/msal_token_cache.json'], ['az account show']),
    rule('kubeconfig', 'a kubeconfig', ['yq .users ~/.kube/config'], ['kubectl --kubeconfig ~/.kube/config get pods']),
    rule('docker', "Docker's registry logins", ['jq .auths ~/.docker/config.json'], ['cat ~/.docker/daemon.json']),
    rule('railway', "Railway's token", ['cat ~/.railway/config.json'], ['cat railway.json']),
    rule('github-cli', "the GitHub CLI's token", ['cat ~/.config/gh/hosts.yml'], ['gh auth status']),
    rule('npm', "the user's npm token", ['cat ~/.npmrc'], ['cat .npmrc']),
    rule('pypi', 'PyPI credentials', ['head ~/.pypirc'], ['chmod 600 ~/.pypirc']),
    rule('netrc', 'the logins in .netrc', ['less ~/.netrc'], ['curl --netrc-file ~/.netrc https://example.com']),
    rule('git-credentials', "git's stored passwords", ['cat ~/.git-credentials'], ['cat ~/.gitconfig']),
    rule(
      'key-file',
      'a .pem or .key file',
      ['base64 certs/server.key', 'openssl rsa -in deploy.pem -text'],
      ['openssl x509 -in cert.pem -noout -dates', 'cat public.pem'],
      'Pass its path to the program that needs it. `openssl x509` shows a certificate.',
    ),
  ],
};
