import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { cueFinder } from '../../src/event/cues.ts';
import { mask, redact, redactLine, redactName, sensitiveFlags } from '../../src/event/redact.ts';
import { previewOf, summarise } from '../../src/event/summary.ts';
import { ANY_VALUE, AWKWARD, GENERATED_VALUE, HARMLESS, IDS, NAMELESS, QUOTINGS } from '../support/secret-forms.js';

const [DIGITS, SMALL] = ['0123456789', 'abcdefghijklmnopqrstuvwxyz'];
const [UPPER, HEX] = [SMALL.toUpperCase() + DIGITS, `${DIGITS}abcdef`];
const ALNUM = UPPER + SMALL;

/** The same made-up value for the same seed. */
const generated = (seed, length, alphabet = ALNUM) =>
  [...createHash('shake256', { outputLength: length }).update(seed).digest()]
    .map((byte) => alphabet[byte % alphabet.length])
    .join('');

const fill = (form, value) => form.replace('§', () => value);
const secretFlags = (text) => sensitiveFlags(text).filter((flag) => flag.startsWith('secret:'));
/** Lists every text that fails, which says more than the first would. */
const none = (texts, fails) =>
  assert.equal(
    texts.filter(fails).map((text) => `${text}  =>  ${mask(text)}`),
    [],
  );

function masksAll(forms, valueFor) {
  const values = new Map(forms.map((form) => [fill(form, valueFor(form)), valueFor(form)]));
  none(
    [...values.keys()],
    (text) => mask(text).includes(values.get(text).slice(0, 6)) || mask(text).includes(values.get(text).slice(-6)),
  );
}

for (const [group, forms] of Object.entries(ANY_VALUE)) {
  test(`masks any value in ${group}`, () => {
    masksAll(forms, () => 'walnut');
    masksAll(forms, () => 'Walnut-42!');
    masksAll(forms, (form) => generated(form, 18));
    masksAll(forms, (form) => generated(form, 32, HEX));
    masksAll(forms, (form) => `${generated(form, 400, `${ALNUM}+/`)}==`);
  });
}

test('masks the value and nothing else', () => {
  const isWider = (form) => /cookie|:p@/i.test(form);
  const forms = Object.values(ANY_VALUE)
    .flat()
    .filter((form) => !isWider(form));
  const texts = forms.map((form) => fill(form, 'walnut'));
  none(
    texts,
    (text) =>
      mask(text)
        .replace(/\[secret:[a-z-]+\]/, 'walnut')
        .replace('[pii:email]', 'kim@example.com') !== text,
  );
});

test('under a name that may mean anything, masks only a generated value', () => {
  masksAll(GENERATED_VALUE, (form) => generated(form, 18));
  masksAll(GENERATED_VALUE, (form) => generated(form, 32, HEX));
  none(
    GENERATED_VALUE.map((form) => fill(form, 'walnut')),
    (text) => mask(text).includes('[secret:'),
  );
});

test('masks the whole of an awkward value', () => {
  for (const form of AWKWARD)
    assert.is(mask(form.replace(/[‹›]/g, '')).replace(/\[secret:[a-z-]+\]/, '‹›'), form.replace(/‹.*›/, '‹›'));
});

const PRINTABLE = String.fromCharCode(...Array.from({ length: 95 }, (_, i) => 32 + i));
const PASSWORDS = Array.from({ length: 400 }, (_, i) => generated(`password ${i}`, 12 + (i % 21), PRINTABLE));
const keepsRunOf = (password, text) =>
  [...password.slice(3)].some((_, at) => text.includes(password.slice(at, at + 4)));

test('no four characters survive of a password drawn from all of printable ASCII', () => {
  const leaks = QUOTINGS.flatMap(([write, forms]) =>
    forms.flatMap((form) =>
      PASSWORDS.flatMap((password) => {
        const text = fill(form, write(password));
        const masked = mask(text);
        return keepsRunOf(password, masked) || mask(masked) !== masked ? `${text}  =>  ${masked}` : [];
      }),
    ),
  );
  assert.equal(leaks, []);
});

