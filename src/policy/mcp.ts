// What an MCP tool may do, judged by its name and the registry in catalog/mcp-servers.json.
import catalog from '../../catalog/mcp-servers.json?text';
import { fits } from './wildcard.ts';

export type Tier = 'read' | 'write' | 'admin';

interface McpServer extends Record<Tier, string[]> {
  id: string;
  name: string;
  aliases?: string[];
  sql?: boolean;
}

/** `dropTable`, `drop-table` and `DROP_TABLE` are all `drop_table`. */
export const snakeCase = (name: string): string =>
  name.replace(/(?<=[a-z\d])(?=[A-Z])|[^a-zA-Z\d]{2,}|\W/g, '_').toLowerCase();

let parsed: McpServer[] | undefined;
/** Read on first use, which most runs of the hook never come to. */
const servers = () => (parsed ??= JSON.parse(catalog).servers as McpServer[]);

let byName: Map<string, McpServer> | undefined;

function serverNamed(word: string): McpServer | undefined {
  byName ??= new Map(servers().flatMap((server) => [server.id, ...(server.aliases ?? [])].map((id) => [id, server])));
  return byName.get(word);
}

/** People and hosts decorate a server's name (`postgres-prod`, `plugin_db_postgres`), so any word of it counts. */
export const findServer = (name: string): McpServer | undefined =>
  name
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .map(serverNamed)
    .findLast(Boolean);

/** Splits `postgres-drop_table` and `mcp_postgres_drop_table`, where only the registry can tell the server's end. */
export function splitToolName(name: string): { server: string; tool: string } | undefined {
  const [, prefix, server = '', tool = ''] = /^(mcp[-_])?([a-z\d]+)[-_./](.+)/i.exec(name) ?? [];
  return prefix || serverNamed(server.toLowerCase()) ? { server, tool } : undefined;
}

const READ_VERB =
  /(?:^|_)(?:get|list|read|search|find|fetch|describe|show|view|count|retrieve|lookup|inspect|explain|preview|check|estimate)(?:_|$)/;
const WRITE_VERB =
  /(?:^|_)(?:create|update|delete|remove|set|add|write|edit|replace|send|run|execute|apply|and|then|or)(?:_|$)/;
const DESTRUCTIVE_WORD = /(?:^|_)(?:drop|truncate|purge|transfer)(?:_|$)/;
const HARMLESS_PHRASE =
  /drop_(?:down|off|zone|shadow|in|pin|cap)s?(?![a-z])|drag_(?:and_|n_)?drop|(?:browser|mouse)_drop|truncate_(?:text|string|output)|transfer_to_(?:\w{1,40}_)?(?:agent|human)|(?:style|file)_transfer|transfer_(?:status|history|details)/g;

/** The name says drop, truncate, purge or transfer, as a word and as what the tool does: not `get_transfer`. */
export function hasDestructiveName(tool: string): boolean {
  const name = snakeCase(tool).replace(HARMLESS_PHRASE, '');
  const at = name.search(DESTRUCTIVE_WORD);
  return at >= 0 && !onlyReads(name.slice(0, at));
}

const onlyReads = (name: string) => READ_VERB.test(name) && !WRITE_VERB.test(name);

/** The registry's tier. A tool that it does not list is judged by its verb; a server that it does not know has none. */
export function tierOf(server: string, tool: string): Tier | undefined {
  const name = snakeCase(tool);
  const lists = (patterns: string[]) => patterns.some((pattern) => fits(pattern, name));
  // Some hosts do not say which server a tool belongs to. Its exact name may.
  const entry = server
    ? findServer(server)
    : servers().find(({ read, write, admin }) => [admin, write, read].some((names) => names.includes(name)));
  if (!entry) return undefined;
  if (lists(entry.admin)) return 'admin';
  if (lists(entry.write)) return 'write';
  return lists(entry.read) || onlyReads(name) ? 'read' : 'write';
}
