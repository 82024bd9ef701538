import fc from 'fast-check';
import { parse } from 'unbash';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { shellJoin } from '../../src/event/action.ts';
import { readCases } from './cases.js';
import { isDenied, judge } from './support.js';

const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 3, numRuns });
const commands = (label) => readCases(label).flatMap(({ tool, args }) => (tool === 'Bash' ? args.command : []));
// A command with an open quote would swallow what is put around it.
const denied = fc.constantFrom(...commands('denied').filter((command) => !parse(command).errors));
const quoted = (text) => shellJoin([text]);

const SYNTAX = [
  '$(',
  ')',
  '(',
  '`',
  '"',
  "'",
  '\\',
  '${',
  '}',
  '{a,',
  '<<E\n',
  '\nE\n',
  '|',
  ';',
  '>',
  '$((',
  '[[',
  '¤',
];
const words = [...commands('denied'), ...commands('passed')].flatMap((command) => command.split(' '));
const piece = fc.oneof(fc.constantFrom(...words), fc.constantFrom(...SYNTAX), fc.string({ unit: 'binary' }));
const soup = fc
  .array(fc.tuple(piece, fc.constantFrom(' ', ' ', '')), { maxLength: 30 })
  .map((all) => all.flat().join(''));

test('any text gets a verdict, however often it repeats', () =>
  check(800, soup, fc.constantFrom(1, 1, 1, 50), fc.constantFrom('Bash', 'PowerShell'), (text, times, tool) => {
    assert.ok(judge({ tool, args: { command: text.repeat(times) } }).verdict);
  }));

test('any arguments get a verdict', () => {
  const tools = 'Bash Read Grep Edit apply_patch WebFetch mcp__postgres__query mcp__k8s__kubectl_delete'.split(' ');
  const keys = fc.constantFrom(...'command file_path paths glob edits new_string input url sql params kind'.split(' '));
  const values = fc.oneof(soup, fc.jsonValue(), fc.constant({ toString: null }));
  check(1000, fc.constantFrom(...tools), fc.oneof(fc.dictionary(keys, values), values), (tool, args) => {
    assert.ok(judge({ tool, args }).verdict);
  });
});

test('a command that is only quoted is not denied', () => {
  const quotings = fc.constantFrom(
    (text) => `echo ${quoted(text)}`,
    (text) => `git commit -m ${quoted(text)}`,
    (text) => `git commit -m "$(cat <<'MESSAGE'\n${text}\nMESSAGE\n)"`,
    (text) => `grep -rF -- ${quoted(text)} docs`,
  );
  check(800, denied, quotings, (command, quote) => !isDenied(quote(command)));
});

test('a denied command stays denied inside any wrappers', () => {
  const wrappers = fc.constantFrom(
    (text) => `bash -c ${quoted(text)}`,
    (text) => `sudo -u dev env A=1 sh -ec ${quoted(text)}`,
    (text) => `timeout 5 nohup zsh -lc ${quoted(text)} &`,
    (text) => `eval ${quoted(text)}`,
    (text) => `npm test && {\n${text}\n} || true`,
    (text) => `if true; then\n${text}\nfi`,
    (text) => `echo "$(\n${text}\n)"`,
  );
  check(800, denied, fc.array(wrappers, { minLength: 1, maxLength: 3 }), (command, layers) =>
    isDenied(layers.reduce((text, wrap) => wrap(text), command)),
  );
});

test.run();
