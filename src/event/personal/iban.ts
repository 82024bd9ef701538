import { patternsOf, raw, START } from './kind.ts';

/** Countries by the length of their account numbers. */
const COUNTRIES = {
  15: 'NO',
  16: 'BE',
  18: 'DK|FI|FO|GL|NL',
  19: 'MK|SI',
  20: 'AT|BA|EE|KZ|LT|LU|XK',
  21: 'CH|HR|LI|LV',
  22: 'BG|BH|CR|DE|GB|GE|IE|ME|RS|VA',
  23: 'AE|GI|IL|IQ',
  24: 'AD|CZ|ES|MD|PK|RO|SA|SE|SK|TN|VG',
  25: 'PT',
  26: 'IS|TR',
  27: 'FR|GR|IT|MC|MR|SM',
  28: 'AL|AZ|BY|CY|DO|GT|HU|LB|PL|SV',
  29: 'BR|EG|PS|QA|UA',
  30: 'JO|KW|MU',
  31: 'MT|SC',
};
const ACCOUNT = Object.entries(COUNTRIES)
  .map(([length, countries]) => raw`(?:${countries})\d\d(?:[ -]?[a-z\d]){${Number(length) - 4}}`)
  .join('|');

function passesMod97(value: string): boolean {
  const iban = value.replace(/[ -]/g, '');
  const digits = [...(iban.slice(4) + iban.slice(0, 4))].map((char) => Number.parseInt(char, 36)).join('');
  return BigInt(digits) % 97n === 1n;
}

export const IBAN = patternsOf({
  mayHold: (text) => text.length >= 15,
  finder: /\d\d(?<=(?:\b|\\n)[A-Za-z]{2}..)(?=[ -]?\w{4}[ -]?\w{4})/g,
  length: 'GB29'.length,
  start: START,
  kinds: [
    {
      flag: 'pii:iban',
      sign: new RegExp(raw`(?:\b|\\n)(?:${Object.values(COUNTRIES).join('|')})\d\d`, 'i'),
      source: raw`(?:${ACCOUNT})\b`,
      check: passesMod97,
    },
  ],
});
