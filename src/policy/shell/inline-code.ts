// Code given to an interpreter on its command line or its input. Only calls with literal arguments are understood.
import { shellJoin } from '../../event/action.ts';
import type { Command, FileAccess, Taint } from '../effects.ts';
import { costOfTokens } from '../limits.ts';
import { hostOf } from '../network.ts';
import { UNKNOWN } from '../paths.ts';
import { editsInPlace } from './editors.ts';
import { parseOptions } from './options.ts';
import { type Session, spend } from './scope.ts';
import type { Transfer } from './transfers.ts';

interface InlineCode {
  files: FileAccess[];
  /** Shell commands that it runs. */
  scripts: string[];
  taint?: Taint;
  transfer?: Transfer;
}

const INTERPRETER = /^(?:python[\d.]*|py|node|nodejs|bun|deno|tsx|ruby|php|perl)$/;
const STRING_OR_COMMENT =
  /"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?|`[^`\\]*(?:\\[\s\S][^`\\]*)*`?|(?<!\S)(?:#|\/\/)[^\n]*/g;
/** A call of interest and its arguments, with brackets one level deep. */
const CALL =
  /\b(open|Path|readFileSync|readFile|readTextFile|read|readlines|createReadStream|file_get_contents|parse_ini_file|dotenv_values|get_key|(?<=Dotenv\.)parse|(?<=shutil\.)copy(?:2|file)?|copyFileSync|writeFileSync|writeFile|appendFileSync|rmtree|rmSync|rm_rf|remove|unlink|unlinkSync|system|popen|execSync|exec|run|call|check_output|check_call|Popen)\((?=((?:[^()]|\((?:[^()]|\([^()]{0,99}\)){0,99}\)){0,200})\)(\.\w+)?)/g;
