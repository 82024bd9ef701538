// The page's script. It runs in the head, so the right tab and theme show from the first paint.

import { App, route } from './app.ts';
import { listenToControls, restoreTheme } from './controls.ts';
import { catchUp } from './held.ts';
import { follow } from './live.ts';
import { listenToPointer } from './pointer.ts';
import { Report } from './report.ts';
import { retime } from './zone.ts';

function openTab(): void {
  document.documentElement.dataset.tab = route().tab;
}

restoreTheme();
openTab();
// A large page takes a moment to arrive. Its drawn tabs work meanwhile.
addEventListener('hashchange', openTab);

addEventListener('DOMContentLoaded', async () => {
  const app = new App(new Report(document));
  retime(document, app.report);
  addEventListener('hashchange', () => app.show());
  addEventListener('results', () => {
    catchUp();
    app.redraw();
  });
  listenToControls(app);
  listenToPointer();
  await app.show();
  await app.report.store();
  if (app.report.meta.live) follow(app);
});
