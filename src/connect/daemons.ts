// Doctor's check of the background processes, which outlive upgrades and the folders that they were started in.
import { existsSync } from 'node:fs';
import { type Daemon, findDaemon, whyOutdated } from '../daemon.ts';
import { GATE } from '../gate/address.ts';
import { DAEMON as REPORT } from '../live/address.ts';

const DAEMONS = [
  { name: REPORT, title: 'The live report', restart: 'kya start' },
  { name: GATE, title: "The gate's listener", restart: 'kya gate run' },
];

/** The report starts kya anew for each page and each import. Only Linux can start a Node that has been deleted. */
const cannotStartKya = ({ install }: Daemon) =>
  install && !(existsSync(install.program) && (process.platform === 'linux' || existsSync(install.node)));

export async function checkDaemons() {
  const checks = DAEMONS.map(async ({ name, title, restart }) => {
    const daemon = await findDaemon(name);
    const reason = daemon && whyOutdated(daemon);
    if (!reason) return [];
    const status = name === REPORT && cannotStartKya(daemon) ? 'fail' : 'warn';
    return { status, text: `${title} ${reason}.`, fix: `Run ${restart}, which replaces it.` } as const;
  });
  return (await Promise.all(checks)).flat();
}
