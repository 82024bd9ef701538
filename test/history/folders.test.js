import { test } from 'uvu';
import * as assert from 'uvu/assert';
import claude from '../../importers/claude.ts';
import codex from '../../importers/codex.ts';
import { draftsOf } from '../support/drafts.js';

const timestamp = '2026-03-02T10:00:00Z';
const toolsOf = (importer, records) => draftsOf(importer, records).filter(({ kind }) => kind === 'tool');

test('claude: a call has the folder of its own record, and the arguments that the model gave', () => {
  const bash = (cwd, id) => ({
    type: 'assistant',
    sessionId: 's',
    timestamp,
    cwd,
    message: { id, content: [{ type: 'tool_use', id, name: 'Bash', input: { command: 'ls' } }] },
  });
  const drafts = toolsOf(claude, [bash('/w/app', 'a'), bash('/w/app/web', 'b'), bash(undefined, 'c')]);
  assert.equal(
    drafts.map(({ cwd }) => cwd),
    ['/w/app', '/w/app/web', '/w/app/web'],
  );
  assert.equal(drafts[1].call.args, { command: 'ls' });
});

test("codex: a call has its turn's folder, and the thread's repository while it stays there", () => {
  const remote = 'git@example.com:team/app.git';
  const line = (type, payload) => ({ timestamp, type, payload });
  const turn = (cwd) => [
    line('turn_context', { cwd }),
    line('response_item', { type: 'function_call', name: 'shell', call_id: cwd, arguments: '{"workdir":"/tmp"}' }),
  ];
  const meta = line('session_meta', { id: 't', cwd: '/w/app', git: { repository_url: remote } });
  const drafts = toolsOf(codex, [meta, ...['/w/app', '/w/app/web', '/w/apple'].flatMap(turn)]);
  assert.equal(
    drafts.map((draft) => [draft.cwd, draft.remote]),
    [
      ['/w/app', remote],
      ['/w/app/web', remote],
      ['/w/apple', undefined],
    ],
  );
});

test.run();
