// NVIDIA OpenShell, through its CLI and whichever gateway that is set to use.
import { readText } from '../config/read.ts';
import { writePrivate } from '../config/write.ts';
import { messageOf, UserError } from '../errors.ts';
import { runCommand } from '../wrap/run.ts';
import { type Backend, control, needProgram } from './backend.ts';
import { sandboxPath } from './store.ts';

/** The first with `sandbox create --detach`. */
const MIN_VERSION = '0.0.111';

/** OpenShell denies traffic that no network policy names. With Landlock's default, files may go unconfined. */
const POLICY = `version: 1
filesystem_policy:
  include_workdir: true
  read_only: [/bin, /usr, /lib, /etc, /proc, /dev/urandom]
  read_write: [/sandbox, /tmp, /dev/null]
landlock:
  compatibility: hard_requirement
network_policies: {}
`;

const environment = () => ({ ...process.env, OPENSHELL_TELEMETRY_ENABLED: 'false' });
const openshell = (...args: string[]) => control('openshell', args, environment());

function checkVersion(): void {
  const version = /\d{1,9}\.\d{1,9}\.\d{1,9}/.exec(openshell('--version'))?.[0];
  if (!version || version.localeCompare(MIN_VERSION, 'en', { numeric: true }) < 0) {
    throw new UserError(`kya needs openshell ${MIN_VERSION} or later; this is ${version ?? 'of no known version'}.`);
  }
}

async function kill(id: string): Promise<void> {
  try {
    openshell('sandbox', 'delete', id);
  } catch (error) {
    // It may have been deleted by hand. If the gateway is what failed, the list fails too.
    if (openshell('sandbox', 'list', '--names').split(/\s+/).includes(id)) throw error;
  }
}

export const openshellBackend: Backend = {
  async spawn(id, { image, policy }) {
    checkVersion();
    const path = sandboxPath(id, 'policy.yaml');
    writePrivate(path, policy === undefined ? POLICY : readText(policy));
    const from = image === undefined ? [] : [`--from=${image}`];
    try {
      // Without --no-auto-providers the CLI may hand the sandbox this machine's API keys.
      openshell('sandbox', 'create', '--name', id, '--policy', path, '--detach', '--no-auto-providers', ...from);
    } catch (error) {
      // A sandbox that failed to start stays on the gateway.
      await kill(id).catch(() => {
        throw new UserError(messageOf(error), `If the gateway lists ${id}, delete it there.`);
      });
      throw error;
    }
  },
  exec(id, command, stdout) {
    const argv = [needProgram('openshell'), 'sandbox', 'exec', '--name', id, '--no-tty', '--', 'sh', '-c', command];
    // The CLI reads its input to the end before it starts.
    return runCommand(argv, { env: environment(), stdio: ['ignore', stdout, 2] });
  },
  kill,
};
