// A small trail with one of everything, and a live report to test against.
import { once } from 'node:events';
import { hold } from '../../src/approvals/hold.ts';
import { Recorder } from '../../src/record/recorder.ts';
import { imported, modelCall, row } from './rows.js';

const DAY = 86_400;

export function sampleRows() {
  const api = { project: 'shop-api', product: 'claude', sessionId: 'session-api', device: 'ab12cd34', outcome: 'ok' };
  const web = { project: 'storefront', product: 'grok', sessionId: 'session-web', device: 'ab12cd34', outcome: 'ok' };
  const stopped = { verdict: 'DENY', reasonCode: 'NEVER_EVENT', outcome: 'blocked' };
  const failed = { verdict: 'DENY', reasonCode: 'IMPORTED_ERROR', outcome: 'error' };
  return [
    modelCall({ ...api, at: 0, id: 'plan', inputTokens: 12_000, outputTokens: 300, latencyMs: 2100 }),
    row({ ...api, at: 3, id: 'task', toolId: 'Task', summary: 'description="Review billing"', latencyMs: 9000 }),
    row({
      ...api,
      at: 4,
      id: 'read',
      parentId: 'task',
      agentId: 'reviewer',
      toolId: 'Read',
      summary: 'src/billing.ts',
      targetClass: 'project',
      latencyMs: 12,
    }),
    row({
      ...api,
      at: 20,
      id: 'env',
      summary: 'cat .env',
      ruleId: 'secret-read-env',
      targetClass: 'secret',
      argsHash: 'feedfacecafe1',
      ...stopped,
    }),
    imported({
      ...api,
      at: 30,
      id: 'push',
      summary: 'git push --force origin main',
      ruleId: 'git-force-push',
      targetClass: 'git',
    }),
    row({
      ...web,
      at: DAY,
      id: 'write',
      toolId: 'Write',
      summary: 'write src/cart.ts',
      preview: 'export const total = 0;\n',
      targetClass: 'project',
    }),
    imported({
      ...web,
      at: DAY + 5,
      id: 'transfer',
      toolId: 'mcp__stripe__create_transfer',
      server: 'stripe',
      summary: 'amount=900',
      error: 'Insufficient funds',
      ...failed,
    }),
    row({
      ...web,
      at: DAY + 9,
      id: 'deploy',
      summary: 'deploy production',
      verdict: 'REQUIRE_APPROVE',
      reasonCode: 'HIGH_STAKES_WRITE',
    }),
    row({ ...web, at: 2 * DAY, id: 'leak', summary: 'git remote -v', flags: ['output:secret', 'secret:github-token'] }),
    modelCall({ ...web, at: 2 * DAY + 5, id: 'local', model: 'in-house-7b', inputTokens: 500, outputTokens: 50 }),
  ];
}

/** Runs `kya receipt --live` on any free port. `at` gives the address of a path, with the reader's token. */
export async function startReport(kya, env) {
  const child = kya.start(['receipt', '--live', '--json'], { env: { KYA_RECEIPT_PORT: '0', ...env } });
  const ended = once(child, 'close');
  const { url } = JSON.parse(await once(child.stdout, 'data'));
  return {
    child,
    url,
    at: (path, params = {}) => `${url.replace('/?', `${path}?`)}&${new URLSearchParams(params)}`,
    stop: () => child.kill() && ended,
  };
}

/** Opens an approval ticket in the scratch home, as a held call does. */
export function holdCall(kya) {
  process.env.KYA_HOME = kya.home;
  const call = { tool: 'mcp__stripe__create_refund', args: { charge: 'ch_1', amount: 900 } };
  return hold(new Recorder({ source: 'sdk', hold: true }).before({ call, irreversible: true }), call, kya.project);
}
