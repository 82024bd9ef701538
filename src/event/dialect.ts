// Which shell reads the command of a shell tool. Its name does not say: Codex calls PowerShell `Bash`.

/** `either` is for a command that one of the two will run, and that is therefore read both ways. */
export type Dialect = 'posix' | 'powershell' | 'either';

/** Where a call was made, and by which host. */
export interface Caller {
  product?: string;
  cwd?: string;
}

/** The hosts whose shell tool is not Git Bash on Windows. With `either`, the user's set-up decides. */
const ON_WINDOWS = new Map<string | undefined, Dialect>([
  ['codex', 'powershell'],
  ['gemini', 'powershell'],
  ['cursor', 'either'],
  ['grok', 'either'],
  ['opencode', 'either'],
  ['qwen', 'either'],
]);

const WINDOWS_FOLDER = /^(?:\/?[a-z]:(?:[\\/]|$)|\\\\)/i;
const WINDOWS_SYNTAX = /\$env:|%USERPROFILE%|(?:^|[;|]) {0,4}(?:Remove|Get|Set|Clear|Copy|Move|Invoke)-[a-z]/i;

/** `shell` is the program that the call asks for, if it does. A log may come from another machine than this. */
export function dialectOf(command: string, shell: string | undefined, { product, cwd }: Caller): Dialect {
  const asksForWindows = shell !== undefined && /(?:^|[\\/])(?:pwsh|powershell|cmd)(?:\.exe)?$/i.test(shell);
  if (shell && product === 'codex') return asksForWindows ? 'powershell' : 'posix';
  // Another tool may ignore the request.
  if (asksForWindows) return 'either';
  if (cwd && !WINDOWS_FOLDER.test(cwd)) return 'posix';
  const usual = cwd ? ON_WINDOWS.get(product) : undefined;
  if (!WINDOWS_SYNTAX.test(command)) return usual ?? 'posix';
  return usual ? 'powershell' : 'either';
}

/** `C:\Users\x` for Cursor's `/c:/Users/x` and for the long form `\\?\C:\Users\x`. Any other path stays as it is. */
export function plainFolder(path: string | undefined): string | undefined {
  if (!path?.includes(':')) return path;
  const [, drive, rest] = /^(?:\/|\\\\\?\\)([a-z]):([\\/].*|)$/i.exec(path) ?? [];
  return drive ? `${drive.toUpperCase()}:${rest!.replaceAll('/', '\\') || '\\'}` : path;
}
