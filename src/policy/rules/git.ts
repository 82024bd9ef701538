import type { Command, Effects } from '../effects.ts';
import { GIT_OPTIONS } from '../shell/files.ts';
import { among, type Options, parseOptions } from '../shell/options.ts';
import { turnsOn } from '../shell/rehearsal.ts';
import { commandsBefore, type Family } from './rule.ts';

const DEFAULT_BRANCH = /^(?:main|master)$/;
const PROTECTED_BRANCH = /^(?:main$|master$|release|prod)/;

/** The options of a git subcommand, if `command` is one of those named and not a dry run. */
function subcommand(command: Command, names: string): Options | undefined {
  if (command.name !== 'git' || !command.args.some((arg) => among(arg, names))) return undefined;
  const [name, ...args] = parseOptions(command.args, GIT_OPTIONS, true).operands;
  if (!among(name, names) || turnsOn(command, '-n --dry-run -h --help')) return undefined;
  return parseOptions(args, '-o --push-option --repo --receive-pack --exec -e --exclude');
}

const branchOf = (refspec: string) =>
  refspec.slice(refspec.indexOf(':') + 1).replace(/^\+?(?:(?:refs\/)?heads\/)?/, '');

/** The branch that the same call has switched to. Otherwise only the disk knows which is current. */
function currentBranch(push: Command, effects: Effects): string {
  const switches = commandsBefore(push, effects).map((command) => subcommand(command, 'checkout switch'));
  return switches.findLast(Boolean)?.operands[0] ?? '';
}

function forcesPush(command: Command): boolean {
  const push = subcommand(command, 'push');
  return push !== undefined && (push.has('-f --force --mirror') || push.operands.some((ref) => ref[0] === '+'));
}

function leasesProtected(command: Command, effects: Effects): boolean {
  const push = subcommand(command, 'push');
  if (!push?.has('--force-with-lease')) return false;
  const named = push.operands
    .slice(1)
    .map(branchOf)
    .filter((branch) => branch !== 'HEAD');
  const leased = push.values('--force-with-lease').map((lease) => branchOf(lease.split(':')[0]!));
  const branches = named.length ? named : [...leased, currentBranch(command, effects)];
  return push.has('--all --branches') || branches.some((branch) => PROTECTED_BRANCH.test(branch));
}

function deletesDefault(command: Command): boolean {
  const isDefault = (ref: string) => DEFAULT_BRANCH.test(branchOf(ref));
  if (command.name === 'gh') {
    const { operands, values } = parseOptions(command.args, '-X --method');
    return (
      /^delete$/i.test(values('-X --method')[0] ?? '') &&
      operands.some((path) => /refs\/heads\/(?:main|master)$/.test(path))
    );
  }
  const local = subcommand(command, 'branch update-ref');
  if (local) return local.has('-d -D --delete') && local.operands.some(isDefault);
  const push = subcommand(command, 'push');
  return Boolean(push?.operands.slice(1).some((ref) => (ref[0] === ':' || push.has('-d --delete')) && isDefault(ref)));
}

function cleansIgnored(command: Command): boolean {
  const clean = subcommand(command, 'clean');
  return Boolean(clean?.has('-f --force') && clean.has('-x') && clean.operands.every((path) => among(path, '. ./ :/')));
}

export const git: Family = {
  title: 'Git',
  setting: 'shellNeverList',
  rules: [
    {
      id: 'git-force-push',
      reason: "A force push can overwrite other people's commits.",
      safer: 'Push a new commit, or use `--force-with-lease` on a feature branch.',
      programs: 'git',
      command: forcesPush,
      match: ['git push --force', 'git push -uf origin topic', 'git push origin +topic'],
      pass: ['git push --force-with-lease origin topic', 'git push --follow-tags'],
    },
    {
      id: 'git-force-push-protected-branch',
      reason: 'It rewrites the history of main, master, or a release or production branch.',
      safer: 'Push to a feature branch and open a pull request, or use `git revert`.',
      programs: 'git',
      command: leasesProtected,
      match: ['git push --force-with-lease origin HEAD:main', 'git switch release/2 && git push --force-with-lease'],
      pass: ['git push origin main', 'git push --force-with-lease origin main:topic'],
    },
    {
      id: 'git-delete-default-branch',
      reason: 'It deletes main or master.',
      safer: 'Leave the default branch to the user.',
      programs: 'git gh',
      command: deletesDefault,
      match: ['git push origin :main', 'git branch -D master'],
      pass: ['git branch -D main-old', 'git branch -M main'],
    },
    {
      id: 'git-hard-reset-clean',
      reason: 'Together they erase all uncommitted work and ignored files such as .env.',
      safer: 'Use `git stash --all`, which can be undone.',
      call: ({ commands }) =>
        commands.some(cleansIgnored) && commands.some((command) => subcommand(command, 'reset')?.has('--hard')),
      match: ['git reset --hard && git clean -fdx'],
      pass: ['git reset --hard HEAD~1', 'git reset --hard && git clean -fd'],
    },
  ],
};
