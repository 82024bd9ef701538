// One HTTP request to a destination, and what its answer means.
import { codeOf, UserError } from '../errors.ts';
import { asObject, isObject } from '../event/json.ts';
import { redactLine } from '../event/redact.ts';
import { parseAddress, parseHeaders, withVariables } from '../remote.ts';
import { VERSION } from '../version.ts';
import type { Outlet } from './outlets.ts';

const TIMEOUT_MS = { usual: 5000, longest: 300_000 };
const MAX_REPLY_BYTES = 1 << 16;
const MAX_RETRY_AFTER_MS = 3_600_000;
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

export interface Failure {
  /** Fit for the log: it quotes neither the address nor the reply. */
  error: string;
  /** The same request may well pass later. */
  transient: boolean;
  status?: number;
  /** The destination asked for no request before this time. */
  retryAt?: number;
  /** What it said, masked. For the terminal only. */
  reply?: string;
}

export interface Reply {
  status: number;
  headers: Headers;
  text: string;
}

export interface Request {
  url: URL;
  body: string | Uint8Array;
  /** The outlet's own replace them. */
  headers?: Record<string, string>;
  /** Finds a failure that the status does not show. */
  judge?(reply: Reply): Pick<Failure, 'error' | 'transient' | 'retryAt'> | undefined;
}

export const hostOf = ({ url }: Outlet): string => URL.parse(url)?.host || 'invalid address';

export function addressOf({ url, settings }: Outlet): URL {
  const address = parseAddress(url);
  if (address.protocol === 'http:' && !LOOPBACK.test(address.hostname) && settings.insecure !== true) {
    throw new UserError('Plain http is only for this machine. Use https, or set "insecure": true.');
  }
  return address;
}

export function headersOf({ settings }: Outlet, defaults: Request['headers'] = {}): Headers {
  if (settings.headers && !isObject(settings.headers)) throw new UserError('"headers" must be an object, by name.');
  const basic = { 'content-type': 'application/json', 'user-agent': `kya/${VERSION}`, ...defaults };
  const own = Object.entries(asObject(settings.headers));
  return parseHeaders([
    ...Object.entries(basic),
    ...own.map(([name, value]): [string, string] => [name, withVariables(String(value))]),
  ]);
}

/** Retry-After is a number of seconds or a date. */
function retryAtOf(headers: Headers): number | undefined {
  const value = headers.get('retry-after') ?? '';
  return /^[\d.]+$/.test(value) ? Date.now() + Number(value) * 1000 : Date.parse(value);
}

async function startOf({ body }: Response): Promise<string> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of body ?? []) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length > MAX_REPLY_BYTES) break;
  }
  return bytes.toString();
}

function failureOf(reply: Reply, judge: Request['judge']): Failure | undefined {
  const { status, headers, text } = reply;
  const byStatus = { error: `HTTP ${status}`, transient: status >= 500 || status === 429 || status === 408 };
  const failure: Failure | undefined = judge?.(reply) ?? (status >= 300 ? byStatus : undefined);
  if (!failure) return undefined;
  const asked = failure.retryAt || retryAtOf(headers);
  const retryAt = asked ? Math.min(asked, Date.now() + MAX_RETRY_AFTER_MS) : undefined;
  return { ...failure, status, retryAt, reply: redactLine(text, 300) };
}

/** Gives nothing if it arrived. A redirect is a failure: following it would take the credentials elsewhere. */
export async function post(outlet: Outlet, { url, body, headers: defaults, judge }: Request) {
  const headers = headersOf(outlet, defaults);
  const timeoutMs = Math.ceil(Number(outlet.settings.timeoutMs));
  const signal = AbortSignal.timeout(timeoutMs > 0 ? Math.min(timeoutMs, TIMEOUT_MS.longest) : TIMEOUT_MS.usual);
  try {
    const response = await fetch(url, { method: 'POST', headers, body: body as BodyInit, signal, redirect: 'manual' });
    return failureOf({ status: response.status, headers: response.headers, text: await startOf(response) }, judge);
  } catch (error) {
    const cause = signal.aborted ? 'No answer in time' : codeOf((error as Error).cause);
    return { error: cause ?? 'No connection', transient: true } as Failure;
  }
}

/** Makes a mistake in the settings a failure like any other. */
export async function attemptPost(send: () => Promise<Failure | undefined>): Promise<Failure | undefined> {
  try {
    return await send();
  } catch (error) {
    if (error instanceof UserError) return { error: error.message.replace('\n', ' '), transient: false };
    throw error;
  }
}
