import { kyaPath } from '../../config/home.ts';
import { messageOf, UserError } from '../../errors.ts';
import { sendAlert } from '../../notify/alerts.ts';
import { unknownKeys, untrusted } from '../../notify/check.ts';
import { outletsIn, resume } from '../../notify/flush.ts';
import { TEST_MESSAGE } from '../../notify/message.ts';
import type { Outlet } from '../../notify/outlets.ts';
import { hostOf } from '../../notify/post.ts';
import { findTemplate, templateName } from '../../notify/templates/index.ts';
import { defineCommand, JSON_OPTION, oneOf } from '../command.ts';
import { columns, print, printJson, warn } from '../output.ts';

async function test(outlet: Outlet) {
  const failure = await sendAlert(outlet, TEST_MESSAGE);
  if (!failure) resume(outlet);
  const { status, error, reply, transient } = failure ?? {};
  const fix = status && !transient ? findTemplate(outlet)?.needs : undefined;
  return { host: hostOf(outlet), template: templateName(outlet), ok: !failure, status, error, reply, fix };
}

export default defineCommand({
  usage: '<test>',
  options: { ...JSON_OPTION },
  examples: ['kya notify test', 'KYA_NOTIFY_WEBHOOK=https://example.com/hook kya notify test'],
  async run([action = ''], { json }) {
    oneOf('The action', action, ['test']);
    const problems = untrusted(process.cwd()).map(({ text, fix }) => `${text} ${fix}`);
    const outlets = outletsIn(process.cwd(), (error) => problems.push(messageOf(error)));
    const webhooks = outlets.filter(({ kind }) => kind === 'alerts');
    if (webhooks.length === 0) {
      const fix = `Set KYA_NOTIFY_WEBHOOK, or add "notify" to ${kyaPath('config.json')}.`;
      throw new UserError('There is no destination for alerts.', problems.join('\n') || fix);
    }
    for (const problem of problems) warn(`kya: ${problem}`);
    for (const { text, fix } of webhooks.flatMap(unknownKeys)) warn(`kya: ${text} ${fix}`);
    const destinations = await Promise.all(webhooks.map(test));
    const ok = problems.length === 0 && destinations.every((destination) => destination.ok);
    const rows = destinations.map(({ ok, template, host, error, reply, fix }) => [
      ok ? 'ok' : 'FAIL',
      template,
      host,
      [error, reply, fix].filter(Boolean).join('  '),
    ]);
    if (json) printJson({ ok, destinations });
    else print(columns(rows));
    return ok ? 0 : 1;
  },
});