const HOME = /\bhome(?:dir)?\(\)|\bDir\.home|\benv\.HOME/;
const WHOLE_ENVIRONMENT = /\b(?:os\.environ|process\.env)(?![.[\w])|\benviron\.(?:items|copy|keys)|\bENV\.to_/;
/** Calls that give the values of `.env` when no file is named. */
const DOTENV_READER = /^(?:dotenv_values|parse)$/;
/** Loading `.env` shows nothing until all that was loaded is printed. */
const SHOWS_LOADED =
  /\.config\(\)(?:\.parsed|\))|\b(?:print|pprint|log)\((?:dict\(|json\.dumps\(dict\()?(?:os\.environ|process\.env)\)/;
const ASSIGNMENT = /(?<![\w.])(\w{1,64}) ?= ?((?:Path\()?"\d+"\)?)(?=[ \t]*(?:[;\n]|$))/g;
const SENDS = /\b(?:requests\.\w+|httpx\.\w+|urlopen|fetch|axios\.\w+|https?\.request|Net::HTTP\.\w+)\(/;

function sourceOf({ name, args, input }: Command): string | undefined {
  const flags = name.startsWith('py') ? '-c' : name === 'php' ? '-r' : '-e -E -p --eval --print';
  const { operands, values } = parseOptions(args, name === 'ruby' ? '-e -r -I' : flags, true);
  if (name === 'perl' ? operands.length : name === 'ruby' && editsInPlace(args)) return undefined;
  return values(flags)[0] ?? (operands.length === 0 || operands[0] === '-' ? input.text : undefined);
}

export function readInlineCode(command: Command, session: Session): InlineCode | undefined {
  const source = INTERPRETER.test(command.name) && sourceOf(command);
  if (!source) return undefined;
  spend(session, costOfTokens(source.length));
  const { home } = session.effects.place;

  // Each string becomes its number, so that code quoted in a string is not taken for code.
  const strings: string[] = [];
  const code = source.replace(STRING_OR_COMMENT, (token) =>
    /^[#/]/.test(token) ? '' : `"${strings.push(token.replace(/^(?:"""|'''|.)|(?:"""|'''|["'`])$/g, '')) - 1}"`,
  );
  const literals = (text: string) => Array.from(text.matchAll(/"(\d+)"/g), (match) => strings[Number(match[1])]!);

  // A variable that is set twice is unknown, and stands for itself.
  const variables = new Map<string, string>();
  for (const [, name = '', value = ''] of code.matchAll(ASSIGNMENT))
    variables.set(name, variables.has(name) ? name : value);

  /** A path made only of literals and the home folder, or a variable that was given a literal. */
  function pathIn(argument: string): string | undefined {
    const given = argument.replace(/^\s*\w+=/, '').trim();
    const expression = variables.get(given) ?? given;
    const rest = expression
      .replace(HOME, '')
      .replace(/"\d+"|(?<![\w.])[\w.]+[([]|[\s()\],+/]|\b(?:os|Path|pathlib)\b|\./g, '');
    const parts = literals(expression).filter((part) => part !== 'os' && part !== 'path');
    if (HOME.test(expression)) parts.unshift('~');
    else if (/environ|getenv/.test(expression)) parts[0] = parts[0] === 'HOME' ? '~' : UNKNOWN;
    return rest || !parts.length ? undefined : parts.join('/').replace(/^~(?=\/|$)/, () => home);
  }

  // Any string may be what is written, but a script that replaces text may well be taking a secret out.
  const added = { text: /\.(?:replace|sub)\(/.test(code) ? UNKNOWN : `${UNKNOWN}\n${strings.join('\n')}` };
  let writes = 0;
  const result: InlineCode = { files: [], scripts: [] };
  for (const [, name = '', args = '', method = ''] of code.matchAll(CALL)) {
    const first = /^(?:[^(),[]|\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])*/.exec(args)![0];
    if (/^(?:system|p?open|exec|execSync|run|call|check_\w+)$/i.test(name) && name !== 'open') {
      if (/^[\s[]*f?"/.test(first)) result.scripts.push(literals(first).join(' '));
      continue;
    }
    const path = !first && DOTENV_READER.test(name) ? '.env' : pathIn(first);
    if (name.startsWith('copy')) {
      if (path) result.scripts.push(shellJoin(['cp', path, pathIn(args.slice(first.length + 1)) ?? UNKNOWN]));
      continue;
    }
    const mode = name === 'open' ? (literals(args.slice(first.length))[0] ?? '') : '';
    if (!path || (name === 'Path' && !/^\.(?:read|write)_/.test(method))) continue;
    if (/^(?:rm|remove|unlink)/.test(name)) result.files.push({ path, op: 'delete', recursive: name.startsWith('rm') });
    else if (/^(?:[wax]|rb?\+)[bt+]*$/.test(mode) || /^\.?(?:write|append)/.test(name === 'Path' ? method : name)) {
      const op = /^[ar]/.test(mode) || name.startsWith('append') ? 'edit' : 'write';
      // The first few writes are enough to show a secret, and a long script is not searched once for each.
      result.files.push({ path, op, added: writes++ < 16 || path.includes('/.') ? added : { text: UNKNOWN } });
    } else result.files.push({ path, op: 'read' });
  }

  if (SHOWS_LOADED.test(code) && source.includes('dotenv')) result.files.push({ path: '.env', op: 'read' });
  if (WHOLE_ENVIRONMENT.test(code)) result.taint = { environment: true };
  const url = SENDS.test(code) && strings.find((text) => /^https?:\/\//.test(text));
  const peer = /socket/i.test(code) && strings.find((text) => /^[\w-]+(?:\.[\w-]+)+$|^localhost$/.test(text));
  if (url) result.transfer = { destinations: [{ host: hostOf(url), text: strings.join('\n') }], files: [] };
  else if (peer) {
    const givesShell = /dup2|pty\.spawn/.test(code) || strings.some((text) => /^\/bin\/(?:ba|z)?sh\b/.test(text));
    result.transfer = { destinations: [{ host: hostOf(peer), text: '', raw: true, givesShell }], files: [] };
  }
  return result;
}
