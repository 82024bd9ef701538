// The entry of dist/hook.cjs, which src/hook/launch.ts runs for every tool call.
import { claude } from '../hosts/claude.ts';
import { answer } from './answer.ts';
import { runHook } from './run.ts';

/** It never refuses its arguments: to a host, a usage error's exit code would mean deny. */
export function main(args: string[]): number {
  const words = args.flatMap((arg) => (arg.startsWith('--') && arg.includes('=') ? arg.split(/=(.*)/s, 2) : arg));
  const value = (flag: string) => (words.includes(flag) ? words[words.indexOf(flag) + 1] : undefined);
  return runHook({
    host: value('--host'),
    kyaHome: value('--kya-home'),
    strict: words.includes('--strict'),
    plugin: words.includes('--plugin'),
    hold: words.includes('--hold'),
    offline: words.includes('--offline'),
  });
}

const TYPICAL_CALLS = [
  ['Bash', { command: 'cd "$HOME/app" && X=1 npm test -- a/*.js 2>&1 | tail -n 5 >log; git commit -m "$(cat notes)"' }],
  ['Bash', { command: 'rm -rf build; grep -rn x src; curl -s https://example.com; cat .env; git push -f' }],
  ['Read', { file_path: 'a.ts' }],
  ['Write', { file_path: 'a.ts', content: 'text' }],
  ['mcp__github__get_issue', { number: 1 }],
] as const;

/** V8 compiles a function when it first runs, so these calls decide what the cached bytecode holds. */
export function warmUp(): void {
  for (const [tool_name, tool_input] of TYPICAL_CALLS) {
    for (const hook_event_name of ['PreToolUse', 'PostToolUse']) {
      answer({ hook_event_name, tool_name, tool_input, tool_use_id: '1' }, claude, { dryRun: true, onProblem() {} });
    }
  }
}
