// How the listener reaches a configured server.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import { redactLine } from '../event/redact.ts';
import type { Server } from './config.ts';
import { httpServer } from './http.ts';
import { readLines } from './lines.ts';
import { eitherRevision } from './newer-server.ts';
import { groupOf, OWN_GROUP } from './process-group.ts';
import { startServer } from './stdio.ts';
import { supervised } from './supervised.ts';
import type { Connect } from './wire.ts';

/** The server gets a few basic variables and its own. Its standard error may hold anything, so none is logged. */
const childServer =
  (server: Exclude<Server, { url: URL }>): Connect =>
  (receive, ended) => {
    // By its full path, since the listener's own folder may have been deleted and made again.
    const folder = resolve(server.cwd ?? '.');
    const cwd = existsSync(folder) ? folder : undefined;
    // Node would report the command as missing.
    if (server.cwd && !cwd) throw new Error('its "cwd" does not exist');
    let lastWords = '';
    const options = { ...OWN_GROUP, cwd, env: { ...getDefaultEnvironment(), ...server.env }, stderr: 'pipe' } as const;
    const link = startServer(server, options, {
      receive,
      ended: (reason) => ended(lastWords && link.child.exitCode ? `${reason}: ${redactLine(lastWords, 200)}` : reason),
    });
    const endGroup = groupOf(link.child);
    // A crash ends with a stack trace and the runtime's version. The line that names the error says more.
    const isError = (line: string) => /error/i.test(line) && !line.startsWith('at ');
    const keep = (line: string) => {
      if (isError(line) || !isError(lastWords)) lastWords = line;
    };
    readLines(link.child.stderr!, keep, () => {});
    return {
      send: link.send,
      close() {
        link.close();
        endGroup();
      },
    };
  };

export const upstream = (name: string, server: Server): Connect =>
  supervised(
    name,
    eitherRevision('url' in server ? httpServer(name, server.url, server.headers) : childServer(server)),
  );
