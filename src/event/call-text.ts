// What a row keeps of a call's text: its start, whatever a rule matched further on, and its files and hosts.
import type { Action } from './action.ts';
import { lastStep } from './checkout.ts';
import type { Decision } from './decision.ts';
import type { Event } from './event.ts';
import { redact, redactLine } from './redact.ts';
import { remembered } from './remembered.ts';
import { summarise } from './summary.ts';
import { clip } from './visible.ts';

const LIMITS = { command: 500, other: 200, path: 400, whole: 2 ** 30 };
const BEFORE_MATCH = 100;
const FROM_MATCH = 200;
const MAX_WORDS = 20;
const MAX_PLACES = 500;
const MAX_EXCERPTS = 4;

/** Where the first word stands alone and is followed by most of the others. The text may spell them with quotes or variables. */
function placeOf([first, ...others]: string[], text: string): number {
  const words = others.slice(0, MAX_WORDS);
  let best = { at: -1, found: -1 };
  let at = first ? text.indexOf(first) : -1;
  for (let tried = 0; at >= 0 && tried < MAX_PLACES; tried++, at = text.indexOf(first!, at + 1)) {
    const [statement = ''] = text.slice(at, at + 2 * FROM_MATCH).split(/(?<!\\)\n|;|&&|\|\|/, 1);
    const isAlone = !/\w/.test(text.charAt(at - 1)) && !/^\/?[\w.]/.test(statement.slice(first!.length));
    const found = words.filter((word) => statement.includes(word)).length + (isAlone ? 0.5 : 0);
    if (found > best.found) best = { at, found };
  }
  return best.at;
}

/** The stretch around a place: from the start of its statement, if that is near, to the end of its line. */
function around(at: number, text: string): [start: number, end: number] {
  const lineEnd = text.slice(at, at + FROM_MATCH).search(/(?<!\\)\n/);
  const lead = text.slice(Math.max(at - BEFORE_MATCH, 0), at);
  const leadStart = (/^.*(?:\n|;|&&|\|\|) */s.exec(lead) ?? /^.*? (?=.{0,30}$)/s.exec(lead))?.[0].length ?? 0;
  return [at - lead.length + leadStart, Math.min(at + (lineEnd < 0 ? FROM_MATCH : lineEnd), text.length)];
}

/** The first `limit` characters of masked text, then each matched part that lies beyond them. */
function excerpt(masked: string, limit: number, matched: string[][]): string {
  const stretches: [start: number, end: number][] = [[0, limit - 1]];
  for (const words of masked.length > limit ? matched : []) {
    const at = stretches.length > MAX_EXCERPTS ? -1 : placeOf(words, masked);
    const reach = words.length > 1 ? around(at, masked)[1] : at + (words[0]?.length ?? 0);
    if (at >= 0 && !stretches.some(([from, to]) => from <= at && reach <= to)) stretches.push(around(at, masked));
  }
  let [kept, end] = ['', 0];
  for (const [from, to] of stretches.sort(([a], [b]) => a - b)) {
    if (to <= end) continue;
    kept += from > end ? `…\n…${masked.slice(from, to)}` : masked.slice(end, to);
    end = to;
  }
  return end === limit - 1 ? clip(masked, limit) : `${kept.toWellFormed()}${end < masked.length ? '…' : ''}`;
}

type CallText = Pick<Event, 'summary' | 'files' | 'hosts'>;

export function callTextKeeper(home?: string): (action: Action, decision?: Partial<Decision>) => CallText {
  const safeItem = remembered((item) => redactLine(item, LIMITS.path, home));
  return (action, { matched, files, hosts } = {}) => {
    const isShell = action.type === 'shell';
    const limit = isShell ? LIMITS.command : LIMITS.other;
    // Pieces are cut only from text that was masked whole, so no cut can part a secret from its name.
    const masked = redact(
      summarise(action),
      matched || (isShell && (files || hosts)) ? LIMITS.whole : limit,
      home,
    ).trim();
    // A word that masking took for a secret may be one that the guard took for a file or a host.
    const shown = isShell && masked.includes('[secret:') ? masked.toLowerCase() : undefined;
    const kept = (items: string[] = []) => {
      const safe = items.filter((item) => shown?.includes(lastStep(item).toLowerCase()) !== false).map(safeItem);
      return safe.length ? safe : undefined;
    };
    const summary = matched ? excerpt(masked, limit, matched) : clip(masked, limit);
    return { summary: summary || undefined, files: kept(files), hosts: kept(hosts) };
  };
}
