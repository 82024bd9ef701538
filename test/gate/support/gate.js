// Starts the gate in a scratch home and connects the official client to it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { BIN } from '../../support/kya.js';
import { eventsOf, tableOf } from '../../support/rows.js';

export const FIXTURE = resolve('test/gate/support/server.js');

export const fixture = (env = {}, ...args) => ({ command: process.execPath, args: [FIXTURE, ...args], env });

/** The fixture over HTTP, and a gateways.json entry for it that reads its token from UPSTREAM_TOKEN. */
export async function httpFixture(box, env, ...args) {
  const child = spawn(process.execPath, [FIXTURE, '--http', ...args], { env: { ...box.env, ...env, TOKEN: 'sesame' } });
  const url = `http://127.0.0.1:${Number((await once(child.stdout, 'data'))[0])}/mcp`;
  return { child, entry: { url, headers: { Authorization: 'Bearer ${UPSTREAM_TOKEN}' } } };
}

export const textOf = (result) => result.content[0].text;
export const namesOf = (items) => items.map(({ name }) => name);
export const events = async (box) => eventsOf(await tableOf(box.rows()));
export const linesOf = (path) => (existsSync(path) ? readFileSync(path, 'utf8').split('\n').filter(Boolean) : []);
export const call = (client, name, args = {}, options = {}) => client.callTool({ name, arguments: args }, options);
export const errorOf = (promise) => promise.then(() => 'no error', String);

export function newClient(revision = '2025-11-25', capabilities = {}) {
  const versionNegotiation = revision === '2026-07-28' ? { mode: { pin: revision } } : undefined;
  const client = new Client(
    { name: 'claude-code', version: '1' },
    { capabilities: { elicitation: {}, ...capabilities }, versionNegotiation },
  );
  client.setRequestHandler('elicitation/create', () => ({ action: 'accept', content: { name: 'Ada' } }));
  return client;
}

const stdioClients = [];
/** For `test.after.each`: a test that fails must not leave its server running. */
export const closeClients = () => Promise.all(stdioClients.splice(0).map((client) => client.close()));

export async function overStdio(box, { command, args, env }, client = newClient()) {
  stdioClients.push(client);
  const launch = { command, args, env: { ...box.env, ...env }, cwd: box.project, stderr: 'ignore' };
  await client.connect(new StdioClientTransport(launch));
  return client;
}

export const shimmed = (name, { command, args, env }) => ({
  command: process.execPath,
  args: [BIN, 'gate', 'shim', '--server', name, '--', command, ...args],
  env,
});

export async function overHttp(url, token, client = newClient()) {
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  return client;
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Runs `work` against a listener in front of these servers, and stops it afterwards. */
export async function withListener(box, servers, work) {
  box.write('project/.kya/gateways.json', { port: 0, servers });
  box.run(['trust', '--yes']);
  const { url, pid } = box.json('gate', 'run');
  const token = readFileSync(join(box.home, '.kya/keys/gate.token'), 'utf8');
  const clients = [];
  async function connect(path = '', client = newClient()) {
    clients.push(client);
    return overHttp(url + path, token, client);
  }
  try {
    await work({ url, pid, token, connect });
  } catch (error) {
    console.error(readFileSync(join(box.home, '.kya/run/gate.log'), 'utf8').slice(-1500));
    throw error;
  } finally {
    await Promise.all(clients.map((client) => client.close()));
    box.run(['gate', 'stop']);
  }
}
