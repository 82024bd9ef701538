// Writes a large trail of believable sessions, with varied text, straight into a home.
import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { seeded } from './random.js';

const MODELS = ['claude-sonnet-4-5', 'gpt-5', 'claude-opus-4-1', 'gemini-2.5-pro', 'claude-haiku-4-5'];
const PRODUCTS = ['claude', 'codex', 'gemini', 'copilot', 'grok'];
const TOOLS = ['Bash', 'Read', 'Edit', 'Grep', 'Write', 'mcp__github__get_issue', 'mcp__postgres__query', 'WebFetch'];
const RISKS = [
  ['git-force-push', 'git push --force origin main', 'git'],
  ['secret-read-env', 'cat .env', 'secret'],
  ['terraform-destroy', 'terraform destroy -auto-approve', 'infra'],
];
const ERRORS = ['Exit code 1', '429 Too Many Requests', 'bash: jq: command not found', 'timed out after 120s'];
const MONTH_MS = 30 * 86_400_000;

function modelCall(random, session, turn) {
  const inputTokens = 12_000 + turn * 300 + random.int(3000);
  const usage = { inputTokens, outputTokens: 20 + random.int(900), cacheReadTokens: inputTokens - random.int(3000) };
  return { kind: 'llm', outcome: 'ok', model: session.model, ...usage };
}

function toolCall(random, live) {
  const toolId = random.common(TOOLS);
  const summary = `${toolId === 'Bash' ? random.command() : random.path()} ${random.prose(40)}`.slice(0, 64);
  const server = toolId.split('__')[1];
  const call = { kind: 'tool', toolId, server, targetClass: server ? 'mcp' : 'project', summary };
  Object.assign(call, { argsHash: random.hex(13), outcome: 'ok', latencyMs: 5 + random.int(random.int(4000)) });
  const chance = random.next();
  if (chance < 0.002) {
    const [ruleId, summary, targetClass] = random.common(RISKS);
    const stopped = live && { verdict: 'DENY', reasonCode: 'NEVER_EVENT', outcome: 'blocked' };
    return { ...call, toolId: 'Bash', server: undefined, ruleId, summary, targetClass, ...stopped };
  }
  if (chance < 0.003) return { ...call, flags: ['output:pii', 'pii:email'] };
  if (chance > 0.04) return call;
  return {
    ...call,
    outcome: 'error',
    error: random.common(ERRORS),
    ...(!live && { verdict: 'DENY', reasonCode: 'IMPORTED_ERROR' }),
  };
}

/** Gives the trail's path. The events span the 30 days before `end`, in sessions of `sessionSize` on average. */
export function writeTrail(home, events, { seed = 1, sessionSize = 200, end = Date.now() } = {}) {
  const random = seeded(seed);
  const path = join(home, '.kya', 'trail.jsonl');
  mkdirSync(join(home, '.kya'), { recursive: true });
  for (let written = 0; written < events; ) {
    const session = { model: random.common(MODELS), live: random.next() < 0.3 };
    const product = random.common(PRODUCTS);
    const shared = {
      sessionId: random.hex(32),
      project: `${random.word()}-app`.slice(0, 9),
      product,
      device: '3fa2c41b',
    };
    let time = end - MONTH_MS + random.next() * (MONTH_MS - sessionSize * 20_000);
    const lines = [];
    for (let turn = 0, size = 1 + random.int(sessionSize * 2); turn < size && written < events; turn++, written++) {
      time += random.int(9000);
      const isModel = random.next() < 0.35;
      const live = session.live && !isModel;
      const origin = live
        ? { host: 'ide', source: 'hook', reasonCode: 'OBSERVED' }
        : { host: 'import', source: product, reasonCode: 'IMPORTED' };
      const head = {
        v: 1,
        id: random.hex(16),
        ts: new Date(time).toISOString(),
        ...shared,
        ...origin,
        verdict: 'ALLOW',
        mode: 'observe',
        // At least today's, so that the text is not masked again.
        masking: 99,
      };
      lines.push(JSON.stringify({ ...head, ...(isModel ? modelCall(random, session, turn) : toolCall(random, live)) }));
    }
    appendFileSync(path, `${lines.join('\n')}\n`);
  }
  return path;
}
