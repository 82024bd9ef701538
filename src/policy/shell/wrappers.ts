// Programs that run other programs. `ssh host command` is not among them: it acts on another machine.

import { byName } from '../../event/by-name.ts';
import type { Command } from '../effects.ts';
import { checkLimit, fillIn } from '../limits.ts';
import { UNKNOWN } from '../paths.ts';
import { GIT_OPTIONS } from './files.ts';
import { fdCalls, findCalls } from './find.ts';
import { among, parseOptions } from './options.ts';
import { windowsToPosix } from './windows.ts';

export type Call = ({ argv: string[] } | { script: string; args?: string[] }) & {
  cwd?: string;
  variables?: [name: string, value: string][];
  /** The wrapper has taken the standard input for itself. */
  usesInput?: boolean;
};

type Unwrap = (command: Command) => Call[] | undefined;

export const SHELLS = 'sh bash zsh dash ksh ash fish csh tcsh';
export const DOCKER_OPTIONS =
  '-H --host --context -c --config -l --log-level -f --file -p --project-name --profile --env-file --project-directory --progress --ansi';
export const KUBECTL_OPTIONS =
  '-n --namespace --context --kubeconfig --cluster --user -s --server --token --as -l --selector -f --filename -o --output -c --container --grace-period --timeout --request-timeout --field-selector';
const CONTAINER_OPTIONS =
  '-e --env --env-file -u --user -w --workdir -v --volume --volumes-from --mount -p --publish --name --network --net --entrypoint --platform -l --label --index -m --memory --cpus --add-host --link -h --hostname --gpus --restart --pull --cap-add';

function callOf(words: string[], cwd?: string): Call[] | undefined {
  const start = words.findIndex((word) => !/^\w+=|^--?$/.test(word));
  if (start < 0) return undefined;
  const variables = words
    .slice(0, start)
    .map((word): [string, string] => [word.split('=', 1)[0]!, word.slice(word.indexOf('=') + 1)]);
  return [{ argv: words.slice(start), variables, cwd }];
}

/** The command follows the wrapper's options and `skip` operands of its own. */
const prefix =
  (valued = '', skip = 0): Unwrap =>
  ({ args }) => {
    const options = parseOptions(args, valued, true);
    return callOf(options.operands.slice(skip), options.values('--chdir -C --directory')[0]);
  };

/** The same, after a subcommand such as `run`. */
const after =
  (subcommands: string, valued = ''): Unwrap =>
  (command) =>
    among(command.args[0], subcommands) ? prefix(valued)({ ...command, args: command.args.slice(1) }) : undefined;

/** One word is a command line, and several are its arguments. */
const joined = (words: string[]): Call => (words.length > 1 ? { argv: words } : { script: words[0] ?? '' });

const afterDashes = (args: string[], cwd?: string) =>
  args.includes('--') ? callOf(args.slice(args.indexOf('--') + 1), cwd) : undefined;

function shell({ args, input }: Command): Call[] | undefined {
  // `+x` turns off what `-x` turns on, and `+n` undoes the option that only checks the syntax.
  const words = args.map((arg) => arg.replace(/^\+(?=[a-z]+$)/i, '-'));
  const options = parseOptions(words, '-o -O --rcfile --init-file', true);
  const [first, , ...rest] = options.operands;
  const onlyChecks = options.has('-n') && !options.has('-i') && !args.some((arg) => arg[0] === '+');
  if (onlyChecks || options.has('--version')) return undefined;
  if (options.has('-c')) return [{ script: first ?? '', args: rest }];
  const readsInput = first === undefined || first === '-' || options.has('-s');
  return readsInput ? [{ script: input.text, args: options.operands, usesInput: true }] : undefined;
}

const scriptOption: Unwrap = ({ args }) =>
  parseOptions(args, '-c --command --run')
    .values('-c --command --run')
    .map((script) => ({ script }));

function xargs({ name, args, input }: Command): Call[] {
  const options = parseOptions(args, '-I -J -n -P -L -s -d -E -a -j --max-args --max-procs --delimiter', true);
  checkLimit(input.text.length);
  const listed = options.operands.indexOf(':::');
  const words = listed < 0 ? options.operands : options.operands.slice(0, listed);
  const given = listed < 0 ? input.text.match(/\S+/g) : options.operands.slice(listed + 1);
  const items = given?.length ? given : [UNKNOWN];
  const slot = options.values('-I -J --replace')[0] || '{}';
  if (!words.length) return [{ argv: ['echo', ...items], usesInput: true }];
  const lines = words.some((word) => word.includes(slot)) ? fillIn(words, slot, items) : [words.concat(items)];
  return lines.map((argv) => ({ usesInput: true, ...(name === 'xargs' ? { argv } : { script: argv.join(' ') }) }));
}

function container({ args }: Command): Call[] | undefined {
  let words = parseOptions(args, DOCKER_OPTIONS, true).operands;
  if (among(words[0], 'compose container')) words = parseOptions(words.slice(1), DOCKER_OPTIONS, true).operands;
  if (!among(words[0], 'exec run')) return undefined;
  const options = parseOptions(words.slice(1), CONTAINER_OPTIONS, true);
  const [image = '', ...rest] = options.operands;
  // These images have the tool as their entry point.
  const tool = /\/(terraform|kubectl|aws)(?:-cli)?(?::|$)/.exec(image)?.[1];
  const variables = options.values('-e --env').filter((word) => word.includes('='));
  return callOf(variables.concat(tool ?? [], rest), options.values('-w --workdir')[0] ?? UNKNOWN);
}

