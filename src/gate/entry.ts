// Rewrites a host's entry for a stdio server so that it starts behind the shim, and back.
import type { Launch } from '../hosts/host.ts';

/** The listener's name in a host's config. */
export const GATE_SERVER_KEY = 'kya-gate';

export const WINDOWS_SHIM_NOTICE =
  'These servers now start through kya. Run kya disconnect --all before you remove kya or Node, or they will not start.';

export interface Install {
  node: string;
  bin: string;
  /** Hosts give a server few of their variables, so `KYA_HOME` travels as an argument. */
  kyaHome?: string;
  platform: NodeJS.Platform;
}

/** Carries the server's NODE_OPTIONS past the shim, whose own Node would load its modules and take its debug port. */
export const SERVER_NODE_OPTIONS = 'KYA_SERVER_NODE_OPTIONS';

/** Starts the shim or, if Node or kya has gone, the bare server. It spells no variable in a way that a host expands. */
const SHIM_OR_SERVER = [
  'if [ -x "$1" ] && [ -f "$2" ]',
  `then eval '${SERVER_NODE_OPTIONS}=$''NODE_OPTIONS'; export ${SERVER_NODE_OPTIONS}; unset NODE_OPTIONS; exec "$@"`,
  'fi; while [ "$1" != -- ]; do shift; done; shift; exec "$@"',
].join('; ');

/** The entry as it was before `toShim`, or `undefined` if it is not behind the shim. */
export function fromShim({ args }: Launch): Launch | undefined {
  const end = args.indexOf('--');
  const own = args.slice(0, Math.max(end, 0));
  const shimmed = own.some((arg, i) => arg === 'gate' && own[i + 1] === 'shim' && own[i + 2]?.startsWith('--server'));
  const [command, ...rest] = args.slice(end + 1);
  return shimmed && command !== undefined ? { command, args: rest } : undefined;
}

/** An entry that is already behind the shim is pointed at this install, not wrapped twice. */
export function toShim(name: string, launch: Launch, { node, bin, kyaHome, platform }: Install): Launch {
  const { command, args } = fromShim(launch) ?? launch;
  const home = kyaHome ? [`--kya-home=${kyaHome}`] : [];
  const shim = [bin, 'gate', 'shim', `--server=${name}`, ...home, '--', command, ...args];
  return platform === 'win32'
    ? { command: node, args: shim }
    : { command: '/bin/sh', args: ['-c', SHIM_OR_SERVER, 'kya-shim', node, ...shim] };
}
