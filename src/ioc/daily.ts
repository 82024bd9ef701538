// Starts the daily scan from the hook, which on every other call pays for one stat.
import { statSync, writeFileSync } from 'node:fs';
import { isOff } from '../config/env.ts';
import { kyaPath } from '../config/home.ts';
import { userConfig } from '../config/read.ts';
import { asObject } from '../event/json.ts';
import { DAY_MS } from '../event/time.ts';

/** `program` is the path of kya's own script. */
export function startDailyScan(program: string): void {
  if (isOff('KYA_IOC')) return;
  const stamp = kyaPath('ioc-started');
  if (Math.abs(Date.now() - (statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0)) < DAY_MS) return;
  writeFileSync(stamp, '', { mode: 0o600 });
  if (asObject(userConfig().ioc).enabled === false) return;
  process
    .getBuiltinModule('node:child_process')
    .spawn(process.execPath, [program, 'doctor', '--iocs'], { detached: true, stdio: 'ignore', windowsHide: true })
    .on('error', () => {})
    .unref();
}
