import { serialize } from 'node:v8';
import { parentPort } from 'node:worker_threads';
import { toColumns } from './columns.ts';

// Unlike a message, serialize keeps a Buffer a Buffer.
parentPort!.on('message', ({ buffer, byteOffset, length }: Uint8Array) =>
  parentPort!.postMessage(serialize(toColumns(Buffer.from(buffer, byteOffset, length)))),
);
