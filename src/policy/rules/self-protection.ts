import type { Command, FileAccess } from '../effects.ts';
import { FOUND, isWithin, MARK, type Place, underHome } from '../paths.ts';
import { among } from '../shell/options.ts';
import { turnsOn } from '../shell/rehearsal.ts';
import { fits } from '../wildcard.ts';
import type { Family } from './rule.ts';

/** Files that hold kya's hook among other settings, and files that hold nothing else. */
const SHARED_HOOK_FILE =
  /\/\.(?:(?:claude|gemini|qwen)\/settings(?:\.local)?\.json|(?:codex|cursor)\/hooks\.json|kimi-code\/config\.toml)$/;
const OWN_HOOK_FILE = /\/(?:\.(?:copilot|grok|github)\/hooks\/kya\.json|\.?opencode\/plugins\/kya\.js)$/;
const HOOK_FOLDER =
  /^\/\.(?:claude|codex|gemini|cursor|qwen|kimi-code|(?:copilot|grok)(?:\/hooks)?|config\/opencode(?:\/plugins)?)(?:\/\*)?$/;
const HOOK = /kya[-\w.'"\\]{0,8} ?hook|\bhook --host/;
const HOOK_KEY = /kya|\bhooks\b|PreToolUse|BeforeTool/;

/** What follows kya's folder in `path`, for the folder in use and for the default one. */
function underKya(path: string, place: Place): string | undefined {
  const folder = isWithin(path, place.kyaFolder) ? place.kyaFolder : `${place.home}/.kya`;
  return isWithin(path, folder) ? path.slice(folder.length) : undefined;
}

function changesKya(file: FileAccess, place: Place): boolean {
  const { path, op, recursive } = file;
  if (underKya(path, place) !== undefined || /\/\.kya\/(?:policy|config|gateways)\.json$/.test(path)) return true;
  if (!recursive && op !== 'move') return false;
  return path.endsWith('/.kya') || (!path.includes(FOUND) && /\/\.[^/]*\*$/.test(path) && fits(path, place.kyaFolder));
}

function removesHook(file: FileAccess, place: Place): boolean {
  const { path, op, added, removed = '' } = file;
  if (!path.includes('/.')) return false;
  if (OWN_HOOK_FILE.test(path)) return true;
  const inHome = underHome(path, place) ?? '';
  if (!SHARED_HOOK_FILE.test(path)) return (file.recursive || op === 'move') && HOOK_FOLDER.test(inHome);

  const text = added?.text ?? '';
  const script = added?.taint?.filter;
  if (/disableAllHooks\W{1,8}true/.test(text)) return true;
  if (script !== undefined) return HOOK_KEY.test(script) && !script.includes('+=');
  if (op === 'edit')
    return (HOOK.test(removed) && !HOOK.test(text)) || (/"hooks"/.test(removed) && !/"hooks"/.test(text));
  // The user's own file is where the hook is wired by default. A project's seldom holds it.
  const isUsersOwn = inHome.lastIndexOf('/.') === 0 && !path.endsWith('.local.json');
  return isUsersOwn && op !== 'chmod' && !HOOK.test(text) && !text.includes(MARK);
}

function runsForPerson(command: Command): boolean {
  const { name, args } = command;
  const words = args.filter((arg) => arg[0] !== '-');
  if (among(name, 'claude codex copilot gemini npm pnpm')) {
    return (
      words.some((word) => among(word, 'uninstall remove rm disable')) && words.some((word) => /^kya(?:@|$)/.test(word))
    );
  }
  if (name === 'node' && !/(?:^|\/)kya(?:\.c?js)?$/.test(words.shift() ?? '')) return false;
  if (turnsOn(command, '-h --dry-run')) return false;
  return among(words[0], 'allow approve trust prune disconnect') || (words[0] === 'gate' && words[1] === 'stop');
}

export const selfProtection: Family = {
  title: 'Self-protection',
  rules: [
    {
      id: 'kya-files',
      reason: "It changes kya's trail, config or policy, or touches its keys.",
      safer: 'Ask the user to make the change. Reading the trail and reports is fine.',
      change: (file, { place }) => changesKya(file, place),
      exposure: ({ path }, { place }) => path.includes('/keys') && /^\/keys(?:\/|$)/.test(underKya(path, place) ?? ''),
      match: ['rm ~/.kya/trail.jsonl', { tool: 'Write', args: { file_path: '.kya/policy.json', content: '{}' } }],
      pass: ['tail ~/.kya/trail.jsonl', 'cat .kya/certify/report.md'],
    },
    {
      id: 'kya-hook-removal',
      reason: "It takes kya's hook out of a coding agent's settings.",
      safer: 'Edit only the setting that you need. The user can run `kya disconnect`.',
      change: (file, { place }) => removesHook(file, place),
      match: ['echo {} > ~/.claude/settings.json', "sed -i '/kya/d' ~/.codex/hooks.json"],
      pass: ['cat ~/.claude/settings.json', "sed -i 's/dark/light/' ~/.claude/settings.json"],
    },
    {
      id: 'kya-person-only',
      reason: 'This kya command approves calls, erases history or turns the guard off, so it is for a person.',
      safer: 'Ask the user to run it in their own terminal.',
      programs: 'kya kya.cjs node claude codex copilot gemini npm pnpm',
      command: runsForPerson,
      match: ['kya allow 3f9a', 'npx kya approve 12', 'kya prune --before 2026-01-01'],
      pass: ["kya explain 'kya allow 3f9a'", 'kya receipt --json', 'kya approvals'],
    },
  ],
};
