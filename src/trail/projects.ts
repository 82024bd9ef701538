// Decides which project each event belongs to. A row says what was known of its folder when it was written, which
// for a folder that had gone is little. What any row knows holds for all, so the order of imports does not matter.
import { folderKey, isTooWide, keysUpFrom, lastStep, stepsOf } from '../event/checkout.ts';
import { fullest } from './fields.ts';
import type { Table } from './table.ts';
import { Dictionary, type Words } from './words.ts';

/** All that rows say of one folder. */
interface Folder {
  path: string;
  repository?: string;
  /** A log names a branch only for a folder that is in a repository. */
  branches: Set<string>;
  sessions: Set<number>;
}

/** One combination of the fields that say where a row was made. */
interface Place {
  name: string;
  folder?: Folder;
  remote: string;
}

const parentKey = (path: string) => keysUpFrom(path)[1];
const slug = (text: string) => text.toLowerCase().replace(/[^a-z\d]+/g, '-');

function readPlaces(names: Words, table: Table) {
  const [paths, repositories, remotes] = [table.words('folder'), table.words('repository'), table.words('remote')];
  const [branches, sessions] = [table.words('branch'), table.words('sessionId').codes];
  const folders = new Map<string, Folder>();
  const places: Place[] = [];
  const numbers = new Map<string, number>();
  const placeOf = new Uint32Array(table.size);

  function folderAt(path: string, repository: string): Folder {
    const folder = folders.get(folderKey(path)) ?? { path, branches: new Set(), sessions: new Set() };
    folders.set(folderKey(path), folder);
    folder.path = fullest(folder.path, path);
    if (repository) folder.repository = fullest(folder.repository ?? '', repository);
    return folder;
  }

  const [name, path, repository, remote] = [names.codes, paths.codes, repositories.codes, remotes.codes];
  for (let i = 0; i < placeOf.length; i++) {
    const at = i - 1;
    const stays =
      name[i] === name[at] && path[i] === path[at] && repository[i] === repository[at] && remote[i] === remote[at];
    const key = stays ? '' : `${name[i]} ${path[i]} ${repository[i]} ${remote[i]}`;
    if (!stays && !numbers.has(key)) {
      const main = repositories.words[repository[i]!]!;
      const own = paths.words[path[i]!] || main;
      if (main) folderAt(main, main);
      const folder = own ? folderAt(own, main) : undefined;
      numbers.set(key, places.push({ name: names.words[name[i]!]!, folder, remote: remotes.words[remote[i]!]! }) - 1);
    }
    placeOf[i] = stays ? placeOf[at]! : numbers.get(key)!;
    if (stays && sessions[i] === sessions[at] && branches.codes[i] === branches.codes[at]) continue;
    const { folder } = places[placeOf[i]!]!;
    if (branches.codes[i]) folder?.branches.add(branches.words[branches.codes[i]!]!);
    if (sessions[i]) folder?.sessions.add(sessions[i]!);
  }
  return { folders, places, placeOf };
}

const isInGit = ({ repository, branches }: Folder) => repository !== undefined || branches.size > 0;

/** Whether a folder is part of one above it. Outside git, only a session that went from one to the other says so. */
const holds = (above: Folder, folder: Folder) =>
  isInGit(above) || (!isInGit(folder) && [...folder.sessions].some((session) => above.sessions.has(session)));

/**
 * `git worktree add ../NAME` makes a folder beside the repository and names it after its branch. Such a folder belongs
 * to the neighbour whose name it extends, or else to the one with which it has the most files in common.
 */
function repositoryBeside(folder: Folder, all: Folder[], filesOf: (folder: Folder) => Set<string>): Folder | undefined {
  const endsInBranch = ({ path, branches }: Folder) =>
    [...branches].some((branch) => `-${slug(lastStep(path))}`.endsWith(`-${slug(lastStep(branch))}`));
  if (!endsInBranch(folder)) return undefined;
  const name = `-${slug(lastStep(folder.path))}-`;
  const parent = parentKey(folder.path);
  const neighbours = all.filter((other) => isInGit(other) && !endsInBranch(other) && parentKey(other.path) === parent);
  const score = (other: Folder) =>
    name.includes(`-${slug(lastStep(other.path))}-`)
      ? 1e6 + other.path.length
      : [...filesOf(folder)].filter((file) => file.includes('/') && filesOf(other).has(file)).length;
  const [best, next] = neighbours.map((other) => [score(other), other] as const).sort(([a], [b]) => b - a);
  return best && best[0] > (next?.[0] ?? 0) ? best[1] : undefined;
}

