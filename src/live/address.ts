// Starts, finds and stops the live report, and hands out its address.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { workingFolder } from '../config/home.ts';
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

/** The project that the report is about. Once that has been deleted, it is about the home alone. */
export const reportFolder = (): string => [workingFolder(), homedir()].find((folder) => existsSync(folder)) ?? '/';

/** Starts the report in the background, unless a sound one runs already. */
export async function startLive({ open }: { open: boolean }): Promise<Shown> {
  return showLive((await startDaemon(DAEMON, ['receipt', '--live'], reportFolder())).port, open);
}

export const livePort = async (): Promise<number | undefined> => (await findDaemon(DAEMON))?.port;

/** False if it was not running. */
export const stopLive = (): Promise<boolean> => stopDaemon(DAEMON);
