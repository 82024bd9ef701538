import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Host } from '../hosts/host.ts';
import { documentOf, readConfig } from './files.ts';
import { thisPlace } from './place.ts';

/** Whether the user has installed kya's plugin in the host, and its hooks can run here. A file that cannot be read says no. */
export function hasPlugin(host: Host): boolean {
  if (!host.plugin || (process.platform === 'win32' && !host.plugin.onWindows)) return false;
  const path = join(host.folder(thisPlace()), host.plugin.file);
  try {
    const { enabled } = host.plugin;
    return existsSync(path) && (!enabled || documentOf(host, path, readConfig(path)).get(enabled) === true);
  } catch {
    return false;
  }
}
