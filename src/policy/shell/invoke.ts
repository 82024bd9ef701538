// One simple command: takes off its wrappers, records what it does, and says what it prints.
import { type Command, type FileAccess, type Flow, mergeTaint, type Taint } from '../effects.ts';
import { checkLimit, costOfText, costOfTokens, MAX_WRAPPERS, sizeOf } from '../limits.ts';
import { resolvePath, UNKNOWN } from '../paths.ts';
import { secretKind } from '../secret-files.ts';
import { hostsNamedBy } from './clients.ts';
import { fromWindows } from './cmdlets.ts';
import { queriesOf } from './databases.ts';
import { filesOf, showsInput } from './files.ts';
import { readInlineCode } from './inline-code.ts';
import { filesNamedBy } from './named-files.ts';
import { among, programName } from './options.ts';
import { outputOf } from './output.ts';
import { assign, type Scope, spend, subshell } from './scope.ts';
import { applyState } from './state.ts';
import { transferOf } from './transfers.ts';
import { innerCalls, SHELLS } from './wrappers.ts';

export interface Redirects {
  /** A here-document or here-string. */
  text?: string;
  inputs: string[];
  outputs: { path: string; appends: boolean; isOutput: boolean }[];
}

type RunScript = (source: string, scope: Scope, input: Flow, args?: string[]) => Flow;

const SOCKET = /^\/dev\/(?:tcp|udp)\/([^/]+)/;

/** Records a file access, and gives the taint of the file's content. */
function touch({ session, cwd }: Scope, file: FileAccess): Taint | undefined {
  const path = resolvePath(file.path, cwd);
  const secret = secretKind(path, session.effects.place);
  const { op, added, removed, recursive } = file;
  session.effects.files.push({ path, op, secret, added, removed, recursive, by: session.effects.commands.at(-1) });
  if (!file.guessed) session.effects.touched.push(path);
  spend(session, 4 + (path.length >> 3) + costOfText(added?.text.length ?? 0));
  if (added) session.written.set(path, added);
  if (op !== 'read' && op !== 'send') return undefined;
  if (secret) return { secretFile: path };
  return /^\/proc\/[^/]+\/environ$/.test(path) ? { environment: true } : session.written.get(path)?.taint;
}

/** Records the hosts and files that a program names, and that the built-in rules are not about. */
function noteNames(command: Command, scope: Scope): void {
  const { session, cwd } = scope;
  for (const host of hostsNamedBy(command, scope)) {
    spend(session, 1 + (host.length >> 3));
    session.effects.contacts.push({ host, by: command });
  }
  for (const given of filesNamedBy(command)) {
    const path = resolvePath(given, cwd);
    spend(session, path.length >> 3);
    session.effects.touched.push(path);
  }
}

/** Records what a program that wraps no other does. */
function perform(command: Command, scope: Scope, runScript: RunScript): Flow {
  const { effects, written } = scope.session;
  applyState(command, scope);
  const code = readInlineCode(command, scope.session);
  const transfer = code?.transfer ?? transferOf(command);
  let taint = mergeTaint(command.input.taint, code?.taint);
  for (const file of code?.files ?? transfer?.files ?? filesOf(command, effects.place, written)) {
    taint = mergeTaint(taint, touch(scope, file));
  }
  for (const script of code?.scripts ?? []) runScript(script, scope, { text: '' });
  for (const sql of queriesOf(command, written)) {
    spend(scope.session, costOfTokens(sql.length));
    effects.queries.push({ sql, by: command });
  }
  for (const { host, text, headers, raw, givesShell } of transfer?.destinations ?? []) {
    spend(scope.session, costOfText(command.input.text.length));
    const data = { text: `${text}\n${command.input.text}`, taint };
    effects.connections.push({ host, data, headers, raw, givesShell, by: command });
  }
  const peer = transfer?.destinations[0];
  if (peer) return { text: UNKNOWN, taint: peer.raw ? { socket: peer.host } : { download: peer.host } };
  const output = outputOf(command, scope);
  return { text: output.text, taint: mergeTaint(taint, output.taint) };
}

function run(words: string[], scope: Scope, given: Flow, inputs: string[], runScript: RunScript, layer = 0): Flow {
  const { session } = scope;
  const program = words[0] ?? '';
  const name = programName(program);
  const args = words.slice(1);
  const respelt = fromWindows(name, args, given.text);
  if (respelt) return run(respelt, scope, given, inputs, runScript, layer);
  const command: Command = {
    program,
    name,
    args,
    cwd: scope.cwd,
    index: session.effects.commands.length,
    input: given,
  };
  session.effects.commands.push(command);
  noteNames(command, scope);
  const calls = innerCalls(command);
  // A file on standard input goes to the innermost program.
  for (const path of calls?.[0] && 'argv' in calls[0] && name !== 'xargs' ? [] : inputs) {
    const op = showsInput(name) ? 'read' : transferOf(command) ? 'send' : 'use';
    const taint = mergeTaint(command.input.taint, touch(scope, { path, op }));
    command.input = { text: session.written.get(path)?.text ?? UNKNOWN, taint };
  }
  spend(session, costOfText(command.input.text.length));
  if (!calls) return perform(command, scope, runScript);

  let output = name === 'find' ? outputOf(command, scope) : undefined;
  for (const call of calls) {
    const inner = call.cwd || call.variables?.length ? subshell(scope) : scope;
    if (call.cwd) inner.cwd = resolvePath(call.cwd, scope.cwd);
    for (const [variable, value] of call.variables ?? []) assign(inner, variable, { values: [value] });
    const input = call.usesInput ? { ...command.input, text: '' } : command.input;
    if ('script' in call) output = runScript(call.script, inner, input, call.args);
    else {
      checkLimit(layer, MAX_WRAPPERS);
      spend(session, sizeOf(call.argv) >> 1);
      const printed = run(call.argv, inner, input, name === 'xargs' ? [] : inputs, runScript, layer + 1);
      output = name === 'find' && !printed.taint ? output : printed;
    }
    if (call.usesInput && among(name, SHELLS)) output = { text: UNKNOWN, taint: { ...output?.taint, shell: true } };
  }
  return output ?? { text: UNKNOWN };
}

export function invoke(argv: string[], scope: Scope, input: Flow, redirects: Redirects, runScript: RunScript): Flow {
  const { inputs, outputs } = redirects;
  const output = run(argv, scope, input, inputs, runScript);
  if (!inputs.length && !outputs.length) return output;
  for (const path of inputs.concat(outputs.map((target) => target.path))) {
    const host = SOCKET.exec(path)?.[1];
    // Opening a socket only to see whether a port answers gives nobody a shell.
    const givesShell = Boolean(output.taint?.shell) || argv[0] === 'exec';
    if (host) scope.session.effects.connections.push({ host, data: output, raw: true, givesShell });
  }
  for (const { path, appends, isOutput } of outputs) {
    const added = isOutput ? output : { text: UNKNOWN };
    if (!SOCKET.test(path)) touch(scope, { path, op: appends ? 'edit' : 'write', added });
  }
  return outputs.some((target) => target.isOutput) ? { text: '' } : output;
}
