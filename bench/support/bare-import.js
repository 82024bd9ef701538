// The library calls that any import must make, on every core: parse each record, and for each event hash its id and
// arguments, parse its shell command, look once for token prefixes, and write a short row.
// It judges, masks, de-duplicates and caches nothing. Usage: bare-import.js claude|langfuse OUT FILE...
import { hash } from 'node:crypto';
import { appendFileSync, closeSync, openSync, readSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { parse } from 'unbash';

const PART_BYTES = 1 << 22;
const LONGEST_LINE = 1 << 16;
const TOKEN = /A[KS]IA|gh[pousr]_|xox[a-z]-|k_live_|sk-|AIza|eyJ|PRIVATE KEY/;

const shortHash = (text) => hash('sha256', text).slice(0, 16);

function rowOf(id, ts, sessionId, toolId, args, output) {
  const text = args && JSON.stringify(args);
  const program = args?.command && parse(args.command).commands[0]?.command.name?.value;
  const [summary, argsHash] = [text?.slice(0, 64), text && shortHash(text)];
  const flagged = text && (TOKEN.test(text) || TOKEN.test(output));
  return JSON.stringify({ id: shortHash(id), ts, sessionId, toolId, program, summary, argsHash, flagged });
}

let call;
let responseId;
const READERS = {
  claude({ message, timestamp, sessionId }, rows) {
    const [block] = message.content;
    if (message.usage && message.id !== responseId) rows.push(rowOf(message.id, timestamp, sessionId, message.model));
    responseId = message.id;
    if (block.type === 'tool_use') call = block;
    if (block.type === 'tool_result')
      rows.push(rowOf(call.id, timestamp, sessionId, call.name, call.input, block.content));
  },
  langfuse({ id, startTime, sessionId, type, name, input, output }, rows) {
    rows.push(rowOf(id, startTime, sessionId, name, type === 'TOOL' ? input : undefined, output));
  },
};

const partsOf = (path) =>
  Array.from({ length: Math.ceil(statSync(path).size / PART_BYTES) }, (_, i) => [path, i * PART_BYTES]);

function begin([source, out, ...paths]) {
  const work = { source, out, parts: paths.flatMap(partsOf), next: new Int32Array(new SharedArrayBuffer(4)) };
  for (let i = 1; i < availableParallelism(); i++) new Worker(import.meta.filename, { workerData: work });
  return work;
}

const { source, out, parts, next } = isMainThread ? begin(process.argv.slice(2)) : workerData;
const buffer = Buffer.allocUnsafe(PART_BYTES + LONGEST_LINE);
for (let part = Atomics.add(next, 0, 1); part < parts.length; part = Atomics.add(next, 0, 1)) {
  const [path, offset] = parts[part];
  const fd = openSync(path, 'r');
  const bytes = buffer.subarray(0, readSync(fd, buffer, 0, buffer.length, offset));
  closeSync(fd);
  const rows = [];
  for (let start = offset && bytes.indexOf(10) + 1; start <= PART_BYTES; ) {
    const end = bytes.indexOf(10, start);
    if (end < 0) break;
    READERS[source](JSON.parse(bytes.toString('utf8', start, end)), rows);
    start = end + 1;
  }
  appendFileSync(out, `${rows.join('\n')}\n`);
}