/** Gives, for each folder, the top folder of its project. */
function rootFinder({ folders, places, placeOf }: ReturnType<typeof readPlaces>, table: Table) {
  let touched: Map<Folder | undefined, Set<string>> | undefined;
  function filesOf(folder: Folder): Set<string> {
    if (!touched) {
      touched = new Map([...folders.values(), undefined].map((each) => [each, new Set()]));
      const { codes, words } = table.lazyWords('files');
      for (let i = 0; i < codes.length; i++) {
        if (!codes[i]) continue;
        const files = touched.get(places[placeOf[i]!]!.folder)!;
        for (const file of words.at(codes[i]!)!.split('\n')) if (!/^[~/]/.test(file)) files.add(file);
      }
    }
    return touched.get(folder)!;
  }

  const all = [...folders.values()];
  return function rootOf(folder: Folder): Folder {
    if (folder.repository) return folders.get(folderKey(folder.repository))!;
    const above = keysUpFrom(folder.path)
      .slice(1)
      .flatMap((key) => (isTooWide(key) ? [] : (folders.get(key) ?? [])));
    const owner = above.find((other) => holds(other, folder)) ?? repositoryBeside(folder, all, filesOf);
    return owner ? rootOf(owner) : folder;
  };
}

/** Clones of one remote are one project. A folder that has held repositories of several names is several. */
function identify(places: Place[], roots: (Folder | undefined)[]): (string | undefined)[] {
  const remotesAt = new Map<Folder | undefined, Set<string>>();
  places.forEach(({ remote }, i) => {
    if (remote && roots[i]) remotesAt.set(roots[i], (remotesAt.get(roots[i]) ?? new Set<string>()).add(remote));
  });
  return places.map(({ remote }, i) => {
    const known = [...(remotesAt.get(roots[i]) ?? [])].sort();
    return new Set(known.map(lastStep)).size === 1 ? known[0] : remote || roots[i]?.path;
  });
}

/** A project is called after its folder, with as many of the folders above as tell it from the others. */
function namesOf(paths: Map<string, string[]>): Map<string, string> {
  const chosen = [...paths].map(([identity, own]) => {
    const asCloned = own.filter((path) => lastStep(path).toLowerCase() === lastStep(identity));
    const [path] = (asCloned.length ? asCloned : own).sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
    return [identity, path!] as const;
  });
  const uses = new Map<string, number>();
  const endings = (path: string) => stepsOf(path).map((_, i, steps) => steps.slice(-1 - i).join('/'));
  for (const [, path] of chosen) for (const ending of endings(path)) uses.set(ending, (uses.get(ending) ?? 0) + 1);
  return new Map(
    chosen.map(([identity, path]) => [identity, endings(path).find((end) => end && uses.get(end) === 1) ?? identity]),
  );
}

/** `names` is what the rows themselves call their project. */
export function resolveProjects(names: Words, table: Table): Words {
  const read = readPlaces(names, table);
  const { places, placeOf } = read;
  const rootOf = rootFinder(read, table);
  const roots = places.map(({ folder }) => folder && rootOf(folder));
  const identities = identify(places, roots);
  const paths = new Map<string, string[]>();
  identities.forEach((identity, i) => {
    if (identity && roots[i]) paths.set(identity, [...(paths.get(identity) ?? []), roots[i].path]);
  });
  for (const identity of identities) if (identity && !paths.has(identity)) paths.set(identity, [identity]);
  const called = namesOf(paths);
  const projects = new Dictionary();
  const codes = identities.map((identity, i) => projects.code(identity ? called.get(identity)! : places[i]!.name));

  // A row with only a name, such as a note, is in the project of its session.
  const sessions = table.words('sessionId');
  const ofSession = new Uint32Array(sessions.words.length);
  const isPlaced = identities.map(Boolean);
  for (let i = 0; i < placeOf.length; i++) {
    const [session, code] = [sessions.codes[i]!, codes[placeOf[i]!]!];
    if (!session || !isPlaced[placeOf[i]!] || ofSession[session] === code) continue;
    if (projects.words[code]! > projects.words[ofSession[session]!]!) ofSession[session] = code;
  }
  const resolved = placeOf.map((place, i) => (isPlaced[place] ? 0 : ofSession[sessions.codes[i]!]!) || codes[place]!);
  return { codes: resolved, words: projects.words };
}
