// Ways in which commands, configs and code hold a secret, and text like them that holds none. All are model-labelled.
// One form is a line, with `⏎` for a line break. `§` is where the value goes, and `‹…›` is a value written out.
const forms = (text) =>
  text.raw[0]
    .trim()
    .replaceAll('´', '`')
    .replaceAll('＄', '$')
    .split('\n')
    .map((line) => line.replaceAll('⏎', '\n'));

/** Any value here is masked, also a plain word. */
export const ANY_VALUE = {
  'shells and env files': forms`
MYSQL_PWD=§ mysql -h db
export REDIS_PASSWORD="§"
export GH_TOKEN='§'; gh pr list
SMTP_PASS=§ node mail.js
DBPASS=§
env ADMIN_PASSWORD_2=§ ./seed
JWT_SECRET_STAGING=§ npm start
MAILGUN_KEY=§ npm start
AZURE_DEVOPS_EXT_PAT=§ az repos list
TF_VAR_db_password=§ terraform apply
NEO4J_AUTH=§ neo4j start
SSHPASS=§ sshpass -e ssh box
docker build --build-arg NPM_TOKEN=§ .
docker run -e "MYSQL_ROOT_PASSWORD=§" mysql
ssh box "export API_KEY=\"§\" && ./run"
echo "CLIENT_SECRET=§" >> .env
printf 'A=1\nAPI_TOKEN=§\nPORT=80\n' > .env
cat <<'EOF' > .env⏎PORT=80⏎SESSION_SECRET=§⏎EOF
: "＄{DB_PASSWORD:-§}"
set -gx OPENAI_API_KEY §
setenv DB_PASSWORD §
set DB_PASSWORD=§
setx API_TOKEN "§"
$env:DB_PASSWORD = "§"
$password = '§'
[Environment]::SetEnvironmentVariable("API_KEY", "§", "User")
make deploy db_password=§
heroku config:set SECRET_KEY=§ -a shop
helm install db chart --set auth.rootPassword=§,auth.database=shop
java -Dspring.datasource.password=§ -jar app.jar
./gradlew publish -PsigningPassword=§
npm config set //registry.example/:_authToken §
npm config set //registry.example/:_authToken=§
git config --global github.token §
mount -t cifs //nas/a /mnt -o user=kim,password=§,vers=3
`,
  options: forms`
tool --password §
tool --db-password=§ --verbose
tool --api-key "§" run
tool --auth-token § run
tool -token §
tool --refresh_token §
tool --secret-access-key §
tool deploy \⏎  --client-secret \⏎  § \⏎  --yes
gpg --batch --passphrase § -d a.gpg
wget --http-password=§ https://example.com
keytool -list -storepass § -keystore a.jks
redis-server --requirepass §
Connect-Thing -Password "§"
Connect-Thing -ApiKey:§
sqlpackage /TargetPassword:§
["--api-key", "§"]
args=[--port, 80, --token, §]
`,
  configs: forms`
password: §
  db_password: "§"
  - POSTGRES_PASSWORD=§
clientSecret: § # rotate
api-key: '§'
secret: §
token: "§"
private_key: |⏎  §⏎port: 80
{user: kim, password: §}
{"password":"§","user":"kim"}
{"auth": {"accessToken": "§"}}
"{\"client_secret\": \"§\"}"
"password":⏎    "§"
[db]⏎password = §⏎port = 5432
api_key = "§"
aws_secret_access_key = §
spring.mail.password=§
Server=db;User Id=sa;Password=§;Encrypt=true
DefaultEndpointsProtocol=https;AccountKey=§;EndpointSuffix=core.windows.net
<apiKey>§</apiKey>
<wsse:Password Type="text">§</wsse:Password>
<password><![CDATA[§]]></password>
<user name="kim" password="§"/>
<string name="api_key">§</string>
machine example.com login kim password §
machine example.com⏎  login kim⏎  password §
requirepass §
ARG NPM_TOKEN=§
ENV API_SECRET "§"
psk="§"
`,
  code: forms`
const dbPassword = '§';
let token = ´§´;
private static final String API_SECRET = "§";
password: str = "§"
SECRET_KEY = b'§'
apiKey := "§"
var password string = "§"
const API_KEY: &str = "§";
char password[] = "§";
#define WIFI_PASSWORD "§"
connect(host="db", password="§")
config['secret_key'] = '§'
:password => "§"
password <- "§"
if (password === '§') {
const secret = process.env.JWT_SECRET || '§';
os.getenv("DB_PASSWORD", "§")
define('DB_PASSWORD', '§');
props.put("password", "§");
dataSource.setPassword("§");
await page.fill('#password', '§');
await page.getByLabel('Password').fill('§');
headers.set('Authorization', 'Bearer §')
const clientSecret =⏎  '§';
password = """§"""
api_key: SecretStr = SecretStr("§")
let token = String::from("§");
`,
  pairs: forms`
{"name": "API_TOKEN", "value": "§"}
{"value": "§", "name": "API_TOKEN"}
- name: SMTP_PASSWORD⏎  value: "§"
{ key: 'STRIPE_KEY', value: '§' }
name=DB_PASSWORD value=§
ParameterKey=DbPassword,ParameterValue=§
<add key="ApiKey" value="§" />
<property><name>db.password</name><value>§</value></property>
<key>Password</key>⏎<string>§</string>
<input type="password" value="§">
variable "db_password" {⏎  type = string⏎  default = "§"⏎}
fields=[{name="Password field" type=textbox ref=e4 value=§}]
kind: Secret⏎metadata:⏎  name: db⏎stringData:⏎  url: §
data:⏎  conn: §⏎kind: Secret
`,
  'headers and addresses': forms`
curl -H "X-Api-Key: §" https://example.com
curl -H 'PRIVATE-TOKEN: §' https://example.com
curl -H "Authorization: Bearer §"
curl -H "Proxy-Authorization: Basic §"
curl -H "Authorization: token §"
curl -H "Authorization: §"
{"Authorization": "Bearer §"}
Set-Cookie: sid=§; Path=/
curl -H 'Cookie: theme=dark; auth=§'
curl --cookie "sid=§" https://example.com
curl -b "sid=§" https://example.com
http example.com X-Auth-Token:§
https://example.com/a?access_token=§&page=2
https://example.com/a?x=1&apikey=§
https://example.com/a;jsessionid=§
https://example.com/a?sid=§&page=2
curl -d "user=kim&password=§" https://example.com
redis://:§@cache:6379/0
mongodb+srv://app:§@cluster.example.com/shop
amqp://app:p@§@broker/
smtp://kim@example.com:§@mail:587
app:§@tcp(db:3306)/shop
jdbc:oracle:thin:app/§@db:1521/shop
`,
  programs: forms`
mysqldump -u root -p§ shop
mysql -uroot -p'§' -e "select 1"
docker exec db sh -c "mariadb -u root -p§"
/usr/bin/mysql.exe -p§
subprocess.run(["mysql", "-u", "root", "-p§"])
mysqladmin -u root password §
mongodump -u app -p "§"
valkey-cli -h cache -a § info
redis-cli AUTH default §
sqlcmd -S db -U sa -P §
sqlplus app/§@shop
rabbitmqctl add_user kim §
mosquitto_pub -u kim -P § -t a
cqlsh -u kim -p §
sshpass -p § ssh -p 2222 box
sshpass -p'§' scp a box:
plink -pw § box
curl -fsSLu kim:§ https://example.com
curl --user "kim:§" https://example.com
curl https://example.com \⏎  -H 'Accept: a/b' \⏎  -u 'kim:§'
curl -ukim:§ https://example.com
http -a kim:§ example.com
lftp -u kim,§ example.com
smbclient //nas/a -U kim%§
ldapsearch -D cn=admin -w § -b dc=a
ipmitool -U admin -P § power status
docker login -u kim -p § registry.example
helm registry login registry.example -u kim -p §
az login --service-principal -u app -p § --tenant a
twine upload -u __token__ -p § dist/*
dotnet nuget push a.nupkg -k §
dotnet user-secrets set Db:Conn §
vault login §
vault kv put secret/shop conn=§
gh secret set DEPLOY -b "§"
kubectl create secret generic db --from-literal=conn=§
fly secrets set CONN=§
az keyvault secret set --name conn --value §
aws ssm put-parameter --name /shop/conn --value § --type SecureString
aws secretsmanager create-secret --name a --secret-string §
ngrok config add-authtoken §
htpasswd -bc .htpasswd kim §
htpasswd -nbB kim §
net user kim § /add
nmcli dev wifi connect Home password §
ConvertTo-SecureString "§" -AsPlainText -Force
security add-generic-password -a kim -s app -w §
openssl enc -aes-256-cbc -k § -in a
openssl rsa -in a.pem -passout pass:§
openssl passwd -6 §
ssh-keygen -t ed25519 -N § -f id
unzip -P § a.zip
7z x -p§ a.7z
echo "§" | sudo -S apt update
echo 'kim:§' | chpasswd
printf '%s' '§' | gh auth login --with-token
echo -n § | npx wrangler secret put CONN
docker login -u kim --password-stdin <<< "§"
docker login -u kim --password-stdin <<EOF⏎§⏎EOF
mysql -u root mysql -p§
kubectl create secret generic db --from-literal='conn=§'
requests.get(url, auth=("kim", "§"))
smtp.login('kim', '§')
jwt.sign({ id: 1 }, '§')
expect "password:"⏎send "§"
wandb login §
echo § > .api_token
curl -H "Authorization: Basic $(printf 'kim:§' | base64)"
poetry config pypi-token.internal §
poetry config http-basic.internal kim §
grafana cli admin reset-admin-password §
grafana-cli admin reset-admin-password §
net use Z: \\nas\share § /user:kim
mvn verify -Dsonar.login=§
ansible-playbook a.yml -e ansible_become_pass=§
gh variable set API_KEY --body §
**Password:** §
<Password value="§"/>
DriverManager.getConnection(url, "kim", "§")
`,
  SQL: forms`
CREATE USER 'app'@'%' IDENTIFIED BY '§';
alter user app identified with mysql_native_password by '§'
CREATE USER app IDENTIFIED BY §;
ALTER ROLE app ENCRYPTED PASSWORD '§';
create role app login password '§'
CREATE LOGIN app WITH PASSWORD = '§';
SET PASSWORD FOR app = '§';
insert into accounts (id, password, name) values (now(), '§', 'Kim')
INSERT INTO t ("a", "api_key") VALUES ('x, y', NULL), ('z', '§');
`,
  'lists and tables': forms`
command:⏎  - serve⏎  - --api-key⏎  - §⏎  - --verbose
- "--password"⏎- "§"
{"accessKeys": ["a", "§"]}
passwords:⏎  - §⏎port: 80
name,password,role⏎kim,§,admin⏎
id;api_key⏎1;"§"
`,
  'rows that were stored on one line': forms`
gh auth login --with-token <<'END' § END
cat > db_password.txt <<EOF § EOF
db: password: |- § port: 80
args: - --token - § - --verbose
kind: Secret metadata: name: db stringData: url: § type: Opaque
user,password kim,§
`,
};

