// The live report's server: the page, its feed, search by meaning, and decisions on tickets.
import { hash } from 'node:crypto';
import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { decide } from '../approvals/decide.ts';
import { stateOf } from '../approvals/describe.ts';
import { codeOf, UserError } from '../errors.ts';
import { type Handler, HttpError, homeToken, listenOnLoopback } from '../loopback.ts';
import { TOKENS } from './address.ts';
import { feed, ticketNews } from './feed.ts';
import { jobQueue, kya } from './jobs.ts';

const PAGE_WORKER = fileURLToPath(new URL('./page.worker.js', import.meta.url));
const SEMANTIC_RESULTS = 100;
const HIDDEN_TAB_POLL_MS = 2000;

const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

const begin = (response: ServerResponse, type: string) =>
  response.writeHead(200, { ...HEADERS, 'content-type': `${type}; charset=utf-8` });

const [pages, searches] = [jobQueue({ lean: true }), jobQueue()];

const sendPage: Handler = async (_request, response) => {
  async function relay(page: Readable) {
    // With no output, the job's own complaint becomes the answer.
    await once(page, 'readable');
    if (page.readableLength) await pipeline(page, begin(response, 'text/html'), { end: false });
    else page.resume();
  }
  await pages([PAGE_WORKER], relay, () => !response.destroyed);
  response.end();
};

const sendFeed: Handler = (request, response, url) => {
  const from = String(request.headers['last-event-id'] ?? url.searchParams.get('from'));
  if (!/^\d{1,15}$/.test(from)) throw new HttpError(400, 'from must be an offset in the trail.');
  return feed(begin(response, 'text/event-stream'), Number(from));
};

/**
 * For a tab in the background. A browser opens only six connections to a server and slows a hidden tab's timers, so
 * this stream ends at once and has the browser itself come back for more.
 */
const sendTickets: Handler = (_request, response) => {
  const message = `retry: ${HIDDEN_TAB_POLL_MS}\ndata: ${JSON.stringify(ticketNews())}\n\n`;
  begin(response, 'text/event-stream').end(message);
};

let newestSearch: ServerResponse;

const sendSearch: Handler = async (_request, response, url) => {
  newestSearch = response;
  const command = kya('search', '--json', '--limit', String(SEMANTIC_RESULTS), '--', url.searchParams.get('q') ?? '');
  const output = await searches(command, text, () => newestSearch === response);
  const results: { id: string }[] = output ? JSON.parse(output).results : [];
  begin(response, 'application/json').end(JSON.stringify(results.map((event) => event.id)));
};

const takeDecision: Handler = (_request, response, { searchParams }) => {
  if (hash('sha256', searchParams.get('approver') ?? '') !== hash('sha256', homeToken(TOKENS.approver))) {
    throw new HttpError(403, 'This address may read the report but not decide. Run kya receipt --open at a terminal.');
  }
  const answer = searchParams.get('answer');
  if (answer !== 'approved' && answer !== 'rejected') throw new HttpError(400, 'answer must be approved or rejected.');
  try {
    const ticket = decide(searchParams.get('id') ?? '', answer, 'report');
    begin(response, 'application/json').end(JSON.stringify(stateOf(ticket)));
  } catch (error) {
    throw error instanceof UserError ? new HttpError(409, error.message) : error;
  }
};

const ROUTES = new Map([
  ['GET /', sendPage],
  ['GET /feed', sendFeed],
  ['GET /tickets', sendTickets],
  ['GET /search', sendSearch],
  ['POST /decide', takeDecision],
]);

const route: Handler = (request, response, url) => {
  const handler = ROUTES.get(`${request.method} ${url.pathname}`);
  if (!handler) throw new HttpError(404, 'There is nothing here.');
  return handler(request, response, url);
};

/** Takes any free port if `port` is in use. */
export async function serve(port: number): ReturnType<typeof listenOnLoopback> {
  try {
    return await listenOnLoopback(port, homeToken(TOKENS.reader), route);
  } catch (error) {
    if (codeOf(error) !== 'EADDRINUSE' || port === 0) throw error;
    return serve(0);
  }
}
