// The adapter over the shell parser: walks a script in the order that it would run, and runs nothing.
import {
  type Assignment,
  type Command,
  type For,
  forEachChild,
  type ParsedScript,
  type Redirection,
  type SyntaxNode,
  type While,
} from 'unbash';
import { type Effects, type Flow, mergeTaint } from '../effects.ts';
import { checkLimit, MAX_DEPTH, MAX_WORK, refuse, sizeOf } from '../limits.ts';
import { resolvePath, UNKNOWN } from '../paths.ts';
import { invoke, type Redirects } from './invoke.ts';
import { among } from './options.ts';
import { parseScript } from './parse.ts';
import { assign, assignArguments, lookUp, type Scope, spend, subshell } from './scope.ts';
import { linesOf } from './state.ts';
import { windowsToPosix } from './windows.ts';
import { Expander } from './words.ts';

const NOTHING: Flow = { text: '' };

function concat(a: Flow, b: Flow): Flow {
  if (a === NOTHING || b === NOTHING) return a === NOTHING ? b : a;
  return { text: a.text + b.text, taint: mergeTaint(a.taint, b.taint) };
}

/** A scope one level down, where `size` more characters are to be read. */
function descend(scope: Scope, size: number): Scope {
  checkLimit(scope.depth + 1, MAX_DEPTH);
  spend(scope.session, size);
  return subshell(scope, scope.depth + 1);
}

const substitute = (script: ParsedScript, scope: Scope) => walk(script, descend(scope, 0), NOTHING);

function runScript(source: string, scope: Scope, input: Flow, args?: string[]): Flow {
  const inner = descend(scope, 0);
  if (args) assignArguments(inner, args, input.taint);
  const { script, isCut } = parseScript(source, scope.session);
  // A script that lacks a part is still walked, so that a rule can name what it does before it is refused.
  const output = walk(script, inner, input);
  return isCut ? refuse() : output;
}

function readRedirects(list: readonly Redirection[], words: Expander, cwd: string): Redirects {
  const redirects: Redirects = { inputs: [], outputs: [] };
  for (const redirect of list) {
    if (redirect.type === 'HereDoc') {
      const { parts, text } = redirect.body;
      redirects.text = parts ? words.join(parts) : text;
      continue;
    }
    const target = redirect.target ? words.text(redirect.target) : '';
    const { operator, descriptor } = redirect;
    if (operator === '<<<') redirects.text = `${target}\n`;
    else if (/^(?:\d*-?|\/dev\/(?:null|std\w+|tty))$/.test(target)) continue;
    else if (operator[0] === '<') redirects.inputs.push(resolvePath(target, cwd));
    else {
      const isOutput = descriptor?.type !== 'FileDescriptor' || descriptor.value === 1;
      redirects.outputs.push({ path: resolvePath(target, cwd), appends: operator.endsWith('>>'), isOutput });
    }
  }
  return redirects;
}

function assignFrom({ name, index, value, append }: Assignment, scope: Scope, into: Scope): void {
  const words = new Expander(scope, substitute);
  if (index) words.runSubstitutions(index);
  const values = value.type === 'Word' ? [words.text(value)] : value.elements.flatMap((word) => words.fields(word));
  const earlier = append ? (lookUp(scope, name)?.values ?? [UNKNOWN]) : [];
  spend(scope.session, sizeOf(earlier));
  const all = earlier.concat(values);
  assign(into, name, { values: value.type === 'Word' ? [all.join('')] : all, taint: words.taint });
}