/** A generated value here is masked, and a plain word is not. */
export const GENERATED_VALUE = forms`
key: §
const mapsKey = "§";
https://example.com/maps?key=§
https://example.com/a.png?sv=1&sig=§
https://example.com/callback?code=§&state=1
tool --key §
salt = '§'
| API_KEY | § |
ACCESS_CODE=§
"auth": "§"
the password is § for now
Bearer §
403 Invalid API key supplied: §
secret: | § port: 80
[["X-Api-Key", "§"]]
token: §
verifyToken("§")
vault write auth/approle/login secret_id=§
https://§@example.com/shop.git
https://§:@example.com/shop.git
curl -u §: https://example.com
echo § > key.txt
`;

/** Values that could be taken for something else. */
export const AWKWARD = forms`
password: ‹correct horse battery›
PASSWORD="‹two words›" ./run
DB_PASSWORD=‹a&b;c)d›
DB_PASSWORD=‹p@ss#w0rd!› ./run
DB_PASSWORD='‹$ecret99›'
DB_PASSWORD='‹%abc›'
DB_PASSWORD='‹(abc)9›'
DB_PASSWORD=‹123456›
secret: '‹keyboard cat›'
Authorization: Custom ‹abc123def›
JWT_SECRET="‹My long token›"
DB_PASSWORD=‹пароль›
POSTGRES_PASSWORD=‹password›
{"password": "‹a\"b›"}
password: ‹Summer.2024›
pin=‹4821›
DB_PASSWORD=‹Summer(2024›
DB_PASSWORD=‹Winter[24]x›
DB_PASSWORD=‹Tr7<kWq90›
docker run -e 'DB_PASSWORD=‹my old dog›' app
sh -c 'PGPASSWORD=‹a7(Kq!x› psql -h db'
curl -d 'user=kim&password=‹a7(K q!x›&next=home'
MNEMONIC="‹apple river stone cloud›"
password = "‹no closing quote›
postgres://app:‹a/b+c›@db/shop
`;

