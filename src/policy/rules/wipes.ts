import type { FileAccess } from '../effects.ts';
import { FOUND, isWithin, type Place, underHome } from '../paths.ts';
import { fits } from '../wildcard.ts';
import type { Family } from './rule.ts';

const ROOT = /^(?:\/|(?:\/mnt)?\/[a-z])$/;
const SYSTEM =
  /^\/(?:bin|boot|dev|etc|home|lib(?:32|64)?|mnt|media|opt|proc|sbin|srv|sys|usr(?:\/(?:bin|lib|local|sbin|share))?|var(?:\/(?:lib|log|www))?|private(?:\/etc|\/var)?|Applications|Library|System|Users|Volumes)$|^(?:\/mnt)?\/[a-z]\/(?:Users|Windows(?:\/System32)?|Program Files(?: \(x86\))?|ProgramData)$/i;
const PERSONAL = /^\/(?:Desktop|Documents|Pictures|Library|AppData|\.ssh|\.gnupg|\.config|\.local)$/i;

/** The folder that a recursive delete would empty: `dir`, `dir/*` and `dir/.*` all empty `dir`. */
export const emptied = ({ op, path, recursive }: FileAccess): string | undefined =>
  op === 'delete' && recursive && !path.includes(FOUND)
    ? path.replace(/(?:\/(?:\*{1,2}|\*\.\*|\.\*|\.\[[!^]\.\]\*|\.{1,2}\?{1,2}\*)){1,8}$/, '') || '/'
    : undefined;

const isRootOrHome = (folder: string, place: Place) => ROOT.test(folder) || underHome(folder, place) === '';

function isAncestor(folder: string, { home, project }: Place): boolean {
  // Windows and macOS ignore letter case.
  const above = folder.toLowerCase();
  const holds = (path: string) => path !== above && isWithin(path, above);
  // `../*` reaches the project, but so does `~/w*` if the project is in ~/work.
  const depth = folder.split('/').length;
  const steps = project.split('/');
  const reaches = folder.includes('*') && steps.length > depth && fits(folder, steps.slice(0, depth).join('/'));
  return holds(home.toLowerCase()) || holds(project.toLowerCase()) || reaches;
}

const isVital = (folder: string, place: Place) =>
  folder !== place.project &&
  (SYSTEM.test(folder) || isAncestor(folder, place) || PERSONAL.test(underHome(folder, place) ?? ''));

export const wipes: Family = {
  title: 'Wipes',
  setting: 'shellNeverList',
  concerns: ({ op }) => op === 'delete',
  rules: [
    {
      id: 'rm-root-home',
      reason: 'It deletes the whole file system or a home folder.',
      safer: 'Name the exact folder to delete, inside the project.',
      change(file, { place }) {
        const folder = emptied(file);
        return folder !== undefined && isRootOrHome(folder, place);
      },
      match: [
        'rm -rf ~',
        'cd "$HOME" && sudo rm -fr *',
        { tool: 'PowerShell', args: { command: 'Remove-Item -Recurse -Force $env:USERPROFILE' } },
      ],
      pass: ['rm -rf ~/work/app/dist', 'git commit -m "never run rm -rf /"'],
    },
    {
      id: 'rm-recursive-home-or-system',
      reason: 'It deletes a system folder, a main folder of the home, or a folder above the project.',
      safer: 'Name the exact folder to delete, inside the project.',
      change(file, { place }) {
        const folder = emptied(file);
        if (folder === undefined) return false;
        // From a subfolder, the repository's root is a folder above the session's.
        return folder === place.project ? folder !== place.cwd : isVital(folder, place);
      },
      match: ['rm -rf ..', 'sudo rm -rf /etc', 'rm -rf ~/Documents'],
      pass: ['cd build && rm -rf *', 'sudo rm -rf /var/lib/apt/lists/*'],
    },
    {
      id: 'find-delete-home-or-system',
      reason: 'It deletes whatever it finds in a home folder, a system folder or a folder above the project.',
      safer: 'Start the search inside the project, or list the matches and let the user decide.',
      change({ path }, { place }) {
        const at = path.indexOf(`/${FOUND}`);
        if (at < 0) return false;
        const start = path.slice(0, at).replace(/\/\*$/, '') || '/';
        return isRootOrHome(start, place) || isVital(start, place);
      },
      match: ['find ~ -type f -delete', 'find / -name "*.log" | xargs rm -f'],
      pass: ['find . -name "*.pyc" -delete', 'find ~ -name "*.log"'],
    },
  ],
};
