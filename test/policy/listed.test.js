import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { judge } from './support.js';

/** Each line is a command, then `=>` and what it lists. */
function table(field, text) {
  for (const line of text.trim().split('\n')) {
    const [command, expected] = line.split(' =>');
    test(`${field} of ${command}`, () => assert.equal(judge(command)[field] ?? [], expected.match(/\S+/g) ?? []));
  }
}

table(
  'hosts',
  `
git clone --depth 1 -b main git@git.example:team/app.git => git.example
git -C lib fetch ssh://git@git.example:2222/app main:main => git.example
git push https://bot:pw@Git.Example/app HEAD:release => git.example
git submodule add https://git.example/lib vendor/lib => git.example
git remote add -f up https://git.example/lib => git.example
git push origin main:release =>
git clone ../app copy; git clone file:///srv/app =>
git remote add up https://git.example/lib =>
git config remote.up.url https://git.example/lib =>
git commit -m https://git.example/issues/4 =>
echo https://a.example; grep https://a.example log =>
gh pr view https://git.example/team/app/pull/4 => git.example
gh pr comment 4 --body https://a.example =>
sudo -u postgres psql -U app -h db.example shop => db.example
psql "dbname=shop host=db.example" => db.example
psql 'postgresql://app:a/b,c#d@db.example:5432/shop' => db.example
PGHOST=db.example pg_dump shop => db.example
psql -h /var/run/postgresql; psql "$DATABASE_URL"; psql -h =>
mysql -pmyhorse -hdb.example => db.example
mysql -p --host=db.example => db.example
mongosh mongodb://app:pw@one.example:1,two.example:2/shop => one.example two.example
mongosh db.example:27017/shop => db.example
mongodump --host rs0/one.example,two.example => one.example two.example
redis-cli -u rediss://cache.example set home https://a.example => cache.example
sqlcmd -S tcp:db.example,1433 => db.example
docker exec app psql -h db => db
docker push images.example:5000/team/app:1 => images.example
podman pull --platform linux/arm64 images.example/app@sha256:ab => images.example
docker login -u bot images.example => images.example
docker -H ssh://me@box.example ps => box.example
docker pull team/app:1.2; docker -H unix:///run/d.sock ps; docker tag a images.example/a =>
python3 -m pip install --index-url=https://index.example/simple lib => index.example
uv pip install 'lib @ git+https://git.example/lib' => git.example
pnpm add git@git.example:team/lib.git => git.example
cargo install --git https://git.example/tool => git.example
npm config set registry https://index.example; npm run add https://a.example; npm i left@1.2.3 =>
helm upgrade app oci://charts.example/app --set home=https://a.example => charts.example
kubectl apply -f https://files.example/app.yml => files.example
kubectl annotate pod app docs=https://a.example =>
ping -c 3 -i 0.2 -q box.example => box.example
dig @dns.example box.example => box.example dns.example
ssh -J me@jump.example box.example => box.example jump.example
curl -x http://proxy.example:8080 https://a.example => a.example proxy.example
`,
);

table(
  'files',
  `
cp one.txt two.txt => one.txt two.txt
mv one.ts lib/ => one.ts lib/one.ts
cp a b lib => a lib/a b lib/b
rsync -a site/ out/ => site out
chmod +x run; chmod -R 755 bin; chmod -x old; chown me:staff data => run bin old data
touch -d yesterday one; mkdir -p -m 700 two/three => one two/three
git add one.ts; git -C lib rm two.ts => one.ts lib/two.ts
git diff main..HEAD -- Makefile => Makefile
git diff origin/main src/a.ts; git show v1.2.0; git diff team/fix => src/a.ts
git -C lib show origin/main:src/a.ts => lib/src/a.ts
grep -r --include='*.go' --after-context 2 needle src => src
rg --color never needle src; rg --files docs => src docs
nl -w 1 -s ': ' a.txt; xxd -l 64 b.bin; tail +5 c.log; paste -sd , d.txt => a.txt b.bin c.log d.txt
sed -i .bak s/a/b/ a.txt; awk '{print n}' n=1 b.txt => a.txt b.txt
python3 tool.py --fast; python3 -m pytest; node -e 'a.b' => tool.py
tar xzf in.tgz; sort -o out.txt in.txt; sqlite3 :memory: => in.tgz out.txt in.txt
`,
);

test("a search tool's filter is no file", () => {
  assert.equal(judge({ tool: 'Grep', args: { pattern: 'x', path: 'src', glob: '*.ts' } }).files, ['src']);
});

test('an MCP tool contacts its addresses, and not the URLs in its text', () => {
  const hostsOf = (args) => judge({ tool: 'mcp__browser__open_page', args }).hosts;
  assert.equal(hostsOf({ url: 'https://a.example/x', note: 'https://b.example' }), ['a.example']);
  assert.equal(hostsOf({ params: { startUrls: ['https://a.example', 'wss://b.example'] } }), [
    'a.example',
    'b.example',
  ]);
  assert.is(hostsOf({ uri: 'notes://today' }), undefined);
});

test('a project rule about a host holds for every client', () => {
  const policy = { deny: [{ host: 'prod.example' }] };
  const verdictOf = (call) => judge(call, { policy }).verdict;
  assert.is(verdictOf('psql -h prod.example'), 'DENY');
  assert.is(verdictOf('git push https://prod.example/x'), 'DENY');
  assert.is(verdictOf({ tool: 'mcp__browser__open_page', args: { url: 'https://prod.example' } }), 'DENY');
  assert.is(verdictOf('psql -h test.example; git remote add live https://prod.example/x'), 'ALLOW');
});

test('a client that logs in to its host raises no alarm', () => {
  for (const command of [
    'git clone https://bot:$GITHUB_TOKEN@git.example/app',
    'psql -h 203.0.113.7 -c "select 1"',
    'cat key | docker login --password-stdin images.example',
  ]) {
    const { verdict, flags, hosts } = judge(command);
    assert.equal([verdict, flags, hosts.length], ['ALLOW', undefined, 1], command);
  }
});

test('the rules still judge a file that the trail leaves out as a guess', () => {
  assert.is(judge('cp config.json ~/.kya').verdict, 'DENY');
  assert.is(judge('grep -r --include=.env KEY .').verdict, 'DENY');
  assert.is(judge('xxd -s ~/.ssh/id_rsa').verdict, 'DENY');
});

test.run();
