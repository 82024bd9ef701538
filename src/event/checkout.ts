// Where a call was made, as far as paths and addresses alone can say. They may be another machine's.

/** A working copy of a repository. */
export interface Checkout {
  /** Its top folder. */
  root: string;
  /** The repository's main folder: `root`, unless this is a worktree. Absent where that is not known. */
  repository?: string;
  /** The repository's name, for a worktree whose path gives only that. */
  name?: string;
  /** The address that it was cloned from. */
  remote?: string;
}

// Every hook run comes through here, and would pay to compile any regular expression that these used.
export const isWindowsPath = (path: string): boolean => path[1] === ':' || path.includes('\\');

/** The first is empty for a path that starts at the root. */
export const stepsOf = (path: string): string[] =>
  path
    .replaceAll('\\', '/')
    .split('/')
    .filter((step, i) => step || i === 0);

export const lastStep = (path: string): string => stepsOf(path).at(-1)!;

/** Equal for two spellings of one folder. Windows ignores letter case. */
export const folderKey = (path: string): string => stepsOf(isWindowsPath(path) ? path.toLowerCase() : path).join('/');

/** The keys of a folder and of those above it, nearest first. */
export function keysUpFrom(path: string): string[] {
  const steps = folderKey(path).split('/');
  return steps.map((_, up) => steps.slice(0, steps.length - up).join('/'));
}

/** A home folder or one above it is no project, even if it holds a repository of dotfiles. */
export function isTooWide(path: string): boolean {
  const [top = '', first, ...rest] = stepsOf(path.toLowerCase());
  if (top === '~') return first === undefined;
  if (top && !isWindowsPath(top)) return false;
  return first === 'home' || first === 'users'
    ? rest.length < 2
    : rest.length === 0 && (!first || first === 'root' || first === 'tmp');
}

const layout = (pattern: string) =>
  new RegExp(`^${pattern.replaceAll('/', '[\\\\/]').replaceAll('STEP', '[^\\\\/]+')}(?![^\\\\/])`, 'i');

let layouts: RegExp[] | undefined;

/** Where people and agents put worktrees. Each matches a worktree's top folder. */
const WORKTREE_LAYOUTS = [
  String.raw`.*/\.codex/worktrees/STEP/(?<name>STEP)`,
  String.raw`.*/(?:\.cursor/worktrees|\.windsurf/worktrees|\.claude-worktrees|conductor/workspaces)/(?<name>STEP)/STEP`,
  String.raw`(?<repository>.+?)/(?:(?:\.STEP/)?\.?worktrees?|\.trees|\.conductor)/STEP`,
  String.raw`(?<repository>.+?(?<!/))(?:\.|-|_{1,2})worktrees/STEP`,
];

/** The worktree that a folder's path puts it in. */
export function worktreeByPath(folder: string): Checkout | undefined {
  if (!folder.includes('tree') && !folder.includes('conductor')) return undefined;
  layouts ??= WORKTREE_LAYOUTS.map(layout);
  for (const pattern of layouts) {
    const match = pattern.exec(folder);
    const { name, repository } = match?.groups ?? {};
    if (match && !(repository && isTooWide(repository))) return { root: match[0], name, repository };
  }
  return undefined;
}

/** The top of a monorepo, for a folder in one of its packages. */
export function rootByPath(folder: string): string | undefined {
  const root = /^(.+?)[\\/](?:packages|crates)[\\/]./.exec(folder)?.[1];
  return root && !isTooWide(root) ? root : undefined;
}

/** `github.com/acme/shop`, for any spelling of that address and without its login. A local path gives nothing. */
export function remoteName(address: string): string | undefined {
  const url = /^[a-z+]+:\/\/(?:[^/]*@)?([^/:]+)(?::\d*)?\/([^?#]+)/i;
  const scp = /^(?:[^/]*@)?([\w.-]{2,}):(?!\/\/)\/?(.+)/;
  const [, host, path] = url.exec(address) ?? scp.exec(address) ?? [];
  return path && `${host}/${path.replace(/(?:\.git)?\/*$/, '')}`.toLowerCase();
}
