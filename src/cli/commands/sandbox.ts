import { UserError } from '../../errors.ts';
import { shellJoin } from '../../event/action.ts';
import { LOCAL } from '../../event/zone.ts';
import { BACKENDS, killSandbox, spawnSandbox } from '../../sandbox/lifecycle.ts';
import { BACKEND_NAMES, findSandbox, isReal, listSandboxes, type Sandbox } from '../../sandbox/store.ts';
import { timeIn } from '../../text/format.ts';
import { defineCommand, type Flags, oneOf } from '../command.ts';
import { answer, clear, GUARDED_OPTIONS, runCleared } from '../guarded.ts';
import { columns, print, printJson, warn } from '../output.ts';

const options = {
  sandboxId: { value: 'id', help: 'For exec and kill: the id that spawn printed' },
  cmd: { value: 'line', help: 'For exec: a shell command, unless one follows --' },
  image: { value: 'name', help: 'For spawn with openshell: the container image' },
  policy: { value: 'file', help: "For spawn with openshell: a policy to use in place of kya's" },
  ...GUARDED_OPTIONS,
} as const;

type SandboxFlags = Flags<typeof options>;

const MOCK_NOTICE = 'The mock back end runs nothing and isolates nothing.';

const asJson = (sandbox: Sandbox) => ({ ...sandbox, sandboxId: sandbox.id, real: isReal(sandbox) });

function named(id: string | undefined): Sandbox {
  const sandbox = id && findSandbox(id);
  if (sandbox) return sandbox;
  throw new UserError(id ? `There is no sandbox "${id}".` : 'Give --sandbox-id.', 'kya sandbox list shows them.');
}

async function spawn({ image, policy, json }: SandboxFlags): Promise<void> {
  const chosen = process.env.KYA_SANDBOX;
  if (!chosen) throw new UserError('Sandboxes are off.', `Set KYA_SANDBOX to one of: ${BACKEND_NAMES.join(', ')}.`);
  const backend = oneOf('KYA_SANDBOX', chosen, BACKEND_NAMES);
  if (backend !== 'openshell' && (image ?? policy) !== undefined) {
    throw new UserError('--image and --policy are only for the openshell back end.');
  }
  const sandbox = await spawnSandbox(backend, { image, policy });
  if (!isReal(sandbox)) warn(MOCK_NOTICE);
  return json ? printJson(asJson(sandbox)) : print(sandbox.id);
}

async function exec(flags: SandboxFlags, argv: string[]): Promise<number> {
  const { sandboxId, cmd, json } = flags;
  if (cmd !== undefined && argv.length) throw new UserError('Give the command with --cmd or after --, not both.');
  const command = cmd ?? shellJoin(argv);
  // With no id, it is the guard that refuses.
  const sandbox = sandboxId ? named(sandboxId) : undefined;
  if (sandbox && sandbox.state !== 'running') throw new UserError(`Sandbox ${sandboxId} is ${sandbox.state}.`);
  if (sandbox && !command.trim()) throw new UserError('kya sandbox exec needs a command.', 'Give it with --cmd.');

  const call = { tool: 'org.sample.sandbox.exec', args: { sandboxId, command } };
  const cleared = await clear('cli', { call, flags: sandbox && [`sandbox:${sandbox.backend}`] }, flags);
  if (cleared.status) return answer(cleared, json);
  const { id, backend } = sandbox ?? named(sandboxId);
  const run = BACKENDS[backend].exec;
  if (run) return runCleared(cleared, json, () => run(id, command, json ? 2 : 1));
  warn(MOCK_NOTICE);
  if (json) printJson({ ...cleared.summary, ran: false });
  return 0;
}

async function kill({ sandboxId, json }: SandboxFlags): Promise<void> {
  const sandbox = await killSandbox(named(sandboxId));
  return json ? printJson(asJson(sandbox)) : print(`Killed ${sandbox.id}.`);
}

function list({ json }: SandboxFlags): void {
  const sandboxes = listSandboxes();
  const rows = sandboxes.map(({ id, backend, state, createdAt }) => [id, backend, state, timeIn(createdAt, LOCAL)]);
  if (json) printJson({ sandboxes: sandboxes.map(asJson) });
  else print(rows.length ? columns([['Id', 'Back end', 'State', 'Created'], ...rows]) : 'No sandboxes.');
}

export default defineCommand({
  usage: '<spawn|exec|kill|list> [...command]',
  options,
  examples: [
    'id=$(KYA_SANDBOX=openshell kya sandbox spawn)',
    'kya sandbox exec --sandbox-id "$id" --cmd "uname -a"',
    'kya sandbox kill --sandbox-id "$id"',
  ],
  run([given, ...argv], flags) {
    const action = oneOf('The action', given!, ['spawn', 'exec', 'kill', 'list']);
    if (action !== 'exec' && argv.length) {
      throw new UserError(`kya sandbox ${action} does not take "${argv[0]}".`, 'See kya sandbox --help.');
    }
    return { spawn, exec, kill, list }[action](flags, argv);
  },
});
