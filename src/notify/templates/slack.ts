// A Slack incoming webhook.
import { asObject } from '../../event/json.ts';
import { clip } from '../../event/visible.ts';
import type { Template } from './template.ts';

const HEADER_LENGTH = 150;

const plain = (text: string) => ({ type: 'plain_text', text, emoji: false });
const NOTICE = 'A Slack reaction or reply is not an approval.';

export default {
  payload: ({ title, lines, advice }) => ({
    text: `${title}\n${NOTICE}`,
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      { type: 'header', text: plain(clip(title, HEADER_LENGTH)) },
      { type: 'section', text: plain(lines.join('\n')) },
      { type: 'context', elements: [plain(`${advice} ${NOTICE}`)] },
    ],
  }),
  // The Web API, and relays that copy it, report an error with status 200.
  judge({ status, text }) {
    const { ok, error } = asObject(text);
    if (status !== 200 || ok !== false) return undefined;
    const transient = /rate_?limited|internal_error|service_unavailable/.test(String(error));
    return { error: 'Slack reported an error', transient };
  },
} satisfies Template;
