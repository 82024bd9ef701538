// A Claude Code history as the host writes it: a line for each content block, tool results, subagents and forks.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seeded } from './random.js';

const MODELS = ['claude-sonnet-4-6', 'claude-opus-4-6', 'claude-haiku-4-5-20251001'];
const START = Date.parse('2026-11-01T08:00:00Z');
const MONTH_MS = 30 * 86_400_000;

const random = seeded(4);
const uuid = () => [8, 4, 4, 4, 12].map(random.hex).join('-');
const code = (length) =>
  Array.from(
    { length: Math.ceil(length / 55) },
    () => `  const ${random.word()} = await ${random.word()}("${random.word()}", ${random.int(500)});`,
  ).join('\n');
/** Most results are short, and a few are long. */
const size = (mean) => 20 + Math.floor(random.next() ** 3 * mean * 4);

/** Each gives a tool's name, its input and its result. The first are the most used. */
const TOOLS = [
  () => ['Bash', { command: random.command(), description: random.prose(30) }, random.prose(size(300))],
  (file_path) => ['Read', { file_path }, code(size(1800))],
  (file_path) => ['Edit', { file_path, old_string: code(size(100)), new_string: code(size(150)) }, 'File updated.'],
  () => ['Grep', { pattern: random.word(), path: 'src' }, Array.from({ length: 6 }, random.path).join('\n')],
  (file_path) => ['Write', { file_path, content: code(size(600)) }, 'File created.'],
  () => ['mcp__tracker__search_issues', { query: random.prose(20) }, random.prose(size(400))],
];

function conversation(calls, shared, time) {
  const lines = [];
  const add = (type, message, extra) => {
    time += 200 + random.int(4000);
    const ids = { parentUuid: lines.at(-1)?.uuid ?? null, uuid: uuid(), timestamp: new Date(time).toISOString() };
    lines.push({ ...shared, version: '2.1.90', gitBranch: 'main', type, message, ...extra, ...ids });
  };
  const model = random.common(MODELS);
  for (let call = 0; call < calls; call++) {
    if (call % 12 === 0) add('user', { role: 'user', content: random.prose(size(150)) });
    const [name, input, result] = random.common(TOOLS)(`${shared.cwd}/${random.path()}`);
    const toolUse = call % 12 < 11 && { type: 'tool_use', id: `toolu_${random.hex(24)}`, name, input };
    const text = (!toolUse || random.next() < 0.4) && { type: 'text', text: random.prose(size(120)) };
    const id = `msg_${random.hex(24)}`;
    const requestId = `req_${random.hex(24)}`;
    const usage = {
      input_tokens: 1 + random.int(9),
      cache_creation_input_tokens: random.int(3000),
      cache_read_input_tokens: 15_000 + call * 600,
    };
    [text, toolUse].filter(Boolean).forEach((block, i, blocks) => {
      const output_tokens = i === blocks.length - 1 ? 40 + random.int(600) : 2;
      add(
        'assistant',
        { model, id, role: 'assistant', content: [block], usage: { ...usage, output_tokens } },
        { requestId },
      );
    });
    if (!toolUse) continue;
    const block = { type: 'tool_result', tool_use_id: toolUse.id, content: result, is_error: random.next() < 0.04 };
    add('user', { role: 'user', content: [block] }, { toolUseResult: { stdout: result } });
  }
  return lines;
}

/** Writes about `modelCalls` distinct model calls under `home`, and gives their exact number, the files and their size. */
export function writeClaudeHistory(home, modelCalls) {
  let calls = 0;
  let bytes = 0;
  const paths = [];
  function write(folder, name, lines) {
    const text = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
    mkdirSync(folder, { recursive: true });
    paths.push(join(folder, `${name}.jsonl`));
    writeFileSync(paths.at(-1), text);
    bytes += Buffer.byteLength(text);
  }
  while (calls < modelCalls) {
    const shared = { isSidechain: false, cwd: `/home/dev/project-${random.int(12)}`, sessionId: uuid() };
    const folder = join(home, '.claude/projects', shared.cwd.replaceAll('/', '-'));
    const time = START + (calls / modelCalls) * MONTH_MS;
    const length = 10 + random.int(240);
    const lines = conversation(length, shared, time);
    write(folder, shared.sessionId, lines);
    calls += length;
    if (random.next() < 0.3) {
      const agentId = random.hex(17);
      const work = conversation(20, { ...shared, isSidechain: true, agentId }, time + 60_000);
      write(join(folder, shared.sessionId, 'subagents'), `agent-${agentId}`, work);
      calls += 20;
    }
    if (random.next() < 0.05) {
      const sessionId = uuid();
      write(
        folder,
        sessionId,
        lines.map((line) => ({ ...line, sessionId })),
      );
    }
  }
  return { calls, bytes, paths };
}
