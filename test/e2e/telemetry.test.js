// One session of a real host, imported from both its transcript and its telemetry.
import { once } from 'node:events';
import { appendFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { scratch } from '../support/kya.js';
import { homeWith, REAL_HOSTS } from '../support/real-hosts.js';
import { scriptedModel } from '../support/scripted-model.js';

/** Each has the host send its log events to `url`, or write them to `file`. */
const TELEMETRY_ON = {
  claude(kya, url) {
    const exporter = { OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json', OTEL_EXPORTER_OTLP_ENDPOINT: url };
    Object.assign(kya.env, { CLAUDE_CODE_ENABLE_TELEMETRY: '1', OTEL_LOGS_EXPORTER: 'otlp', ...exporter });
  },
  codex(kya, url) {
    const exporter = `\n[otel.exporter.otlp-http]\nendpoint = "${url}/v1/logs"\nprotocol = "json"\n`;
    appendFileSync(join(kya.home, '.codex/config.toml'), exporter);
  },
  gemini(kya, _url, outfile) {
    const path = join(kya.home, '.gemini/settings.json');
    const telemetry = { enabled: true, target: 'local', outfile, logPrompts: false };
    kya.write(path, { ...JSON.parse(readFileSync(path, 'utf8')), telemetry });
  },
};

function countsOf(kya) {
  const { toolCalls, llmCalls, inputTokens, outputTokens, blocked } = kya.json('receipt').totals;
  return { toolCalls, llmCalls, inputTokens, outputTokens, blocked };
}

for (const [id, turnOn] of Object.entries(TELEMETRY_ON)) {
  test(`${id}: its transcript and its telemetry together count each call once`, async () => {
    const { shell, session } = REAL_HOSTS[id];
    const model = await scriptedModel([shell('echo one'), shell('echo one'), shell('cat .env')]);
    const kya = homeWith(id, model.url);
    const file = join(kya.home, 'telemetry.log');
    const collector = createServer(async (request, response) => {
      const body = await text(request);
      if (request.url === '/v1/logs') appendFileSync(file, `${body}\n`);
      response.end('{}');
    }).unref();
    await once(collector.listen(0, '127.0.0.1'), 'listening');
    turnOn(kya, `http://127.0.0.1:${collector.address().port}`, file);
    kya.run(['start', '--no-report']);
    assert.is((await kya.host(...session)).status, 0);

    const alone = scratch();
    alone.json('import', file);
    assert.is(countsOf(alone).llmCalls, 4);
    kya.json('import');
    const before = countsOf(kya);
    assert.equal([before.toolCalls, before.llmCalls, before.blocked], [3, 4, 1]);
    kya.json('import', file);
    assert.equal(countsOf(kya), before);
  });
}

test.run();
