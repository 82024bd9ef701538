// Clients that name the host they work with: git, databases, registries, package managers and probes.
// Talking to that host is their ordinary job, so unlike transfers.ts this says only where to, and not what is sent.
import { byName } from '../../event/by-name.ts';
import type { Command } from '../effects.ts';
import { hostsIn, isNetworkUrl } from '../network.ts';
import { GIT_OPTIONS } from './files.ts';
import { among, parseOptions, valuesOf } from './options.ts';
import { lookUp, type Scope, spend } from './scope.ts';
import { SSH_OPTIONS } from './transfers.ts';
import { DOCKER_OPTIONS } from './wrappers.ts';

/** Gives URLs, host names and addresses such as `user@host:path`. */
type Client = (args: string[], scope: Scope) => string[];

/** Words that are a URL, also as in `--index-url=URL` and `package@URL`. */
const urlsIn = (words: string[]) =>
  words.map((word) => word.replace(/^(?:--[\w-]+=|@?[\w./[\]-]+ ?@ ?)/, '')).filter(isNetworkUrl);

const beforeDashes = (args: string[]) => (args.includes('--') ? args.slice(0, args.indexOf('--')) : args);

/** The addresses that were given, or else the one in the variable that the client falls back on. */
function orVariable(given: string[], scope: Scope, name: string): string[] {
  if (given.length) return given;
  const address = lookUp(scope, name)?.values[0] ?? '';
  spend(scope.session, address.length);
  return [address];
}

const GIT_REMOTE_OPTIONS =
  '-b --branch -o --origin --push-option -c --config --depth -j --jobs --filter --reference --template --name -P --prefix -m --message --shallow-since --separate-git-dir --upload-pack --sort';

function git(args: string[]): string[] {
  const [action, ...rest] = parseOptions(args, GIT_OPTIONS, true).operands;
  if (!among(action, 'clone fetch pull push ls-remote submodule subtree remote archive')) return [];
  const { operands, has } = parseOptions(rest, GIT_REMOTE_OPTIONS);
  let repository = operands[0];
  if (action === 'archive') repository = valuesOf(rest, '--remote')[0];
  else if (action === 'remote') repository = has('-f --fetch') ? operands[2] : undefined;
  else if (among(action, 'submodule subtree')) repository = among(operands[0], 'add pull push') ? operands[1] : '';
  // Without a scheme, a colon before the first slash makes an address of what would be a remote's name or a folder.
  return repository?.includes(':') && (isNetworkUrl(repository) || /^[^/:]{2,}:(?!\/\/|:)/.test(repository))
    ? [repository]
    : [];
}

const database: Client = (args) => [
  ...valuesOf(args, '-h --host'),
  ...urlsIn(args).filter((url) => !url.startsWith('http')),
];

const postgres: Client = (args, scope) => {
  const settings = args.filter((arg) => /^(?:--dbname=)?\w+=/.test(arg));
  const hosts = settings.flatMap((text) => /(?:^|[ =])host(?:addr)?='?([^\s']+)/.exec(text)?.[1] ?? []);
  return orVariable(database(args, scope).concat(hosts), scope, 'PGHOST');
};

const mongo: Client = (args, scope) => [
  // A replica set's name may lead the list of its hosts.
  ...database(args, scope).map((address) => address.replace(/^[\w-]+\/(?!\/)/, '')),
  ...args.slice(0, 1).filter((arg) => /^(?:[\w-]+\.[\w.-]+(?::\d+)?\/\w+|[\w.-]+:\d+(?:\/\w+)?)$/.test(arg)),
];

/** An image's first part is a registry if it has a dot or a port, or is `localhost`. */
const hasRegistry = (image: string) => /^(?:[^/.:]+[.:][^/]*|localhost)\//.test(image);

