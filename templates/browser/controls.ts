// The search box, the date fields, the drawer, the copy buttons and the theme switch.
import { iso } from '../../src/report/view/dates.ts';
import { type App, go, route } from './app.ts';
import { byId, on } from './dom.ts';
import type { Report } from './report.ts';

const TYPING_PAUSE_MS = 200;
const COPIED_MS = 1500;
const THEME_KEY = 'kya-theme';

/** Storage throws in a sandboxed frame or with site data blocked. The system's theme applies then. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}

export function restoreTheme(): void {
  withStorage((storage) => {
    document.documentElement.dataset.theme = storage.getItem(THEME_KEY) ?? '';
  });
}

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = isDark ? 'light' : 'dark';
  withStorage((storage) => storage.setItem(THEME_KEY, dataset.theme!));
}

async function copyBrief(button: HTMLElement, report: Report): Promise<void> {
  const label = button.querySelector('span')!;
  button.dataset.label ??= label.textContent;
  try {
    await navigator.clipboard.writeText((await report.cited())[button.dataset.incident!]!.brief!);
    label.textContent = 'Copied';
  } catch {
    label.textContent = 'The browser refused to copy';
  }
  setTimeout(() => label.replaceChildren(button.dataset.label!), COPIED_MS);
}

export function listenToControls(app: App): void {
  on('click', '[data-action=theme]', switchTheme);
  on('click', '[data-action=copy]', (button) => copyBrief(button, app.report));

  const drawer = byId<HTMLDialogElement>('event');
  on('click', '[data-action=close]', () => drawer.close());
  // A click on the backdrop has the dialog itself as its target.
  drawer.addEventListener('click', ({ target }) => target === drawer && drawer.close());
  drawer.addEventListener('close', () => !drawer.open && route().params.event && go({ event: undefined }));

  // The worker takes a moment to unpack a large page, about as long as a query takes to type.
  on('focusin', '#query', () => app.report.search());
  let typing: number | undefined;
  on<'input', HTMLInputElement>('input', '#query', ({ value }) => {
    clearTimeout(typing);
    const search = () => go({ q: value.trim() || undefined, page: undefined }, { replace: Boolean(route().params.q) });
    typing = window.setTimeout(search, TYPING_PAUSE_MS);
  });
  on<'change', HTMLInputElement>('change', '#from, #to', ({ id, value }) => {
    const time = app.report.zone.parse(value);
    go({ [id]: Number.isNaN(time) ? undefined : iso(time), page: undefined });
  });
  document.addEventListener('keydown', (event) => {
    const query = document.getElementById('query');
    if (event.key !== '/' || event.target instanceof HTMLInputElement || !query?.checkVisibility()) return;
    event.preventDefault();
    query.focus();
  });
}