test("a tool's argument under a credential's name is masked whole, and the others stay", () => {
  const summary = (args) => redact(summarise({ type: 'other', tool: 'connect', args }), 200);
  for (const value of [...PASSWORDS, 'my old dog', '<Summer>2024', 'open(sesame)']) {
    assert.is(summary({ password: value, user: 'kim' }), 'password=[secret:password] user=kim');
    assert.is(summary({ headers: [['X-Api-Key', value]] }), 'headers=[[X-Api-Key, [secret:credential]]]');
    assert.is(summary({ apiKeys: [value] }), 'apiKeys=[[secret:credential]]');
    assert.is(summary({ argv: ['--password', value, 'up'] }), 'argv=[--password, [secret:password], up]');
    assert.is(summary({ name: 'DB_PASSWORD', value }), 'name=DB_PASSWORD value=[secret:password]');
  }
  assert.is(summary({ token: '$GH_TOKEN', fields: ['password', 'email'] }), 'token=$GH_TOKEN fields=[password, email]');
});

test('a write to a file that is named as a credential has no preview', () => {
  const preview = (path) => previewOf({ type: 'write', changes: [{ path, op: 'write', content: 'walnut' }] });
  for (const path of [
    'run/db_password.txt',
    '/home/kim/.pgpass',
    'pgpass.txt',
    'C:\\app\\api-keys.txt',
    '.vault-token',
  ])
    assert.is(preview(path), undefined, path);
  for (const path of ['src/password.ts', 'reset-password.html', 'token/notes.txt']) assert.is(preview(path), 'walnut');
});

test('masks a long random value with no name, and raises no flag for it', () => {
  for (const [length, alphabet] of [
    [28, ALNUM],
    [40, ALNUM],
    [40, SMALL + DIGITS],
    [64, `${ALNUM}-_`],
  ]) {
    masksAll(NAMELESS, (form) => generated(form, length, alphabet));
    none(
      NAMELESS.map((form) => fill(form, generated(form, length, alphabet))),
      (text) => secretFlags(text).length,
    );
  }
  masksAll(NAMELESS.slice(0, 3), (form) => generated(form, 40, `${ALNUM}+/`));
});

test('keeps ids, references, code and ordinary commands', () => {
  const ids = IDS.map((form) => fill(form, generated(form, 32)));
  none([...ids, ...HARMLESS], (text) => mask(text) !== text || secretFlags(text).length);
});

const [schema, catalog] = ['.schema', ''].map((part) => JSON.parse(readFileSync(`catalog/secrets${part}.json`)));

test('the catalog follows its schema', () => {
  const validate = new Ajv().compile(schema);
  assert.ok(validate(catalog), JSON.stringify(validate.errors));
});

const TOKENS = catalog.shapes.flatMap((shape) =>
  shape.prefixes.map((prefix) => {
    const alphabet = { digits: DIGITS, numbered: DIGITS, hex: HEX, upper: UPPER }[shape.alphabet] ?? ALNUM;
    const body = generated(prefix, shape.max ?? shape.min + 8, alphabet);
    return { ...shape, prefix, token: generated(prefix, shape.lead ?? 0, HEX) + prefix + body };
  }),
);

test('each shape is masked as its kind, and flagged unless it is quiet', () => {
  for (const { token, prefix, kind, quiet, keepPrefix } of TOKENS) {
    for (const before of ['', 'run "', 'line\\n', 'é→ ', 'q=a%3D']) {
      if (!token.startsWith(prefix) && /\w$/.test(before)) continue;
      assert.is(mask(`${before}${token} x`), `${before}${keepPrefix ? prefix : ''}[secret:${kind}] x`);
      assert.equal(secretFlags(before + token), quiet ? [] : [`secret:${kind}`], token);
    }
  }
});

