// Database clients, and the text that they would run.
import type { Command, Flow } from '../effects.ts';
import { resolvePath } from '../paths.ts';
import { among, hasPhrase, parseOptions } from './options.ts';

const CLIENTS =
  'psql pgcli mysql mariadb mycli mysqlsh sqlite3 sqlite litecli duckdb sqlcmd invoke-sqlcmd sqlplus usql cqlsh clickhouse clickhouse-client cockroach snowsql snow bq turso trino';

/** The options of SQLite's and DuckDB's shells that take a value. */
const EMBEDDED_OPTIONS = '-c -s -cmd -init -separator -newline -nullvalue';

/** Tools that are clients only under one subcommand. */
const SUBCOMMANDS = new Map([
  ['prisma', 'db execute'],
  ['wrangler', 'd1 execute'],
  ['supabase', 'db query'],
  ['heroku', 'pg:psql'],
  ['railway', 'connect'],
  ['rails', 'dbconsole'],
  ['python', 'dbshell'],
  ['python3', 'dbshell'],
  ['manage.py', 'dbshell'],
]);

/** Clients differ in which option takes the SQL, so every argument counts: no host or user name reads as a DROP. */
export function queriesOf({ name, args, input, cwd }: Command, written: Map<string, Flow>): string[] {
  const subcommand = SUBCOMMANDS.get(name);
  if (!(subcommand ? hasPhrase(args, subcommand) : among(name, CLIENTS))) return [];
  if (/lite|duckdb/.test(name) && parseOptions(args, EMBEDDED_OPTIONS).operands[0] === ':memory:') return [];
  const values = args.map((arg) => arg.replace(/^(?:--[\w-]+=|-[a-zA-Z]{0,4}?[ceqQ](?=\w+ ))/, ''));
  // A file that the same call wrote is known too.
  return values.map((value) => written.get(resolvePath(value, cwd))?.text ?? value).concat(input.text);
}
