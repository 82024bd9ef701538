// Turns this process into the live report.
import { settleTickets } from '../approvals/decide.ts';
import { announceDaemon } from '../daemon.ts';
import { UserError } from '../errors.ts';
import { attempt } from '../record/policy.ts';
import { installedModel } from '../search/semantic/runtime.ts';
import { DAEMON } from './address.ts';
import { serve } from './server.ts';
import { followTranscripts } from './transcripts.ts';

const DEFAULT_PORT = 3921;
const DEFAULT_MAX_RSS_MB = 512;
const MEMORY_CHECK_MS = 2000;
const LAPSE_CHECK_MS = 10_000;

function setting(name: string, fallback: number, most = Number.POSITIVE_INFINITY): number {
  const text = process.env[name]?.trim();
  if (text && !(/^\d+$/.test(text) && Number(text) <= most))
    throw new UserError(`${name} cannot be "${text}".`, 'Give a whole number, or unset it.');
  return text ? Number(text) : fallback;
}

function limitMemory(limit: number, log: (line: string) => void): void {
  setInterval(() => {
    const used = Math.round(process.memoryUsage.rss() / 2 ** 20);
    if (used <= limit) return;
    log(
      `The live report stopped: it used ${used} MB, and KYA_RECEIPT_MAX_RSS_MB is ${limit}. kya start starts it again.`,
    );
    process.exit(1);
  }, MEMORY_CHECK_MS);
}

/** Gives the port, once it listens. */
export async function runLive(log: (line: string) => void): Promise<number> {
  const limit = setting('KYA_RECEIPT_MAX_RSS_MB', DEFAULT_MAX_RSS_MB);
  const { server, port } = await serve(setting('KYA_RECEIPT_PORT', DEFAULT_PORT, 65_535));
  await announceDaemon(DAEMON, port).catch((error) => {
    server.close();
    throw error;
  });
  if (limit > 0) limitMemory(limit, log);
  if (!installedModel()) log('Search is by words only. kya semantic install adds search by meaning.');
  followTranscripts(log);
  // With no page open, nothing else would note a ticket that lapses. kya approvals names a damaged one.
  setInterval(() => attempt(() => {}, settleTickets), LAPSE_CHECK_MS).unref();
  return port;
}
