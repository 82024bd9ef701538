// Where programs take a password that no name marks. An option such as `--password` needs no entry.

/** Lists of words are separated by spaces. */
export interface Client {
  /** Separated by `|`. A name of two letters is followed by a space, since a cue needs three. */
  programs: string;
  /** One of these words must come first, such as a subcommand. What follows it is read. */
  when?: string;
  /** Options whose value is a password. */
  option?: string;
  /** It runs another command, so only the first such option is its own. */
  wraps?: boolean;
  /** The same as `option`, but the value must be joined to it: alone, the option asks at a prompt. */
  attached?: string;
  /** Options whose value is a user and a password. If it is empty, the first operand is. */
  login?: string;
  /** What parts the user from the password, if not a colon. */
  separator?: string;
  /** What follows the password in the same word. */
  ends?: string;
  /** Which operand is the password. -1 is the last. */
  operand?: number;
  /** The value of every `name=value` operand is a secret. */
  settings?: boolean;
}

export const CLIENTS: Client[] = [
  // Databases and brokers
  {
    programs:
      'mysql|mysqldump|mysqladmin|mysqlimport|mysqlshow|mysqlcheck|mysqlpump|mysqlbinlog|mysqlsh|mariadb|mariadb-dump|mariadb-admin',
    attached: '-p',
  },
  { programs: 'mysqladmin|mariadb-admin', when: 'password', operand: 0 },
  {
    programs: 'mongo|mongosh|mongodump|mongorestore|mongoexport|mongoimport|mongostat|mongotop|mongofiles',
    option: '-p',
  },
  { programs: 'cqlsh|cypher-shell|couchbase-cli|cbq|mydumper|myloader|rabbitmqadmin', option: '-p' },
  { programs: 'redis-cli|valkey-cli|keydb-cli|redis-benchmark', option: '-a' },
  { programs: 'redis-cli|valkey-cli|keydb-cli', when: 'AUTH auth', operand: -1 },
  { programs: 'sqlcmd|bcp|isql|osql|tsql|mssql-cli|mosquitto_pub|mosquitto_sub', option: '-P' },
  { programs: 'nodetool', option: '-pw' },
  { programs: 'vsql', option: '-w' },
  { programs: 'sqlplus|expdp|impdp|sqlldr', login: '', separator: '/', ends: '@' },
  { programs: 'etcdctl', login: '--user' },
  { programs: 'rabbitmqctl', when: 'add_user change_password authenticate_user', operand: 1 },
  // HTTP, file transfer and remote logins
  { programs: 'curl', login: '-u --user -U --proxy-user -E --cert', option: '--oauth2-bearer' },
  { programs: 'curl', login: '-b', separator: '=' },
  { programs: 'http|https|xh ', login: '-a --auth' },
  { programs: 'ab ', login: '-A -P' },
  { programs: 'ngrok', login: '--basic-auth --auth' },
  { programs: 'ngrok', when: 'authtoken add-authtoken add-api-key', operand: 0 },
  { programs: 'sshpass', option: '-p', wraps: true },
  { programs: 'plink|pscp|psftp|putty', option: '-pw' },
  { programs: 'lftp', login: '-u', separator: ',' },
  { programs: 'ncftp|ncftpget|ncftpput|rdesktop|psexec|PsExec|evil-winrm', option: '-p' },
  { programs: 'xfreerdp|wlfreerdp', attached: '/p' },
  { programs: 'smbclient|rpcclient|smbget|winexe', login: '-U --user', separator: '%' },
  { programs: 'ldapsearch|ldapadd|ldapmodify|ldapdelete|ldapwhoami|ldappasswd', option: '-w' },
  { programs: 'ldappasswd|slappasswd', option: '-s' },
  { programs: 'ipmitool', option: '-P' },
  { programs: 'snmpwalk|snmpget|snmpset|snmpbulkwalk', option: '-c -A -X' },
  { programs: 'swaks', option: '-ap' },
  // Registries, clouds and stores of secrets
  { programs: 'docker|podman|buildah|nerdctl|skopeo|helm|oras|crane|az |oc |cf |fly', when: 'login', option: '-p' },
  { programs: 'cf ', when: 'auth', operand: 1 },
  { programs: 'skopeo|podman|buildah', login: '--creds --src-creds --dest-creds' },
  { programs: 'twine', option: '-p' },
  { programs: 'nuget', when: 'push', option: '-k' },
  { programs: 'nuget', when: 'setapikey setApiKey', operand: 0 },
  { programs: 'cargo|vault|bao|wandb', when: 'login unseal', operand: 0 },
  { programs: 'vault|bao', when: 'put patch', settings: true },
  { programs: 'gh ', when: 'secret', option: '-b --body' },
  { programs: 'kubectl|oc ', when: 'secret', settings: true },
  { programs: 'fly|flyctl|supabase|doppler|infisical', when: 'secrets', settings: true },
  { programs: 'az ', when: 'secret', option: '--value' },
  { programs: 'aws', when: 'put-parameter', option: '--value' },
  { programs: 'pulumi', when: '--secret', operand: 1 },
  { programs: 'user-secrets', when: 'set', operand: 1 },
  { programs: 'mc ', when: 'set', operand: 3 },
  { programs: 'doctl|influx', option: '-t' },
  // Accounts, keys and archives
  {
    programs: 'htpasswd|mosquitto_passwd',
    when: '-b -bc -cb -nb -bn -Bb -bB -nbB -Bbn -bnB -Bbc -cbB -bcB -bBc -cBb -nBb -bBn -Bnb -bm -nbm -nbs',
    operand: -1,
  },
  { programs: 'grafana|grafana-cli', when: 'reset-admin-password', operand: -1 },
  { programs: 'useradd|usermod', option: '-p' },
  { programs: 'net', when: 'user', operand: 1 },
  { programs: 'schtasks', option: '/RP /rp' },
  { programs: 'nmcli', when: 'password', operand: 0 },
  { programs: 'wpa_passphrase', operand: 1 },
  { programs: 'ConvertTo-SecureString', operand: 0 },
  { programs: 'security', when: 'add-generic-password add-internet-password', option: '-w' },
  { programs: 'security', when: 'create-keychain unlock-keychain import set-key-partition-list', option: '-p -P' },
  { programs: 'openssl', option: '-k -K' },
  { programs: 'openssl', when: 'passwd', operand: -1 },
  { programs: 'ssh-keygen', option: '-N -P' },
  { programs: 'signtool', option: '/p' },
  { programs: 'zip|unzip', option: '-P' },
  { programs: '7z |7za|7zz|rar|unrar', attached: '-p -hp' },
];
