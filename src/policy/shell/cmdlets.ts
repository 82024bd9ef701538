// The everyday cmdlets of PowerShell and commands of cmd, as the POSIX commands that do the same.
import { byName } from '../../event/by-name.ts';
import { checkLimit } from '../limits.ts';
import { UNKNOWN } from '../paths.ts';

const VALUED =
  /^-(?:erroraction|ea|filter|include|exclude|encoding|totalcount|tail|first|itemtype|method|contenttype|headers|value|body|infile|outfile|pattern|destination)$/i;
const isSwitch = (arg: string) => /^-[a-z]|^\/[a-z](?::\w+)?$/i.test(arg);
const positional = (args: string[]) => args.filter((arg, i) => !isSwitch(arg) && !VALUED.test(args[i - 1] ?? ''));
const named = (args: string[], name: string) => args.filter((_, i) => args[i - 1]?.toLowerCase() === name);

function remove(args: string[], piped: string): string[] {
  if (args.some((arg) => /^-whatif$/i.test(arg))) return ['true'];
  const recursive = args.some((arg) => /^(?:-r(?:e\w*|f)?(?::¤true¤)?|-fr|\/s(?:\/q)?)$/i.test(arg));
  const paths = positional(args);
  if (!paths.length) checkLimit(piped.length);
  const targets = paths.length ? paths : piped.split('\n');
  const [only] = [...named(args, '-include'), ...named(args, '-filter')];
  return ['rm', recursive ? '-r' : '-f', '--', ...targets.map((path) => (only ? `${path}/${only}` : path))];
}

function list(args: string[]): string[] {
  const [folder = '.'] = positional(args);
  if (/^env:/i.test(folder)) return ['env'];
  const narrowed = args.some((arg) => /^-(?:filter|include)$/i.test(arg)) || positional(args).length > 1;
  return ['echo', narrowed ? UNKNOWN : `${folder}/*`];
}

const store = (redirect: '>' | '>>') => (args: string[], piped: string) => {
  const [path = '', ...rest] = positional(args);
  const text = [...named(args, '-value'), ...rest].join(' ') || piped;
  const appends = args.some((arg) => /^-append$/i.test(arg));
  return ['sh', '-c', `echo "$1" ${appends ? '>>' : redirect} "$2"`, 'sh', text, path];
};

const CMDLETS = byName<(args: string[], piped: string) => string[]>({
  'remove-item ri rd del erase': remove,
  'get-childitem gci': list,
  'get-content gc': (args) => ['cat', ...positional(args)],
  'select-string sls findstr': (args) => ['grep', ...named(args, '-pattern'), ...positional(args)],
  'set-location sl chdir push-location': (args) => ['cd', ...positional(args)],
  'copy-item copy': (args) => ['cp', ...positional(args), ...named(args, '-destination')],
  'move-item move': (args) => ['mv', ...positional(args), ...named(args, '-destination')],
  'write-output': (args) => ['echo', ...args],
  'resolve-path convert-path get-item': (args) => ['echo', ...positional(args)],
  'join-path': (args) => ['echo', positional(args).join('/')],
  'set-content out-file clear-content': store('>'),
  'add-content': store('>>'),
  'invoke-webrequest iwr invoke-restmethod irm': (args) => [
    'curl',
    ...positional(args),
    ...named(args, '-body').flatMap((body) => ['--data-raw', body]),
    ...named(args, '-infile').flatMap((path) => ['-T', path]),
    ...named(args, '-outfile').flatMap((path) => ['-o', path]),
  ],
  'invoke-expression iex': (args) => (args.length ? ['pwsh', '-c', ...args] : ['sh']),
});

/** If the command is a cmdlet, the words of the POSIX command that does the same. */
export function fromWindows(name: string, args: string[], piped: string): string[] | undefined {
  // These names exist on both sides; their options tell which is meant.
  if (name === 'rm' && args.some((arg) => /^-(?:-|rf|fr)$/i.test(arg))) return undefined;
  if ((name === 'rm' || name === 'rmdir') && args.some((arg) => /^(?:-recurse|-force|-whatif|\/s)$/i.test(arg))) {
    return remove(args, piped);
  }
  if (name === 'rmdir' && args.some((arg) => /^-r/i.test(arg))) return remove(args, piped);
  if (name === 'type' && args.some((arg) => /[./]/.test(arg))) return ['cat', ...args];
  return CMDLETS.get(name)?.(args, piped);
}