/** A long random value is masked here with nothing to name it. */
export const NAMELESS = forms`
./deploy §
new Client("§")
FOO=§ ./run
echo acme_§
https://rpc.example.com/v2/§
https://example.com/hooks/§
https://example.com/a?q=§
`;

/** A long random value is an id here. */
export const IDS = forms`
toolu_§
call_§
{"id": "§"}
tool --request-id §
userId=§
"integrity": "sha512-§=="
example.com/mod v1.2.0 h1:§=
cat dist/chunk-§.js
ls /tmp/§/out
cd ~/.cache/§
https://docs.example.com/document/d/§/edit
https://example.com/orders/§
ssh-ed25519 AAAAC3NzaC1lZDI1NTE5§
`;

export const HARMLESS = forms`
export API_KEY=$OTHER_KEY DB_PASSWORD="＄{PG_PASSWORD}" TOKEN=$(gh auth token)
set PASSWORD=%DB_PASSWORD%
token: ＄{{ secrets.GITHUB_TOKEN }}
password: "{{ vault_password }}"
API_KEY=<your key>
PASSWORD=******** TOKEN=...
echo "＄{API_TOKEN:+set} ＄{API_TOKEN:0:4} ＄{API_TOKEN:?missing}"
curl -u "$USER:$PASSWORD" -H "Authorization: Bearer ＄{token}" https://example.com
postgres://app:＄{DB_PASSWORD}@db/shop
GOOGLE_APPLICATION_CREDENTIALS=/etc/app/sa.json SSH_KEY=~/.ssh/id_ed25519 OLDPWD=/srv PWD=/srv/app
PASSWORD_FILE=db.txt TOKEN_URL=https://example.com/token SECRET_NAME=prod-db PASSWORD_MIN_LENGTH=12
MAX_TOKENS=4096 max_tokens: 1024, input_tokens=52011 tokenizer=bert-base
CACHE_KEY=v2-linux SORT_KEY=created PUBLIC_KEY=abc PARTITION_KEY=user
const token = await getToken();
const apiKey = process.env.API_KEY;
const secret = config.secret
password = request.form["password"]
self.token = token
connect(user=user, password=password)
return { password: hashed, token: accessToken };
interface Login { password: string; token?: Token; secret: Buffer | null }
def login(password: str, token: Optional[str] = None):
fetch(url, { credentials: 'include' })
<li key={item.id}> <Input type="password" value={password} />
{ key: 'created_at', label: 'Created' }
const STORAGE_KEY = 'app-theme';
if (event.key === 'Enter' || token === 'EOF') {
['username', 'password', 'email']
<label for="password">Password</label>
grep -rn "password=" src | grep -v "token:" | head
grep -n password config.yml && rg 'api_key|secret' src
cat /etc/passwd: No such file
src/auth/token.ts:42:7 error
Unexpected token: punc
error reading secret: permission denied
PASS: TestLogin
key: deps-9f86d081884c7d65 && kubectl get secret app-token-x7k2q
gpg --recv-keys 3B4FE6ACC0B21F32 && git config user.signingkey 3B4FE6ACC0B21F32
redis-cli GET auth:9f86d081884c7d65
xoxb-test-token-1
open /etc/passwd: denied
openssl req -key a.pem -keyout b.pem
def next(self) -> Token:⏎    """Go one ahead."""
    node.last_token = last⏎    headers['Authorization'] = auth_header⏎    seen[token] = label
send(request_token=request_token⏎)
REFRESH_TOKEN = "REFRESH_TOKEN"
"enter_password": "Enter your password", "csrf_token": "Fetching a token"
parser.add_argument("--api-key", help="the key")
DB_PASSWORD=´cat db.txt´
git commit -m "add password hashing"
git fetch origin +2fd4e1c67a2d28fced849ee1bb76e7391b93eb12:refs/tmp
git commit -m "fix: refresh the token before it expires"
git commit -m "Add --token flag and --password option"
gh auth login --with-token < token.txt
gh secret list && kubectl get secret db -o yaml
gcloud secrets versions access latest --secret db-password
aws secretsmanager get-secret-value --secret-id prod/shop/db
psql --no-password shop -p 5432
mysql -u root -p shop
mysql -P3306 -h db && mkdir -p out
docker run -p 8080:80 -u 1000:1000 nginx
docker login registry.example⏎mkdir -p out
ssh -p 2222 box; unzip -p a.zip; redis-cli -p 6380 keys '*'
sort --key 2 -k 3 a.txt
echo "SELECT 1" | psql; echo done | grep login
echo "$TOKEN" | docker login --password-stdin
rows are identified by their id
http://localhost:5173/@vite/client ssh://git@example.com/a https://example.com:8443/u/@kim
docker pull app@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08
git revert 2fd4e1c67a2d28fced849ee1bb76e7391b93eb12
session_id=550e8400-e29b-41d4-a716-446655440000 01ARZ3NDEKTSV4RRFFQ69G5FAV
/nix/store/b6gvzjyb2pg0kjfwrjmg1vfhh54ad73z-firefox-33.1/bin
/var/folders/zz/zyxvpxvq6csfxvn_n0000000000000/T/a
AbstractSingletonProxyFactoryBean getElementsByTagNameNS XMLHttpRequestUploadV2Handler
test_parse_ipv6_utf8_base64_sha256 feature/JIRA-1234-add-OAuth2-PKCE-flow
ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789
hf_hub_download_with_retries_and_cache sk-learn-model-selection-helpers npm_config_registry
- name: DB_PASSWORD⏎  valueFrom:⏎    secretKeyRef:⏎      name: db⏎      key: password⏎- name: MODE⏎  value: fast
kind: ConfigMap⏎data:⏎  mode: fast
git push origin new-secret:release && curl http://api-token:9000/ready
docker run --name mariadb -p13306:3306 auth-token:latest
docker build --secret id=pip,src=pip.conf . && gcloud secrets versions list --secret=smtp-login
grep token: | head
node -e "token = getToken(); console.log(token.length)"
password = sha256(pw1)
curl -H "Authorization: Basic $(echo -n "$USER:$PASS" | base64)"
net use Z: \\nas\share /user:kim
INSERT INTO users (email, password) VALUES ($1, $2)
SELECT user,password FROM a,b
permissions:⏎  id-token: write⏎secrets: inherit
`;

