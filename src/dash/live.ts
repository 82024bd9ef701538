// Keeps the dashboard on the terminal until the user leaves.

import { statSync } from 'node:fs';
import { emitKeypressEvents, type Key } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { trailPath } from '../config/home.ts';
import { zoneOf } from '../event/zone.ts';
import { followTable } from '../trail/open.ts';
import { narrow, type Window } from '../trail/window.ts';
import { frameOf } from './frame.ts';
import { draw } from './line.ts';
import { readState, readTrail, type Snapshot } from './snapshot.ts';

const POLL_MS = 300;
/** A window such as `--days 1` moves, and acknowledgements change, while the trail stands still. */
const REREAD_MS = 30_000;
/** A long trail is read less often, so that watching takes at most a fifth of a core. */
const REST_PER_WORK = 4;

/** The alternate screen, with no cursor and no wrapping. */
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE = '\x1b[?7h\x1b[?25h\x1b[?1049l';
const KEYS = '1-5 one pane   0 all   q quit';

function trailVersion(): string {
  const stat = statSync(trailPath(), { throwIfNoEntry: false });
  return `${stat?.size} ${stat?.mtimeMs} ${Math.floor(Date.now() / REREAD_MS)}`;
}

/** Each call gives the trail's part of the snapshot, worked out again only if it may have changed. */
function watchTrail(window: Window) {
  const follow = followTable();
  let last: { version: string; restUntil: number; view: ReturnType<typeof readTrail> } | undefined;
  return async () => {
    const [version, started] = [trailVersion(), Date.now()];
    if (!last || (version !== last.version && started >= last.restUntil)) {
      const view = readTrail(narrow(await follow(), window));
      last = { version, view, restUntil: Date.now() + (Date.now() - started) * REST_PER_WORK };
    }
    return last.view;
  };
}

export async function runDash(window: Window, mode: string, colour: boolean): Promise<void> {
  const { stdin, stdout } = process;
  const zone = zoneOf(window.tz);
  const trail = watchTrail(window);
  const read = async (): Promise<Snapshot> => ({ mode, ...(await trail()), ...readState() });
  let snapshot = await read();
  let only: string | undefined;
  let painted = '';

  function paint(): void {
    const [width, height] = [stdout.columns || 80, (stdout.rows || 24) - 1];
    const lines = frameOf(snapshot, { width, height, colour, zone, only });
    const footer = draw([{ text: KEYS, style: 'dim' }], width, colour);
    const rows = Array.from({ length: height }, (_, i) => lines[i] ?? '');
    const screen = [...rows, footer].map((line, i) => `\x1b[${i + 1};1H\x1b[2K${line}`).join('');
    if (screen !== painted) stdout.write(screen);
    painted = screen;
  }

  let open = true;
  const quit = () => {
    open = false;
  };
  function onKey(_: unknown, { name = '', ctrl }: Key): void {
    if (name === 'q' || (ctrl && (name === 'c' || name === 'd'))) quit();
    else if (/^\d$|^escape$/.test(name)) only = name;
    paint();
  }

  emitKeypressEvents(stdin);
  stdin.setRawMode(true).on('keypress', onKey).on('end', quit);
  stdout.on('resize', paint).write(ENTER);
  process.on('SIGTERM', quit).on('SIGINT', quit);
  try {
    for (; open; await sleep(POLL_MS)) {
      snapshot = await read();
      paint();
    }
  } finally {
    stdin.setRawMode(false).off('keypress', onKey).pause();
    stdout.off('resize', paint).write(LEAVE);
  }
}
