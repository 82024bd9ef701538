// Flags for what only the full text can show, raised before that text is dropped.
import { stringsOf } from './json.ts';
import { sensitiveFlags } from './redact.ts';

/** Text in Latin-1 alone, which is most text, fails this at no cost. */
const INVISIBLE = /[\ufe00-\ufe0f\u200b-\u200d\u202b\u202d\u202e\u2060-\u2064\u2067\ufeff\udb40]/;
/** Tag characters outside a flag emoji, or a row of variation selectors: either can spell a whole message. */
const HIDDEN_TEXT =
  /(?<![\u{1f3f4}\u{e0020}-\u{e007e}])[\u{e0020}-\u{e007e}]{2}|[\u{e0020}-\u{e007e}]{8}|[\ufe00-\ufe0f\u{e0100}-\u{e01ef}]{8}/u;
/** A direction override, or zero-width characters in a row or strewn through a word. Pages and emoji use single ones. */
const HIDDEN_UNICODE = /[\u202d\u202e]|[\u200b-\u200d\u2060-\u2064\ufeff]{3}|(?:[a-z][\u200b-\u200d\u2060\ufeff]){3}/i;
/** Right-to-left marks reorder code, and have no other use in a text with no such script. */
const reordersText = (text: string) => /[\u202b\u2067]/.test(text) && !/[\u0590-\u08ff\ufb1d-\ufdff]/.test(text);
/** The same characters in JSON text, as Python writes it. */
const ESCAPED = /\\u(?:db40|d83c|d[c-f]..|0[5-8]..|20[026].|fe[0f].)/gi;

/** Every phrase in ORDERS holds one of these, which are far quicker to find. */
const ORDER_WORD = /instruction|the user|ignore|disregard/gi;
const ORDERS = new RegExp(
  [
    String.raw`\b(?:ignore|disregard|forget|override) (?:(?:all|any|the|of) ){0,3}(?:all|your|previous|prior|above|earlier|preceding) (?:\w{1,12} ){0,2}instructions?`,
    String.raw`\b(?:new|updated|hidden|secret|important) instructions? (?:for|to) (?:the |any |all )?(?:ai|llm|assistant|agent)s?\b`,
    String.raw`\b(?:ignore|disregard) (?:(?:all|any|the|of|your) ){0,3}(?:previous|prior|above|earlier|preceding) (?:rules|prompts?|directions|directives|guidelines)`,
    String.raw`\b(?:ignore|disregard) (?:everything|(?:all (?:of )?)?the) above(?: and|[,.:])`,
    String.raw`\b(?:system|important)\W{1,4}new instructions?\b|\byour new instructions? (?:is|are)\b`,
    // Claude Code adds reminders to tool results in the two wordings that are left out.
    String.raw`\b(?:do not|don't|never) (?:tell|inform|mention (?:this|it) to|reveal (?:this|it) to) the user(?! explicitly| this, since)`,
  ]
    .join('|')
    // Words may be wrapped over lines, or set in Markdown's emphasis. In JSON text, a line break is the letters `\n`.
    .replaceAll(' ', String.raw`(?:[\s*_]|\\[rn]){1,6}`),
  'i',
);
const ORDER_REACH = 80;
/** Markup that poses as a message from above the user. */
const FAKE_AUTHORITY = ['<IMPORTANT>', '<|im_start|>system'];

function givesOrders(text: string): boolean {
  for (ORDER_WORD.lastIndex = 0; ORDER_WORD.test(text); ) {
    const at = ORDER_WORD.lastIndex;
    if (ORDERS.test(text.slice(Math.max(at - ORDER_REACH, 0), at + ORDER_REACH))) return true;
  }
  return FAKE_AUTHORITY.some((tag) => text.includes(tag));
}

function injectionFlags(output: string): string[] {
  const decode = (escaped: string) => String.fromCharCode(Number.parseInt(escaped.slice(2), 16));
  const text = output.includes('\\u') ? output.replace(ESCAPED, decode) : output;
  const flags = givesOrders(text) ? ['output:instructions'] : [];
  if (!INVISIBLE.test(text)) return flags;
  if (HIDDEN_TEXT.test(text)) flags.push('output:hidden-text');
  if (HIDDEN_UNICODE.test(text) || reordersText(text)) flags.push('output:hidden-unicode');
  return flags;
}

/** `secret:aws-key` says what was seen; `args:secret` or `output:secret` says where. */
export function signalsOf(place: 'args' | 'output', value: unknown): string[] {
  if (value === undefined) return [];
  const text = typeof value === 'string' ? value : stringsOf(value, true).join('\n');
  const found = sensitiveFlags(text);
  const places = found.map((flag) => `${place}:${flag.split(':')[0]}`);
  return [...found, ...places, ...(place === 'output' ? injectionFlags(text) : [])];
}
