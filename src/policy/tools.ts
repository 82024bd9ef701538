// Turns an action into its effects.
import { type Action, builtInAction, type FileChange } from '../event/action.ts';
import { asObject, asText, isObject, stringsOf } from '../event/json.ts';
import type { Effects, FileAccess } from './effects.ts';
import { checkLimit, costOfTokens, MAX_FILES, MAX_PATH, sizeOf } from './limits.ts';
import { findServer, snakeCase, splitToolName } from './mcp.ts';
import { hostOf, hostsIn, isNetworkUrl } from './network.ts';
import { type Place, resolveToolPath } from './paths.ts';
import { secretKind } from './secret-files.ts';
import { readShell } from './shell/walk.ts';
import { expandBraces } from './shell/words.ts';

const SHELL_TOOL = /(?:^|_)(?:shell|bash|terminal|exec|execute|run|command|call_aws)(?:_|$)/;
const SQL_TOOL = /(?:^|_)(?:sql|psql|query|queries|execute|exec|migration|statement|ddl|transaction)(?:_|$)/;
const SQL_NAME = /sql|database|(?:^|_)db(?:_|$)|db$|dbhub|redshift|oracle|databricks|planetscale|cockroach|turso/;

/** The arguments that a database would run. Elsewhere `query` is a search, and SQL in it is only words. */
function queriesOf(server: string, tool: string, args: unknown): string[] {
  const name = snakeCase(tool);
  if (/(?:^|_)(?:search|docs|explain|validate|format|lint)(?:_|$)/.test(name)) return [];
  const isDatabase = findServer(server)?.sql || SQL_NAME.test(snakeCase(server)) || SQL_NAME.test(name);
  if (!isObject(args)) return isDatabase && SQL_TOOL.test(name) ? stringsOf(args) : [];
  const keys = isDatabase ? /sql|quer(?:y|ies)|statement|^(?:command|ddl|script|input|q)$/i : /^sql/i;
  // Some servers take all their arguments inside one object.
  const members = Object.entries(isObject(args.params) ? { ...args, ...args.params } : args);
  return members.flatMap(([key, value]) => (keys.test(key) ? stringsOf(value) : []));
}

/** The hosts in arguments that are named as addresses. A URL in a message or a search is only text. */
function hostsOf(args: unknown): string[] {
  const given = asObject(args);
  return Object.entries({ ...given, ...asObject(given.params) }).flatMap(([key, value]) => {
    if (/^host(?:name)?$/i.test(key)) return stringsOf(value).flatMap(hostsIn);
    const isAddress = /(?:ur[li]s?|endpoint|dsn|connection_?string)$/i.test(key);
    return isAddress ? stringsOf(value).filter(isNetworkUrl).flatMap(hostsIn) : [];
  });
}

function addFile(effects: Effects, given: string, op: FileAccess['op'], change?: FileChange, guessed = false): void {
  checkLimit(effects.files.length, MAX_FILES);
  checkLimit(given.length, MAX_PATH);
  const path = resolveToolPath(given, effects.place);
  const added = change && { text: change.content };
  const secret = secretKind(path, effects.place);
  effects.files.push({ path, op, secret, added, removed: change?.removed, recursive: op === 'delete' });
  if (!guessed) effects.touched.push(path);
}

function addTool(effects: Effects, name: string, server: string | undefined, args: unknown): void {
  effects.tool = { name, server, args };
  const queries = queriesOf(server ?? '', name, args);
  checkLimit(costOfTokens(sizeOf(queries)));
  effects.queries = queries.map((sql) => ({ sql }));
  effects.contacts = hostsOf(args).map((host) => ({ host }));
  const inner = server === undefined ? undefined : builtInAction(name, args);
  const { command, cmd, cli_command, url } = asObject(args);
  const line = asText(command ?? cmd ?? cli_command);
  if (inner) add(effects, inner);
  else if (line && SHELL_TOOL.test(snakeCase(name))) add(effects, { type: 'shell', command: line, dialect: 'posix' });
  else if (server === undefined && typeof url === 'string' && /^https?:/i.test(url))
    add(effects, { type: 'fetch', url });
}

function add(effects: Effects, action: Action): void {
  switch (action.type) {
    case 'shell':
      for (const dialect of action.dialect === 'either' ? (['powershell', 'posix'] as const) : [action.dialect])
        readShell(action.command, dialect, resolveToolPath(action.cwd ?? '.', effects.place), effects);
      break;
    case 'read':
      for (const path of action.paths) addFile(effects, path, 'read');
      break;
    case 'search':
      for (const path of action.paths.length ? action.paths : ['.']) {
        addFile(effects, path, 'read');
        if (!action.glob || action.glob[0] === '!') continue;
        for (const glob of expandBraces(action.glob)) addFile(effects, `${path}/${glob}`, 'read', undefined, true);
      }
      break;
    case 'write':
      for (const change of action.changes) addFile(effects, change.path, change.op, change);
      break;
    case 'fetch':
      if (action.url.startsWith('file://')) addFile(effects, action.url.slice('file://'.length), 'read');
      else effects.connections.push({ host: hostOf(action.url), data: { text: action.url } });
      break;
    case 'mcp':
      addTool(effects, action.tool, action.server, action.args);
      break;
    case 'other': {
      const named = splitToolName(action.tool);
      addTool(effects, named?.tool ?? action.tool, named?.server, action.args);
    }
  }
}

export function effectsOf(action: Action, place: Place): Effects {
  const effects: Effects = { place, commands: [], files: [], touched: [], connections: [], contacts: [], queries: [] };
  try {
    add(effects, action);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    effects.incomplete = true;
  }
  return effects;
}
