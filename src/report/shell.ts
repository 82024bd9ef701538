// The frame of every HTML file that kya writes: styles inline, and a policy under which nothing else can load or run.

import { createHash } from 'node:crypto';
import shell from '../../templates/shell.hbs';
import style from '../../templates/styles/index.css?inline';
import type { Zone } from '../event/zone.ts';
import { VERSION } from '../version.ts';
import { render } from './render.ts';

export interface Shell {
  title: string;
  /** Rendered HTML for the top bar, after the logo. */
  bar?: string;
  /** Rendered HTML. */
  body: string;
  /** The zone that the body's times are in. */
  zone: Zone;
  script?: string;
  /** The tab that shows when the URL names none. */
  home?: string;
  /** Lets the script call the server that sent the page. */
  live?: boolean;
}

const allow = (source: string) => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

/** A whole document. HTML's closing tags are optional and left out, so data may be streamed after it. */
export function page({ title, bar, body, zone, script, home, live }: Shell): string {
  const policy = [
    "default-src 'none'",
    `style-src ${allow(style)}`,
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
    ...(script ? [`script-src ${allow(script)}`, 'worker-src blob:'] : []),
    ...(live ? ["connect-src 'self'"] : []),
  ].join('; ');
  const assets = `<style>${style}</style>${script ? `<script>${script}</script>` : ''}`;
  // The assets go in afterwards, byte for byte, or their hashes would not match.
  return render(shell, { title, policy, bar, body, home, version: VERSION }, zone).replace(
    '</head>',
    () => `${assets}</head>`,
  );
}
