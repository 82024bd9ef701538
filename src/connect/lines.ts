// The hook as a line for each kind of shell, and what such a line names.
// Each exits 2 for a denial and else 0, silently where Node or kya has gone, because some hosts deny on any failure.
// None holds `$NAME`: Grok refuses a line that does, and Gemini and Qwen fill it in, even within quotes.
import { shellJoin } from '../event/action.ts';
import { HOOK_MARK } from '../hosts/conventions.ts';
import type { ShellDialect } from '../hosts/host.ts';

interface LineForm {
  /** The shell's name, for people. */
  title: string;
  /** `argv` begins with Node and kya's script. */
  write(argv: string[]): string;
  /** The quoted words and the flags of a line that `write` made. */
  read(line: string): string[];
}

const BEFORE_NAME = /\$(?=[\w{])/g;
const isPlain = (word: string) => /^[\w-]+$/.test(word);

/** Any login shell can start it. The host's NODE_OPTIONS may name a file that has gone, and Node would not start. */
const FAIL_OPEN = '[ -x "$1" ] && [ -f "$2" ] || exit 0; NODE_OPTIONS= "$@"; [ $? != 2 ] || exit 2';

const posix: LineForm = {
  title: 'a POSIX shell',
  write: (argv) =>
    `${shellJoin(['/bin/sh', '-c', FAIL_OPEN, HOOK_MARK])} ${shellJoin(argv).replace(BEFORE_NAME, "$$''")}`,
  read: (line) =>
    (line.slice(line.indexOf(HOOK_MARK) + HOOK_MARK.length).match(/(?:'[^']*'|\\'|[^\s'\\])+/g) ?? []).map((word) =>
      word.replace(/'([^']*)'|\\(')/g, '$1$2'),
    ),
};

const POWERSHELL_MARK = `<# ${HOOK_MARK} #>`;

function powershellWord(word: string): string {
  const quoted = `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`;
  const broken = quoted.replace(BEFORE_NAME, "$$' + '");
  return isPlain(word) ? word : broken === quoted ? quoted : `(${broken})`;
}

const powershell: LineForm = {
  title: 'PowerShell',
  // Node comes first, so that Cursor can pipe into it. A trap covers its whole block, wherever it stands.
  write(argv) {
    const [node, bin, ...rest] = argv.map(powershellWord);
    return [
      `& ${node} (Convert-Path -LiteralPath ${bin} -ErrorAction Stop) ${rest.join(' ')} ${POWERSHELL_MARK}`,
      'if ((Get-Variable LASTEXITCODE -ValueOnly -ErrorAction Ignore) -eq 2) { exit 2 }',
      'exit 0',
      'trap { continue }',
    ].join('; ');
  },
  read: (line) =>
    (line.replaceAll("$' + '", '$').match(/'(?:[^']|'')*'|--[\w-]+/g) ?? []).map((word) =>
      word.replace(/^'(.*)'$/, '$1').replace(/(['‘’‚‛])\1/g, '$1'),
    ),
};

/** cmd.exe fills in `%NAME%` even within quotes. With quotes in it, the name is no variable's. */
const cmdWord = (word: string) =>
  isPlain(word) ? word : `"${word.replace(/%(\w+)(?=%)/g, '%"$1"').replace(/\\$/, '\\.')}"`;

const cmd: LineForm = {
  title: 'cmd.exe',
  write(argv) {
    const words = argv.map(cmdWord);
    return [
      ...words.slice(0, 2).map((path) => `(if not exist ${path} exit 0)`),
      words.join(' '),
      '(if errorlevel 3 exit 0)',
      '(if errorlevel 2 exit 2)',
      'exit 0',
      `rem ${HOOK_MARK} line`,
    ].join(' & ');
  },
  read: (line) => (line.match(/(?:"[^"]*"\w*)+|--[\w-]+/g) ?? []).slice(2).map((word) => word.replaceAll('"', '')),
};

export const LINE_FORMS: Record<ShellDialect, LineForm> = { posix, powershell, cmd };

/** For a line that kya wrote. */
export const dialectOfLine = (line: string): ShellDialect =>
  line.includes(POWERSHELL_MARK) ? 'powershell' : line.startsWith('(if not exist ') ? 'cmd' : 'posix';