test('a placeholder, a test key, a weak password or a chance prefix in base64 raises no flag', () => {
  for (const text of [
    `dapi${'0'.repeat(32)}`,
    `shpat_${'x'.repeat(32)}`,
    `sk-${SMALL}012345`,
    'api_key: "your-api-key-goes-here-1234"',
    `api_key=sk_test_${generated('test', 24)}`,
    'mysql -pwalnut42 postgres://app:postgres@db',
    `nextToken: ${generated('page', 40)}`,
    `${generated('blob', 80)}/AIza${generated('rest', 80)}`,
  ]) {
    assert.equal(secretFlags(text), [], text);
  }
  assert.equal(secretFlags(`client_secret: ${generated('real', 32)}`), ['secret:credential']);
});

test('a private key is masked to its end, and what follows it stays', () => {
  const lines = [1, 2, 3].map((line) => generated(`${line}`, 64)).join('\n');
  const edge = (word) => `-----${word} OPENSSH ${'PRIVATE'} KEY-----`;
  const script = (key) => `cat > id <<EOF\n${key}\nEOF\nchmod 600 id`;
  assert.is(redact(script(`${edge('BEGIN')}\n${lines}\n${edge('END')}`), 400), script('[secret:private-key]'));
});

test('an id keeps its spelling, unless it is plainly a secret', () => {
  const random = generated('id', 32);
  for (const id of [random, `rnd_${random.slice(4)}`, `agent:key:${random}`, `maxai-${random}`, `auth=${random}`])
    assert.is(redactName(id, 120), id);
  for (const id of [`ghp_${random}`, `password=${random}`, `https://kim:${random}@example.com`])
    assert.not.match(redactName(id, 120), random);
});

test('masking again changes nothing, wherever the text was cut', () => {
  const forms = [...Object.values(ANY_VALUE).flat(), ...GENERATED_VALUE, ...NAMELESS, ...IDS, ...HARMLESS];
  const values = ['walnut', generated('a', 18), generated('b', 40), TOKENS[20].token, 'kim@mailbox.org'];
  const piece = fc.tuple(fc.constantFrom(...forms), fc.constantFrom(...values), fc.constantFrom(' ', '\n', '; ', '"'));
  const property = fc.property(
    fc.array(piece, { minLength: 1, maxLength: 4 }),
    fc.integer({ min: 10, max: 300 }),
    (pieces, limit) => {
      const text = pieces.map(([form, value, gap]) => fill(form, value) + gap).join('');
      for (const step of [mask, (part) => redact(part, limit), (part) => redactLine(part, limit)])
        assert.is(step(step(text)), step(text));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('finds a secret after a long text of near misses', () => {
  for (const filler of [
    'sk-',
    'key=',
    'token ',
    'password="',
    'mysql ',
    'echo ',
    'eyJ',
    'a://b:',
    'name: key ',
    'aB3/',
    '<key>',
    "key='\\''",
    "'token=$a ",
    'a,password ',
    'keys: - ',
  ]) {
    const text = `${filler.repeat(5000)}\n\nDB_PASSWORD=walnut`;
    assert.ok(mask(text).endsWith('DB_PASSWORD=[secret:password]'), filler);
  }
});

test('the index of cues finds what a search for each word finds', () => {
  const letters = (minLength, maxLength) => fc.string({ unit: fc.constantFrom(...'abA_é'), minLength, maxLength });
  const property = fc.property(
    fc.uniqueArray(letters(3, 5), { maxLength: 300, size: 'max' }),
    letters(0, 60).map((end) => '→'.repeat(4070) + end),
    (words, text) => {
      const found = [];
      cueFinder(() => [[words]])(text, (_, word, at) => void found.push(`${at} ${word}`));
      const expected = words.flatMap((word) =>
        [...text].flatMap((_, at) => (text.startsWith(word, at) ? `${at} ${word}` : [])),
      );
      assert.equal(found.sort(), expected.sort());
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test.run();
