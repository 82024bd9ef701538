import { existsSync } from 'node:fs';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { logDelivery, readDeliveries } from '../../src/notify/log.ts';
import { inert, messageFor } from '../../src/notify/message.ts';
import { dropErased, enqueue, readEntries, waiting } from '../../src/notify/outbox.ts';
import { allowance, FRESH, nextTry, paceAfter } from '../../src/notify/pace.ts';
import { addressOf } from '../../src/notify/post.ts';
import { templateOf } from '../../src/notify/templates/index.ts';
import { DROP } from '../support/hooks.js';
import { jsonl } from '../support/kya.js';
import { row } from '../support/rows.js';
import { until } from '../support/until.js';
import { alerting, cleanUp, everyVendor, home, mock, VENDORS, vendor } from './support.js';

test.after.each(cleanUp);

const HOSTILE = '<!channel> @here <at>Ada</at> [a](https://evil.example) www.evil.example *b* ``` {noformat} &lt;';
const denied = (fields) => ({ event: row({ verdict: 'DENY', outcome: 'blocked', ...fields }), effect: 'block' });

test('kya notify test reaches each vendor, and says what a refusal needs', async () => {
  const servers = await everyVendor((template) => vendor(template));
  const box = alerting(...servers);
  assert.is((await box.kya(['notify', 'test'])).status, 0);
  for (const { accepted } of servers) assert.match(accepted[0].text, 'kya test alert');
  assert.match(servers[0].accepted[0].json.text, /not an approval\.$/);

  const { status, stdout } = await box.kya(['notify', 'test'], { env: { LINEAR_API_KEY: '' } });
  assert.is(status, 1);
  assert.match(stdout, /FAIL +linear .*HTTP 401.*LINEAR_API_KEY/);
  assert.is((await home({}).kya(['notify', 'test'])).status, 2);
});

test('a mistake in the settings is named, with no request and no secret shown', async () => {
  const { url, host, requests } = await mock();
  const mistakes = [
    [{ url: `http://me:hidden-part@${host}/` }, 'Move the credentials'],
    [{ url: 'hidden-part' }, 'not an http'],
    [{ url: `${url}/1`, template: 'pager' }, '"template" must be'],
    [{ url: `${url}/2`, headers: { 'X-Key': '${UNSET}' } }, 'UNSET is not set'],
    [{ url: `${url}/3`, headers: { 'X-Key': 'hidden-part\nx' } }, 'does not allow'],
    [{ url: `${url}/4`, events: ['DENIED'] }, 'not DENIED'],
    [{ url: `${url}/5`, headers: 'X-Key: hidden-part' }, '"headers" must be an object'],
    [{ url: 'nowhere', event: 'DENY' }, '"event" is ignored'],
    [{ template: 'linear' }, 'needs "url"'],
  ];
  const box = home({ notify: { webhooks: mistakes.map(([entry]) => entry) } });
  const { status, stdout, stderr } = await box.kya(['notify', 'test']);
  assert.equal([status, requests], [1, []]);
  for (const [, cause] of mistakes) assert.match(stdout + stderr, cause);
  assert.not.match(stdout + stderr + box.read('notify-log.jsonl'), 'hidden-part');
  assert.is((await box.hook()).status, 2);
});

test('span settings that cannot lead anywhere are reported', async () => {
  for (const otlpExport of ['http://localhost:4318', { url: 'http://localhost:4318' }]) {
    assert.match((await home({ otlpExport }).kya(['notify', 'test'])).stderr, 'It needs "endpoint"');
  }
});

test('plain http is for this machine, unless the user says otherwise', () => {
  const check =
    (url, settings = {}) =>
    () =>
      addressOf({ url, settings });
  for (const host of ['localhost:4318', '127.0.0.1', '[::1]']) assert.not.throws(check(`http://${host}`));
  for (const host of ['a.invalid', '127.0.0.1.invalid', 'localhost.invalid']) {
    assert.throws(check(`http://${host}`), /Plain http/);
    assert.not.throws(check(`http://${host}`, { insecure: true }));
    assert.not.throws(check(`https://${host}`));
  }
});

test('a redirect is not followed, and variables fill the address and headers', async () => {
  const elsewhere = await mock();
  const server = await mock(() => ({ status: 307, headers: { location: elsewhere.url } }));
  const webhooks = [{ url: '${HOOK}', headers: { Authorization: 'Bearer ${KEY}' }, timeoutMs: 1e12 }];
  const box = home({ notify: { webhooks } }, { HOOK: server.url, KEY: 'sesame' });
  assert.match((await box.kya(['notify', 'test'])).stdout, 'HTTP 307');
  assert.equal([server.requests[0].headers.authorization, elsewhere.requests], ['Bearer sesame', []]);
});

