import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { answerUnaided } from '../../src/hook/answer.ts';
import { codex } from '../../src/hosts/codex.ts';

test("the hook's net reads a command in its host's shell", () => {
  const denialOf = (command) => {
    const payload = {
      hook_event_name: 'PreToolUse',
      cwd: 'C:\\Users\\ann\\app',
      tool_name: 'Bash',
      tool_input: { command },
    };
    return answerUnaided(payload, codex, { onProblem() {} }).denial;
  };
  assert.match(denialOf('git push origin main `\n  --force') ?? '', 'git-force-push');
  assert.not.ok(denialOf('git push origin `\n  main'));
});

test.run();
