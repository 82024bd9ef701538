// Personal data that has a shape of its own. Names and street addresses have none, and are not found.
// A number that could as well be an id counts only with an issuer's prefix or a word that says what it is.
import type { Pattern } from './pattern.ts';
import { CARDS } from './personal/card.ts';
import { EMAIL } from './personal/email.ts';
import { IBAN } from './personal/iban.ts';
import { IPV4, IPV6, NOBODYS_IP } from './personal/ip.ts';
import { patternsOf, raw, START } from './personal/kind.ts';
import { PHONES } from './personal/phone.ts';
import { SSNS } from './personal/ssn.ts';

/** A date, with or without separators; epoch milliseconds and finer; zeros; or a long decimal. */
const PLAIN_NUMBER = raw`(?:(?:19|20)\d\d-[01]\d-[0-3]\d|20[0-3]\d[01]\d[0-3]\d{5}(?:\d\d)?|1[4-9]\d{11}(?:\d{3}){0,2}|0{12,}|\d\.\d{5,})\b`;
/** Seven digits with few separators, or an IP address. */
const LONG_NUMBER = raw`[+(]{0,2}\d(?:[ ().-]{0,2}\d){6}|\d{1,3}\.\d{1,3}\.\d{1,3}\.\d`;
const NUMBER_START = `${START}(?=${LONG_NUMBER})(?!${PLAIN_NUMBER}|${NOBODYS_IP})`;
/** The same place, found by a plain character class first, which is ten times as fast. */
const NUMBER_FINDER = new RegExp(raw`[+(\d](?<!\d\d)(?<=(?=${NUMBER_START}).)`, 'g');

export const PERSONAL_PATTERNS: Pattern[] = [
  EMAIL,
  ...IBAN,
  ...patternsOf({
    mayHold: (text) => /\d[\d ().-]{5}/.test(text),
    finder: NUMBER_FINDER,
    length: 1,
    start: NUMBER_START,
    kinds: [...CARDS, ...SSNS, ...PHONES, IPV4],
  }),
  IPV6,
];