function simpleCommand(node: Command, scope: Scope, piped: Flow): Flow {
  const words = new Expander(scope, substitute);
  const argv = node.name ? words.fields(node.name) : [];
  // `export $(cat .env)` loads the file, as `source` does, and shows nothing.
  const loadsOnly = among(argv[0], 'export eval source . env') && node.args.length > 0;
  const { files } = scope.session.effects;
  const filesBefore = files.length;
  for (const arg of node.args) {
    if (arg.type === 'Word') for (const field of words.fields(arg)) argv.push(field);
    else {
      assignFrom(arg, scope, scope);
      argv.push(arg.name);
    }
  }
  if (loadsOnly)
    for (const file of files.slice(filesBefore)) if (file.secret === 'env' && file.op === 'read') file.op = 'use';

  const own = node.name && node.prefix.length ? subshell(scope) : scope;
  for (const item of node.prefix) if (item.type === 'Assignment') assignFrom(item, scope, own);
  const redirects = readRedirects(node.redirects, words, scope.cwd);
  const input = { text: redirects.text ?? piped.text, taint: mergeTaint(piped.taint, words.taint) };

  const body = scope.session.functions.get(argv[0] ?? '');
  if (body) {
    const inner = descend(own, body.end - body.pos);
    assignArguments(inner, argv.slice(1), words.taint);
    // While it runs, its name means the program that it wraps. This also ends recursion.
    scope.session.functions.delete(argv[0]!);
    const output = walk(body, inner, input);
    scope.session.functions.set(argv[0]!, body);
    return invoke(['cat'], own, output, redirects, runScript);
  }
  return invoke(argv, among(argv[0], 'read mapfile readarray') ? scope : own, input, redirects, runScript);
}

/** Runs a loop's body for each value. Every round starts in the same folder, as a `cd` in it may not have run. */
function repeat(node: SyntaxNode, scope: Scope, values: string[], round: (value: string) => Flow): Flow {
  const { cwd } = scope;
  let output = NOTHING;
  for (const [i, value] of values.entries()) {
    if (i > 0) spend(scope.session, node.end - node.pos);
    scope.cwd = cwd;
    output = concat(output, round(value));
  }
  return output;
}

function forLoop({ name, wordlist = [], body }: For, scope: Scope, input: Flow): Flow {
  const words = new Expander(scope, substitute);
  const values = wordlist.flatMap((word) => words.fields(word));
  return repeat(body, scope, values.length ? values : [UNKNOWN], (value) => {
    assign(scope, name.value, { values: [value], taint: words.taint });
    return walk(body, scope, input);
  });
}

/** A loop that is given lines is taken to read one in each round. */
function whileLoop(node: While, scope: Scope, input: Flow): Flow {
  const lines = linesOf(input.text, scope);
  return repeat(node, scope, lines.length ? lines : [''], (text) => {
    const line = { text, taint: input.taint };
    return concat(walk(node.clause, scope, line), walk(node.body, scope, line));
  });
}

/** Every branch is taken, and every loop over unknown values runs once. Gives what the node prints. */
function walk(node: SyntaxNode, scope: Scope, input: Flow): Flow {
  switch (node.type) {
    case 'Command':
      return simpleCommand(node, scope, input);
    case 'Pipeline':
      return node.commands.reduce(
        (flow, command) => walk(command, node.commands.length > 1 ? subshell(scope) : scope, flow),
        input,
      );
    case 'Subshell':
      return walk(node.body, subshell(scope), input);
    case 'For':
      return forLoop(node, scope, input);
    case 'While':
      return whileLoop(node, scope, input);
    case 'Function':
      scope.session.functions.set(node.name.value, node.body);
      return NOTHING;
    case 'Redirected': {
      const { text, inputs, outputs } = readRedirects(node.redirects, new Expander(scope, substitute), scope.cwd);
      const given = text === undefined ? input : { text };
      const fed = inputs.length ? invoke(['cat'], scope, given, { inputs, outputs: [] }, runScript) : given;
      return invoke(['cat'], scope, walk(node.command, scope, fed), { inputs: [], outputs }, runScript);
    }
    case 'Word':
      new Expander(scope, substitute).text(node);
      return NOTHING;
    default: {
      let output = NOTHING;
      forEachChild(node, (child) => {
        output = concat(output, walk(child, scope, input));
      });
      return output;
    }
  }
}

/** Adds to `effects` all that a command line would do. */
export function readShell(command: string, dialect: 'posix' | 'powershell', cwd: string, effects: Effects): void {
  const session = { effects, written: new Map(), functions: new Map(), budget: MAX_WORK };
  const source = dialect === 'posix' ? command.replaceAll('\r\n', '\n') : windowsToPosix(command);
  runScript(source, { session, cwd, depth: 0 }, NOTHING);
}