function powershell({ args, input }: Command): Call[] | undefined {
  const at = args.findIndex((arg) => /^-(?:c|command|e|ec|enc|encodedcommand)$/i.test(arg));
  if (at < 0) return [{ script: windowsToPosix(args.findLast((arg) => arg.includes(' ')) ?? input.text) }];
  // In double quotes, the calling shell has taken `$env:NAME` for a variable of its own.
  const text = args
    .slice(at + 1)
    .join(' ')
    .replace(/¤env¤:/gi, '$env:');
  return [{ script: windowsToPosix(/^-c/i.test(args[at]!) ? text : Buffer.from(text, 'base64').toString('utf16le')) }];
}

/** What git runs for each submodule, each rebased commit or each step of a search. */
function git({ args }: Command): Call[] | undefined {
  if (!args.some((arg) => among(arg, 'submodule rebase bisect'))) return undefined;
  const [action, ...rest] = parseOptions(args, GIT_OPTIONS, true).operands;
  const [step, ...words] = parseOptions(rest, '', true).operands;
  if (action === 'submodule' && step === 'foreach') return [joined(parseOptions(words, '', true).operands)];
  if (action === 'bisect' && step === 'run') return callOf(words);
  return action === 'rebase'
    ? parseOptions(rest, '-x --exec')
        .values('-x --exec')
        .map((script) => ({ script }))
    : undefined;
}

function tmux({ args }: Command): Call[] | undefined {
  const [action, ...rest] = parseOptions(args, '-L -S -f', true).operands;
  const { operands } = parseOptions(rest, '-s -n -t -c -x -y -e', true);
  if (among(action, 'send send-keys'))
    return [{ script: operands.map((key) => (among(key, 'Enter C-m') ? '\n' : key)).join(' ') }];
  return among(action, 'new new-session neww new-window splitw split-window') ? [joined(operands)] : undefined;
}

function dotenv({ args }: Command): Call[] | undefined {
  const words = parseOptions(args, '-e -f --file -v', true).operands;
  return among(words[0], 'list get') ? undefined : callOf(words.slice(words[0] === 'run' ? 1 : 0));
}

const SUDO = prefix('-u --user -g --group -h --host -p --prompt -D --chdir -R -T -U');

const WRAPPERS = byName<Unwrap>({
  'sudo doas': (command) => SUDO(command) ?? (parseOptions(command.args).has('-i -s') ? [{ argv: ['sh'] }] : undefined),
  'nohup builtin setsid busybox unbuffer chronic winpty noglob torsocks ssh-agent pkexec fakeroot': prefix(),
  'sshpass proxychains proxychains4': prefix('-p -f -d -P'),
  screen: (command) => (command.args.includes('-X') ? undefined : prefix('-S -t -c -Logfile')(command)),
  direnv: ({ args }) => (args[0] === 'exec' ? callOf(args.slice(2)) : undefined),
  tmux,
  git,
  'nice ionice stdbuf time exec caffeinate strace xvfb-run': prefix('-n -c -o -e -f -a --adjustment'),
  'timeout gtimeout': prefix('-s --signal -k --kill-after', 1),
  'chroot taskset gosu su-exec': prefix('', 1),
  'npx bunx pnpx uvx cross-env': prefix('-p --package --from --with -e'),
  'dotenv dotenvx': (command) => afterDashes(command.args) ?? dotenv(command),
  'uv poetry pipenv pdm pipx conda railway doppler heroku': after(
    'run',
    '--with --python -n --env-file -e --environment -s --service -a --app',
  ),
  'npm pnpm yarn bun bundle': (command) =>
    among(command.args[0], 'kya prisma wrangler') ? callOf(command.args) : after('exec dlx x')(command),
  'aws-vault op mise infisical kya': ({ args }) => (among(args[0], 'exec run wrap') ? afterDashes(args) : undefined),
  'kubectl oc': ({ args }) => (args.includes('exec') || args.includes('run') ? afterDashes(args, UNKNOWN) : undefined),
  'docker podman nerdctl docker-compose podman-compose': container,
  'su script nix-shell': scriptOption,
  runuser: (command) => afterDashes(command.args) ?? scriptOption(command),
  flock: (command) => (command.args.includes('-c') ? scriptOption(command) : prefix('-w -E', 1)(command)),
  wsl: prefix('-d --distribution -u --user'),
  command: (command) => (among(command.args[0], '-v -V') ? undefined : prefix()(command)),
  env: (command) =>
    command.args[0] === '-S' ? [{ script: command.args.slice(1).join(' ') }] : prefix('-u --unset -C --chdir')(command),
  watch: ({ args }) => [{ script: parseOptions(args, '-n --interval', true).operands.join(' ') }],
  eval: ({ args }) => [{ script: args.join(' ') }],
  trap: ({ args }) => [{ script: args[0] ?? '' }],
  'xargs parallel': xargs,
  find: findCalls,
  'fd fdfind': fdCalls,
  'powershell pwsh': powershell,
  cmd: ({ args }) => [
    { script: windowsToPosix(args.slice(args.findIndex((arg) => /^\/+[ck]$/i.test(arg)) + 1).join(' ')) },
  ],
  [SHELLS]: shell,
});

/** What a command runs in its turn, or `undefined` if it does the work itself. */
export const innerCalls: Unwrap = (command) => WRAPPERS.get(command.name)?.(command);