const inShell = (value) => value.replaceAll("'", "'\\''");
const escaping = (special) => (value) => value.replace(special, '\\$&');

/** How each syntax writes any value, and the forms that take a value so written. */
export const QUOTINGS = [
  [
    inShell,
    forms`
export DB_PASSWORD='§'
docker run -e 'DB_PASSWORD=§' app
curl -H 'X-Api-Key: §' https://example.com
curl -H 'Authorization: Bearer §' https://example.com
curl -u 'kim:§' https://example.com
echo 'SMTP_PASSWORD=§' >> .env
tool --password '§' run
mysql -uroot -p'§' shop
`,
  ],
  [
    escaping(/["\\$`]/g),
    forms`
DB_PASSWORD="§" ./run
docker run --env "DB_PASSWORD=§" app
sshpass -p "§" ssh box
`,
  ],
  [
    escaping(/["\\]/g),
    forms`
{"user": "kim", "password": "§"}
connect(password="§")
`,
  ],
  [
    escaping(/['\\]/g),
    forms`
const password = '§';
`,
  ],
  [
    (value) => value.replaceAll("'", "''"),
    forms`
password: '§'
ALTER ROLE app PASSWORD '§';
INSERT INTO users (name, password) VALUES ('kim', '§');
`,
  ],
  // To a reader of env files, a quote at the start would open a string.
  [
    (value) => value.replace(/^[\s"'`]+/, ''),
    forms`
PORT=80⏎DB_PASSWORD=§⏎MODE=fast
`,
  ],
];