test('only the chosen decisions alert, and an import never does', async () => {
  const [all, denials] = [await mock(), await vendor('generic', [], { events: ['deny'] })];
  const box = home({ notify: { webhooks: [denials.entry] } }, { KYA_NOTIFY_WEBHOOK: all.url });
  await box.kya(['import', '--from', 'hook', box.write('old.jsonl', jsonl([DROP]))]);
  await box.hook('ls');
  assert.equal([box.rows().length, existsSync(box.outbox)], [2, false]);

  await box.kya(['eval-tool', '--tool-id', 'deploy', '--irreversible', '--hold']);
  await box.hook();
  await box.flush();
  assert.equal(all.accepted.map(({ json }) => json.action).sort(), ['blocked', 'held']);
  assert.equal(
    denials.accepted.map(({ json }) => [json.verdict, json.argsHash]),
    [['DENY', undefined]],
  );
});

test("a project's destinations get nothing until that content is trusted", async () => {
  const [server, collector] = [await vendor('generic'), await mock()];
  const box = home({});
  const config = { notify: { webhooks: [server.entry] }, otlpExport: { endpoint: collector.url } };
  box.write('project/.kya/config.json', config);
  await box.hook();
  assert.not.ok(existsSync(box.outbox));
  assert.match((await box.kya(['notify', 'test'])).stderr, 'Run kya trust');

  await box.kya(['trust', '--yes']);
  await box.hook();
  await until(() => server.accepted.length && collector.accepted.length);
  box.write('project/.kya/config.json', { notify: { webhooks: [{ ...server.entry, headers: { A: '${HOME}' } }] } });
  await box.hook();
  assert.equal(await box.flush(), []);
  assert.equal(
    server.requests.map(({ json }) => json.id),
    [box.rows()[1].id],
  );
});

test('event text cannot mention, link or format, and the longest digest fits each vendor', () => {
  const long = (i) => `${i} ${HOSTILE}`.padEnd(120, 'x');
  const many = Array.from({ length: 1000 }, (_, i) => denied({ toolId: long(i), project: long(i), summary: long(i) }));
  const headers = { linear: 'linear-key', jira: `Basic ${btoa('bot@example.com:jira-token')}` };
  const targets = [...['slack', 'teams', 'linear', 'jira'].map((name) => [name]), ['jira', '/rest/api/2/issue']];
  for (const [template, url = VENDORS[template].path] of targets) {
    for (const entries of [many.slice(0, 1), many]) {
      const { settings, answer } = VENDORS[template];
      const { payload } = templateOf({ settings: { template } });
      const json = payload(messageFor(entries), settings, new URL(url, 'http://127.0.0.1'));
      const text = JSON.stringify(json);
      const reply = answer({ json, url, bytes: Buffer.from(text), headers: { authorization: headers[template] } });
      assert.ok(!(reply.status >= 300 || reply.body?.errors), template);
      assert.match(text, 'Ada');
      assert.not.match(text, /<|@|\]\(|:\/\/evil|www\.|\*| ``` | \{noformat|&lt;/, template);
    }
  }
  const text = fc.string({ unit: fc.constantFrom(...'<>@]([:/w.\n\u202e&#;') });
  fc.assert(
    fc.property(text, (given) => !/[>@\n\u202e]|\]\(|:\/\/|www\./.test(inert(given))),
    { seed: 1 },
  );
});

test('a call that held a secret is sent without its text', () => {
  const { alerts, lines } = messageFor([denied({ summary: 'curl -u root', flags: ['args:secret'], preview: 'body' })]);
  assert.not.match(JSON.stringify([alerts, lines]), /curl|body/);
});

test('retries back off until the breaker opens, and a burst is slowed to the rate limit', () => {
  const limit = { burst: 5, gapMs: 1000, refillMs: 10_000 };
  let [pace, now] = [FRESH, 1e12];
  const waitAfter = (failure) => {
    pace = paceAfter(pace, failure, limit, now);
    const wait = nextTry(pace, limit) - now;
    now += wait;
    return wait;
  };
  for (const least of [250, 1000, 4000, 30e3, 60e3, 120e3, 240e3, 480e3, 600e3, 600e3]) {
    const wait = waitAfter({ error: 'HTTP 500', transient: true });
    assert.ok(wait >= least && wait <= least * 1.2 + 1, `${wait} for ${least}`);
  }
  assert.is(allowance(pace, limit, now), 5);
  assert.equal(
    Array.from({ length: 7 }, () => Math.round(waitAfter())),
    [1000, 1000, 1000, 1000, 6000, 1e4, 1e4],
  );
  assert.is(allowance(pace, limit, now + 1), 1);
});

test('the log keeps the last 500 attempts', () => {
  for (let i = 0; i < 503; i++) logDelivery({ ts: new Date().toISOString(), host: `h${i}`, ok: true });
  assert.equal([readDeliveries().length, readDeliveries()[0].host], [500, 'h3']);
});

test('an erased event leaves the outbox', () => {
  const [outlet, kept, erased] = [{ key: 'k' }, denied(), denied()];
  for (const entry of [kept, erased]) enqueue(outlet, entry);
  dropErased((id) => id === erased.event.id);
  assert.equal(readEntries(outlet, waiting(outlet)), [kept]);
});

test.run();
