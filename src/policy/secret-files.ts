// The files that hold credentials, by name.
import { baseName, type Place, parentOf, underHome } from './paths.ts';
import { fits } from './wildcard.ts';

/** Each also matches a tool's whole folder, which a recursive reader would open. */
const KINDS = {
  'ssh-key':
    /\/\.ssh(?:\/(?!config|known_hosts|authorized_keys|allowed_signers|rc$).*)?$|\/(?:id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][\w-]{1,40})?(?:\.bak|\.old)?|ssh_host_\w{1,12}_key)$/is,
  aws: /\/\.aws(?:\/credentials[^/]*|\/(?:sso|cli)(?:\/.*)?)?$/is,
  gcloud:
    /\/(?:\.config|Roaming)\/gcloud(?:\/(?:credentials\.db|access_tokens\.db|legacy_credentials.*|[^/]*\.json))?$|\/application_default_credentials\.json$/is,
  azure: /\/\.azure\/(?:accessTokens|msal_|service_principal|azureProfile|credentials)[^/]*$/i,
  kubeconfig:
    /\/\.kube(?:\/(?:config[^/]*|[^/]*\.ya?ml))?$|[/.]kubeconfig(?:\.ya?ml)?$|^\/etc\/kubernetes\/admin\.conf$/i,
  docker: /\/\.docker\/config\.json$|\/\.dockercfg$/i,
  railway: /\/\.railway(?:\/config\.json)?$|\/\.config\/railway(?:\/.*)?$/is,
  'github-cli': /\/(?:\.config\/gh|GitHub CLI)(?:\/hosts\.ya?ml)?$/i,
  npm: /\/\.npmrc$/i,
  pypi: /\/\.pypirc$/i,
  netrc: /\/[._]netrc$/i,
  'git-credentials': /\/\.git-credentials$|\/\.config\/git\/credentials$/i,
  env: /\/\.env(?:[.-][^/]*)?$|\.env$/i,
  'key-file': /\.(?:pem|key)$/i,
};

export type SecretKind = keyof typeof KINDS;

/** Every match of KINDS passes this, and few other paths do. */
const HINT = /\/[._]|\.(?:env|pem|key)$|\/id_|ssh_host|gcloud|credentials|kube|GitHub CLI/i;
const TEMPLATE =
  /(?:^|[._-])(?:examples?|samples?|template|tmpl|tpl|dist|defaults?|schema)(?:[._-]|$)|\.(?:[cm]?[jt]s|md)$/i;
const PUBLIC_KEY =
  /\.pub$|(?:^|[._-])(?:pub|public|pubkey|publickey)(?:[._-]key)?\.(?:pem|key)$|^(?:cacert|ca-bundle|fullchain)\.pem$/i;

/** Names that a wildcard may stand for. */
const USUAL_NAMES =
  '.env .env.local .env.production .npmrc .netrc .pypirc .git-credentials credentials credentials.db config config.json hosts.yml accessTokens.json'.split(
    ' ',
  );

function kindOf(path: string, place: Place): SecretKind | undefined {
  if (!HINT.test(path)) return undefined;
  const name = baseName(path);
  if (PUBLIC_KEY.test(name) || path.startsWith('/etc/ssl/certs/')) return undefined;
  const inHome = underHome(path, place);
  if (inHome === '/.azure') return 'azure';
  if (inHome === '/.docker') return 'docker';
  const kind = (Object.keys(KINDS) as SecretKind[]).find((id) => KINDS[id].test(path));
  if (kind === 'env' && TEMPLATE.test(name)) return undefined;
  // A project's .npmrc is usually committed and holds only settings.
  return kind === 'npm' && inHome !== '/.npmrc' ? undefined : kind;
}

export function secretKind(path: string, place: Place): SecretKind | undefined {
  const kind = kindOf(path, place);
  if (kind || !/[*?[]/.test(path)) return kind;
  const pattern = baseName(path).replace(/\?|\[[^[\]]*\]/g, '*');
  // As in a shell, only a pattern that starts with a dot finds hidden files. A bare `.*` aims at none of them.
  const findsHidden = /^\*?\.\w/.test(pattern);
  const reaches = (name: string) => (findsHidden || name[0] !== '.') && fits(pattern, name);
  return USUAL_NAMES.filter(reaches)
    .map((name) => kindOf(`${parentOf(path)}/${name}`, place))
    .find(Boolean);
}
