// Starts, finds and stops the live report, and hands out its address.
import { findDaemon, startDaemon, stopDaemon } from '../daemon.ts';
import { homeToken, LOOPBACK } from '../loopback.ts';
import { openInBrowser } from '../report/open.ts';

export const DAEMON = 'report';
export const TOKENS = { reader: 'report', approver: 'report-approver' };

export interface Shown {
  /** Fit to print. */
  url: string;
  opened: boolean;
}

/**
 * An agent can run kya and read what it prints. So the token that decides approvals goes only to a browser or
 * to a terminal, and any other output gets an address that can only read.
 */
export async function showLive(port: number, open: boolean, tz?: string): Promise<Shown> {
  const query = new URLSearchParams({ token: homeToken(TOKENS.reader), ...(tz && { tz }) });
  const reader = `http://${LOOPBACK}:${port}/?${query}`;
  const approver = `${reader}&approver=${homeToken(TOKENS.approver)}`;
  return { url: process.stdout.isTTY ? approver : reader, opened: open && (await openInBrowser(approver)) };
}

/** Starts the report in the background, unless it runs already. */
export async function startLive({ open }: { open: boolean }): Promise<Shown> {
  return showLive((await startDaemon(DAEMON, ['receipt', '--live'])).port, open);
}

export const livePort = async (): Promise<number | undefined> => (await findDaemon(DAEMON))?.port;

/** False if it was not running. */
export const stopLive = (): Promise<boolean> => stopDaemon(DAEMON);