const container: Client = (args, scope) => {
  const { operands: words, values } = parseOptions(args, DOCKER_OPTIONS, true);
  const [action, ...rest] = words.slice(among(words[0], 'image manifest buildx') ? 1 : 0);
  const daemon = orVariable(values('-H --host'), scope, 'DOCKER_HOST');
  if (action === 'build' && rest.includes('--push'))
    return daemon.concat(valuesOf(rest, '-t --tag').filter(hasRegistry));
  if (!among(action, 'login push pull')) return daemon;
  const { operands } = parseOptions(rest, '-u --username -p --password --platform --creds --authfile --cert-dir');
  return daemon.concat(action === 'login' ? operands.slice(0, 1) : operands.slice(-1).filter(hasRegistry));
};

const FETCHING_VERBS =
  'install i ci add download wheel sync lock compile update upgrade publish unpublish upload push pull fetch view info show search login adduser whoami audit outdated template tap';

/** With any other verb, a URL is a setting that is stored or an argument for the project's own script. */
function packageManager(args: string[]): string[] {
  const words = beforeDashes(args);
  const verb = words.find((word) => among(word, FETCHING_VERBS) || among(word, 'config run exec test pkg source'));
  if (!among(verb, FETCHING_VERBS)) return [];
  return urlsIn(words).concat(words.filter((word) => /^git@[\w-]+\.[\w.-]+:/.test(word)));
}

const first = (valued: string) => (args: string[]) => parseOptions(args, valued).operands.slice(0, 1);
const jumpHosts = (args: string[]) => parseOptions(args, SSH_OPTIONS, true).values('-J');

const CLIENTS = byName<Client>({
  git,
  gh: (args) => [
    ...valuesOf(args, '--hostname'),
    ...urlsIn(args.slice(1, args[0] === 'api' ? 2 : 3).filter((arg) => arg[0] !== '-')),
  ],
  'svn hg': (args) => (among(args[0], 'checkout co clone export pull push') ? urlsIn(args) : []),
  'psql pgcli pg_dump pg_dumpall pg_restore pg_isready pg_basebackup pgbench createdb dropdb createuser dropuser':
    postgres,
  'mysql mariadb mycli mysqlsh mysqldump mysqladmin mariadb-dump mariadb-admin': (args, scope) =>
    orVariable(database(args, scope), scope, 'MYSQL_HOST'),
  'mongo mongosh mongodump mongorestore mongoexport mongoimport': mongo,
  'clickhouse clickhouse-client cockroach usql': database,
  'redis-cli valkey-cli': (args) => valuesOf(args, '-h -u'),
  sqlcmd: (args) => valuesOf(args, '-S').map((server) => server.replace(/^tcp:|[,\\].*/g, '')),
  'docker podman nerdctl': container,
  'pip pip3 pipx uv poetry pdm twine conda mamba npm yarn pnpm bun cargo gem brew': packageManager,
  'python python3': (args) => (args[0] === '-m' && among(args[1], 'pip twine') ? packageManager(args) : []),
  'npx uvx': (args) => urlsIn(parseOptions(args, '--from --registry', true).values('--from --registry')),
  helm: (args) =>
    args[0] === 'registry' && args[1] === 'login'
      ? first('-u --username -p --password')(args.slice(2))
      : packageManager(args),
  'kubectl oc': (args) => urlsIn(valuesOf(beforeDashes(args), '-f --filename -k --kustomize -s --server')),
  aws: (args) => valuesOf(args, '--endpoint-url'),
  'skopeo aria2c lynx w3m websocat wscat': urlsIn,
  'ping ping6 traceroute tracepath mtr': (args) =>
    // Which of the other options take a value differs between systems, but those values are numbers.
    parseOptions(args, '-I -p -M -S').operands.filter((word) => !/^\d*(?:\.\d+)?$/.test(word)),
  dig: (args) => args.filter((arg) => arg[0] === '@'),
  'nslookup host': (args) => parseOptions(args, '-t -c -W').operands.slice(1, 2),
  'ssh-keyscan ssh-copy-id mosh': first('-i -p -o -t -T -f --ssh'),
  'ssh scp sftp': jumpHosts,
  curl: (args) => valuesOf(args, '-x --proxy'),
});

export function hostsNamedBy({ name, args }: Command, scope: Scope): string[] {
  return CLIENTS.get(name)?.(args, scope).flatMap(hostsIn) ?? [];
}
