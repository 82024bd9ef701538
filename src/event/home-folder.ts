// Home folders, whoever's they are and on whichever system.
import { isWindowsPath } from './checkout.ts';

const HOME_FOLDER =
  /(?<![\w.~-])(?:\/home\/|\/Users\/|[A-Za-z]:[\\/]+Users[\\/]+)[^\s\\/"':;|&)]+|(?<![\w.~-])\/root(?![\w.-])/g;

/** `home` is this user's own, which may be anywhere. */
export function tildeHome(text: string, home?: string): string {
  const own = home && home.length > 1 && text.includes(home) ? text.replaceAll(`${home}/`, '~/') : text;
  if (own === home) return '~';
  return own.includes('/home/') || own.includes('Users') || own.includes('/root') ? own.replace(HOME_FOLDER, '~') : own;
}

/** A folder's path with its home as `~`. A Windows path keeps backslashes, which say that its case means nothing. */
export function tildeFolder(folder: string, home?: string): string {
  if (!isWindowsPath(folder)) return tildeHome(folder, home);
  return folder.replaceAll('/', '\\').replace(/^[a-z]:\\+users\\+[^\\]+/i, '~');
}

/** The home folder that a folder lies in, or else this user's own. */
export function homeOf(folder: string, home: string): string {
  if (folder.startsWith(home) && /^[\\/]?$/.test(folder.charAt(home.length))) return home;
  return /^(?:\/home\/[^/]+|\/Users\/[^/]+|\/root(?=\/|$)|[A-Za-z]:[\\/]Users[\\/][^\\/]+)/.exec(folder)?.[0] ?? home;
}
