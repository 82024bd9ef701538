// How the listener reaches a configured server.
import type { ChildProcess } from 'node:child_process';
import { existsSync } from 'node:fs';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import { redactLine } from '../event/redact.ts';
import type { Server } from './config.ts';
import { httpServer } from './http.ts';
import { readLines } from './lines.ts';
import { eitherRevision } from './newer-server.ts';
import { startServer } from './stdio.ts';
import { supervised } from './supervised.ts';
import type { Connect } from './wire.ts';

const children = new Set<ChildProcess>();
process.on('exit', () => {
  for (const child of children) child.kill();
});

/** The server gets a few basic variables and its own. Its standard error may hold anything, so none is logged. */
const childServer =
  (server: Exclude<Server, { url: URL }>): Connect =>
  (receive, ended) => {
    // Node would report the command as missing.
    if (server.cwd && !existsSync(server.cwd)) throw new Error('its "cwd" does not exist');
    let lastWords = '';
    const options = { cwd: server.cwd, env: { ...getDefaultEnvironment(), ...server.env }, stderr: 'pipe' } as const;
    const link = startServer(server, options, {
      receive,
      ended(reason) {
        children.delete(link.child);
        ended(lastWords && link.child.exitCode ? `${reason}: ${redactLine(lastWords, 200)}` : reason);
      },
    });
    children.add(link.child);
    // A crash ends with a stack trace and the runtime's version. The line that names the error says more.
    const isError = (line: string) => /error/i.test(line) && !line.startsWith('at ');
    const keep = (line: string) => {
      if (isError(line) || !isError(lastWords)) lastWords = line;
    };
    readLines(link.child.stderr!, keep, () => {});
    return link;
  };

export const upstream = (name: string, server: Server): Connect =>
  supervised(
    name,
    eitherRevision('url' in server ? httpServer(name, server.url, server.headers) : childServer(server)),
  );
