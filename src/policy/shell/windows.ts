// The syntax of PowerShell and cmd, respelt as POSIX shell. This covers everyday scripts, not the whole language.

import { checkLimit, costOfTokens } from '../limits.ts';

const VARIABLE = String.raw`\$(?:env:)?\w{1,64}|\$\{[^{}]{1,64}\}`;

const TOKEN = new RegExp(
  Object.entries({
    string: /@'[\s\S]*?(?:'@|$)|@"[\s\S]*?(?:"@|$)|'[^']*'?|"[^"`]*(?:`[\s\S][^"`]*)*"?/,
    blank: /[ \t\r,]+|`\r?\n|<#[\s\S]*?(?:#>|$)|(?<![^\s;({])#.*/,
    assignment: new RegExp(`(?:${VARIABLE}) {0,16}= {0,16}`),
    keyword:
      /(?:if|elseif|foreach|for|while|until|switch|function [\w-]{1,64}) {0,4}\(|(?:try|catch|finally|else|do|function [\w-]{1,64})\s{0,16}\{/,
    method: /\[(?:System\.)?IO\.(?:File\]::Read\w{1,16}|Directory\]::Delete)\(/,
    word: new RegExp(String.raw`(?:${VARIABLE}|\$\((?:${VARIABLE})\)|[^\s'"\x60,;|&(){}$@]){1,4096}`),
    open: /[$@]?\(|@?\{/,
    close: /[)}]/,
    separator: /[;\n]|&&|\|\|?/,
    other: /`?[\s\S]/,
  })
    .map(([kind, { source }]) => `(?<${kind}>${source})`)
    .join('|'),
  'gi',
);

/** Names have no case. Those of the environment are put in capitals and the script's own in small letters. */
function variable(given: string): string {
  const name = given.replace(/^\$\{?(?:env:)?|\}$/gi, '').replace(/\W/g, '_');
  return `\${${/^\$\{?(?:env:|(?:home|pwd)\b)/i.test(given) ? name.toUpperCase() : name.toLowerCase()}}`;
}

const VARIABLES = new RegExp(VARIABLE, 'gi');

const variables = (text: string) =>
  text
    .replaceAll('\\', '/')
    .replace(/\$\((\$(?:env:)?\w{1,64})\)/gi, '$1')
    .replace(/%(\w{2,})%/g, '$${env:$1}')
    .replace(VARIABLES, variable)
    .replace(/\$\{HOMEDRIVE\}\$\{HOMEPATH\}/g, '${HOME}')
    .replace(/\$\{SYSTEMDRIVE\}/g, 'C:')
    .replace(/\$\{(?:SYSTEMROOT|WINDIR)\}/g, 'C:/Windows');

/** A string or a bare word. Unlike a POSIX shell, PowerShell expands a quoted tilde. */
function respell(token: string): string {
  if (/^@['"]/.test(token)) return `'${token.slice(2, -2).replaceAll("'", '')}'`;
  if (token[0] === "'") return token.replace(/^'~/, "$HOME'");
  if (token[0] === '"') return variables(token).replace(/^"~/, '"$HOME').replaceAll('`', '\\');
  if (token[0] === '`') return token.slice(1).replace(/\W/, '\\$&');
  // An alias of Select-Object, and a reserved word of POSIX shells.
  return token === 'select' ? "'select'" : variables(token);
}

/** What a bracket or an assignment can open, with the text for its start and its end. */
const GROUPS = {
  block: ['\n', '\n'],
  condition: ['\n', '\n'],
  value: ['$( ', '\n)'],
  assignedOutput: ['$( ', '\n)'],
} as const;

/**
 * The blocks of `if` and the like become plain statements. Any other bracket becomes a command substitution, so that
 * what is in it is read and the pipeline around it goes on.
 */
export function windowsToPosix(source: string): string {
  checkLimit(costOfTokens(source.length));
  const open: (keyof typeof GROUPS)[] = [];
  let posix = '';
  /** Where the next token stands: first in a command, after the `)` of a condition, or among arguments. */
  let position = 'start' as 'start' | 'body' | 'inside';

  function begin(group: keyof typeof GROUPS, words = ''): void {
    open.push(group);
    posix += GROUPS[group][0] + words;
    position = 'start';
  }
  function end(): void {
    const group = open.pop() ?? 'block';
    posix += GROUPS[group][1];
    position = group === 'condition' ? 'body' : group === 'block' ? 'start' : 'inside';
  }
  function endAssignments(): void {
    while (open.at(-1) === 'assignedOutput') end();
  }

  for (const { 0: token, index, groups: is = {} } of source.matchAll(TOKEN)) {
    const next = source.slice(index + token.length, index + token.length + 16);
    if (is.blank || (position !== 'inside' && (token === '\n' || token === '&'))) posix += ' ';
    else if (is.keyword) begin(token.endsWith('(') ? 'condition' : 'block');
    else if (is.method) begin('value', /delete/i.test(token) ? 'rm -r ' : 'cat ');
    else if (is.open) begin(position === 'body' ? 'block' : 'value');
    else if (is.close) {
      endAssignments();
      end();
    } else if (is.separator) {
      if (token === ';' || token === '\n') endAssignments();
      posix += token === ';' ? '\n' : token;
      position = 'start';
    } else if (is.assignment && position !== 'inside') {
      posix += `${variables(token).replace(/\W/g, '')}=`;
      position = 'inside';
      if (/^[a-z&.]/i.test(next)) begin('assignedOutput');
    } else {
      // A string or a variable that stands alone is output.
      if (position === 'start' && /^[@$'"]/.test(token) && /^\s*[|),]/.test(next)) posix += 'echo ';
      posix += respell(token);
      position = 'inside';
    }
  }
  while (open.length) end();
  return posix;
}
