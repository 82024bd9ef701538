// Checks the config, each server and the listener. It calls no tool and writes no row.
import { LATEST_PROTOCOL_VERSION } from '@modelcontextprotocol/client';
import { findDaemon } from '../daemon.ts';
import { messageOf } from '../errors.ts';
import { asList, isObject } from '../event/json.ts';
import { homeToken } from '../loopback.ts';
import { plural } from '../text/format.ts';
import { VERSION } from '../version.ts';
import { GATE, gateUrl } from './address.ts';
import { type GateConfig, loadConfig, type Server } from './config.ts';
import { isHidden } from './middleware.ts';
import { upstream } from './upstream.ts';
import { OwnRequests } from './wire.ts';

const TIMEOUT_MS = 30_000;

export interface Check {
  name: string;
  ok: boolean;
  detail: string;
}

async function checkServer(name: string, server: Server): Promise<Check> {
  const own = new OwnRequests();
  const link = upstream(name, server)(
    (message) => own.settle(message),
    () => {},
  );
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    link.close();
  }, TIMEOUT_MS);
  const clientInfo = { name: 'kya-doctor', version: VERSION };
  const handshake = { protocolVersion: LATEST_PROTOCOL_VERSION, capabilities: {}, clientInfo };
  const greeting = await own.ask(link, 'initialize', handshake);
  const hasTools = isObject(greeting.result?.capabilities) && 'tools' in greeting.result.capabilities;
  const { result, error } = hasTools ? await own.ask(link, 'tools/list') : greeting;
  clearTimeout(timer);
  link.close();

  const check = { name: `server ${name}`, ok: !error };
  if (error) return { ...check, detail: late ? `No answer in ${TIMEOUT_MS / 1000} s.` : error.message };
  const tools = asList(result?.tools).filter(isObject);
  const hidden = tools.filter((tool) => isHidden(name, tool)).map((tool) => tool.name);
  const count = `${result?.nextCursor ? 'over ' : ''}${plural(tools.length, 'tool')}`;
  return { ...check, detail: hidden.length > 0 ? `${count}; hidden: ${hidden.join(', ')}` : count };
}

export function checkServers({ servers }: GateConfig): Promise<Check[]> {
  // Ctrl-C does not reach the servers' own process groups. An orderly exit ends them.
  process.once('SIGINT', () => process.exit(130));
  return Promise.all([...servers].map(([name, server]) => checkServer(name, server)));
}

async function checkListener(): Promise<Check> {
  const name = 'listener';
  const daemon = await findDaemon(GATE);
  if (!daemon) return { name, ok: false, detail: 'Not running. kya gate run starts it.' };
  const url = gateUrl(daemon.port);
  const status = (headers: Record<string, string>) =>
    fetch(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) }).then((response) => response.status, messageOf);
  const authorization = `Bearer ${homeToken(GATE)}`;
  // With the token, the only fault of this request is that it names no session.
  const foreign = { authorization, origin: 'http://example.com' };
  const seen = await Promise.all([status({ authorization }), status({}), status(foreign)]);
  const ok = seen.join() === '400,401,403';
  const detail = ok
    ? `${url}, pid ${daemon.pid}, loopback only; refuses a missing token and a foreign origin`
    : `${url} answered ${seen.join(', ')}. Run kya gate stop, then kya gate run.`;
  return { name, ok, detail };
}

export async function checkGate(cwd: string): Promise<Check[]> {
  const listener = await checkListener();
  try {
    const config = loadConfig(cwd);
    process.chdir(config.project);
    const detail = `${config.path}: ${plural(config.servers.size, 'server')}, trusted`;
    return [{ name: 'config', ok: true, detail }, ...(await checkServers(config)), listener];
  } catch (error) {
    return [{ name: 'config', ok: false, detail: messageOf(error).replaceAll('\n', ' ') }, listener];
  }
}
