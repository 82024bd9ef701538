// Keeps a live page current. New events arrive one by one and show at once. Incidents and requirements need the whole
// trail, so now and then the page also fetches itself again and takes what changed from the copy.

import type { Update } from '../../src/live/feed.ts';
import { type App, go } from './app.ts';
import { Approvals } from './approvals.ts';
import { byId, on, patch } from './dom.ts';
import { catchUp } from './held.ts';
import { Report } from './report.ts';
import { serverUrl } from './server.ts';
import { retime } from './zone.ts';

/** A routine refresh is followed by a rest this many times as long as it took. */
const REFRESH_REST = 10;
const MIN_REFRESH_PAUSE_MS = 1000;

/** Gives a function that asks for `work` to be done. Requests made meanwhile are served by one more run. */
function paced(work: () => Promise<void>, pause: (took: number) => number): () => Promise<void> {
  let wanted = false;
  let busy = false;
  return async () => {
    wanted = true;
    if (busy) return;
    busy = true;
    while (wanted) {
      wanted = false;
      const started = performance.now();
      await work().catch(() => showState('warning', 'Out of date'));
      await new Promise((resume) => setTimeout(resume, pause(performance.now() - started)));
    }
    busy = false;
  };
}

function showState(tone: string, text: string): void {
  const pulse = byId('pulse');
  pulse.className = `pulse ${tone}`;
  if (pulse.textContent !== text) pulse.textContent = text;
}

export function follow(app: App): void {
  const approvals = new Approvals(app.report.zone);
  let feed: EventSource | undefined;
  let offset = app.report.meta.live!.offset;
  const redraw = paced(
    () => app.redraw(),
    (took) => took / 2,
  );
  const refresh = paced(adoptFreshCopy, (took) => Math.max(took * REFRESH_REST, MIN_REFRESH_PAUSE_MS));
  // For an erasure or a bulk import, which the feed cannot describe.
  const refreshSoon = paced(adoptFreshCopy, (took) => took);

  async function adoptFreshCopy(): Promise<void> {
    const response = await fetch(serverUrl('/'));
    if (!response.ok) throw new Error(await response.text());
    const copy = new DOMParser().parseFromString(await response.text(), 'text/html');
    const report = new Report(copy);
    retime(copy, report);
    await report.store();
    for (const part of ['nav', '#investigations', '#certify', '#system']) {
      patch(document.querySelector(part)!, copy.querySelector(part)!.innerHTML);
    }
    app.adopt(report);
    offset = report.meta.live!.offset;
    connect();
  }

  /** A hidden tab asks only for the tickets. */
  function connect(): void {
    feed?.close();
    if (document.hidden) {
      feed = new EventSource(serverUrl('/tickets'));
      feed.onmessage = ({ data }) => approvals.update(JSON.parse(data));
      return;
    }
    const { report } = app;
    feed = new EventSource(serverUrl('/feed', { from: String(offset) }));
    feed.onerror = () => showState('warning', 'Disconnected');
    feed.onmessage = async ({ data, lastEventId }) => {
      const { events, stale, tickets }: Update = JSON.parse(data);
      offset = Number(lastEventId);
      showState('pass', 'Live');
      approvals.update(tickets);
      (await report.store()).upsert(events);
      redraw();
      if (events.length) refresh();
      if (stale) refreshSoon();
    };
  }

  on('click', '[data-action=catch-up]', () => {
    catchUp();
    scrollTo(0, 0);
    go({ page: undefined });
    redraw();
  });
  document.addEventListener('visibilitychange', connect);
  connect();
}
