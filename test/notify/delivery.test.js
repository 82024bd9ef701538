import { existsSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { until } from '../support/until.js';
import { alerting, cleanUp, everyVendor, HANG, VENDORS, vendor } from './support.js';

test.after.each(cleanUp);

const logOf = (box) => box.read('notify-log.jsonl').trim().split('\n').map(JSON.parse);
const idsIn = ({ json }) => (json.events ?? [json]).map(({ id }) => id);

test('every vendor gets the alert once after a 429, a 5xx, a hang, or an error inside a 200', async () => {
  const troubles = (template) => [
    ['HTTP 429', { status: 429, headers: { 'retry-after': '1' } }],
    ['HTTP 503', { status: 503 }],
    ['No answer in time', HANG],
    ...(VENDORS[template].hidden ? [['reported|throttling', { body: VENDORS[template].hidden }]] : []),
  ];
  const cases = Object.keys(VENDORS).flatMap((template) => troubles(template).map((one) => [template, ...one]));
  const servers = await Promise.all(cases.map(([template, , reply]) => vendor(template, [reply], { timeoutMs: 2000 })));
  const box = alerting(...servers);
  assert.is((await box.hook()).status, 2);
  await until(() => servers.every(({ accepted }) => accepted.length));
  assert.ok((await box.flush()).every(({ waiting }) => waiting === 0));

  for (const [i, { host, accepted, requests }] of servers.entries()) {
    const attempts = logOf(box).filter((row) => row.host === host);
    assert.equal([accepted.length, attempts.map(({ ok }) => ok)], [1, [false, true]], cases[i].join());
    assert.match(attempts[0].error, new RegExp(cases[i][1]));
    assert.match(accepted[0].text, box.rows()[0].id);
    if (cases[i][1] === 'HTTP 429') assert.ok(requests[1].at >= requests[0].at + 1000, 'Retry-After is kept');
  }
  assert.not.match(box.read('notify-log.jsonl'), /hidden-part|linear-key/);
});

test('the next call of any kind picks up after a flusher that was killed mid-request', async () => {
  const servers = await everyVendor((template) => vendor(template, [HANG], { timeoutMs: 60_000 }));
  const box = alerting(...servers);
  await box.hook();
  await until(() => servers.every(({ requests }) => requests.length));
  box.killFlusher();
  await until(async () => (await box.hook('ls')).status === 0 && servers.every(({ accepted }) => accepted.length));
  await box.flush();
  for (const { accepted } of servers) assert.is(accepted.length, 1);
});

test('a refusal opens the breaker for every process, and what came meanwhile arrives as one digest', async () => {
  const server = await vendor('generic', [{ status: 404 }]);
  const box = alerting(server);
  await box.hook();
  await until(() => existsSync(`${box.home}/.kya/notify-log.jsonl`));
  await Promise.all(Array.from({ length: 5 }, () => box.hook()));
  const [{ waiting, error }] = await box.flush();
  assert.equal([waiting, error, server.requests.length], [6, 'HTTP 404', 1]);
  assert.match((await box.kya(['doctor'])).stdout, /failed last time \(HTTP 404\)/);

  assert.is((await box.flush('--now'))[0].waiting, 0);
  assert.equal(
    server.accepted.map(({ json }) => [json.type, json.count]),
    [['kya.digest', 6]],
  );
  assert.equal(
    idsIn(server.accepted[0]).sort(),
    box
      .rows()
      .map(({ id }) => id)
      .sort(),
  );
});

test('a long Retry-After holds in another process, even with --now', async () => {
  const later = new Date(Date.now() + 1_800_000).toUTCString();
  const server = await vendor('slack', [{ status: 429, headers: { 'retry-after': later } }]);
  const box = alerting(server);
  await box.hook();
  await until(() => server.requests.length);
  const [{ waiting, nextTryAt }] = await box.flush('--now');
  assert.equal([waiting, Date.parse(nextTryAt), server.requests.length], [1, Date.parse(later), 1]);
});

test('hooks that run at once send each alert exactly once', async () => {
  const server = await vendor('generic');
  const box = alerting(server);
  await Promise.all(Array.from({ length: 10 }, () => box.hook()));
  await until(async () => (await box.flush())[0].waiting === 0);
  assert.equal(
    server.accepted.flatMap(idsIn).sort(),
    box
      .rows()
      .map(({ id }) => id)
      .sort(),
  );
});

test('a body that was refused goes without the text of its call', async () => {
  const server = await vendor('generic', [{ status: 403 }]);
  const box = alerting(server);
  await box.hook();
  await until(async () => (await box.flush())[0].error);
  await box.flush('--now');
  assert.match(server.requests[0].text, '--force');
  assert.not.match(server.accepted[0].text, '--force');
});

test.run();
