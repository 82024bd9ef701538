// Runs the hook's bundle from cached bytecode: compiling it would cost more than judging the call.
import {
  closeSync,
  fstatSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { Script } from 'node:vm';
import { ensureFolder, kyaPath } from '../config/home.ts';
import type * as Bundle from './main.ts';

/** It throws where there is no home, which must not keep the hook from running. */
const cachePath = () => kyaPath('cache', `hook-${process.version}-${process.arch}.bin`);

/**
 * A cache file is a stamp and then the bytecode twice. V8 runs damaged or stale bytecode without looking, and
 * comparing two copies is quicker than loading a checksum.
 */
function readCache(stamp: string): Buffer | undefined {
  try {
    const fd = openSync(cachePath(), 'r');
    const first = Buffer.allocUnsafe(stamp.length + ((fstatSync(fd).size - stamp.length) >> 1));
    const bytecode = first.subarray(stamp.length, readSync(fd, first));
    // Fresh memory costs more than reading does, so the second copy passes through a small piece.
    const piece = Buffer.allocUnsafe(1 << 16);
    let [same, size] = [0, readSync(fd, piece)];
    for (; size && piece.compare(bytecode, same, same + size, 0, size) === 0; size = readSync(fd, piece)) same += size;
    closeSync(fd);
    return first.toString('latin1', 0, stamp.length) === stamp && size === 0 && same === bytecode.length
      ? bytecode
      : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(stamp: string, compile: () => Buffer): void {
  const path = cachePath();
  const draft = `${path}.${process.pid}`;
  ensureFolder(kyaPath('cache'));
  try {
    const bytecode = compile();
    writeFileSync(draft, Buffer.concat([Buffer.from(stamp), bytecode, bytecode]), { mode: 0o600 });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

export function launchHook(filename: string, args: string[]): void {
  try {
    const { size, mtimeMs, ctimeMs } = statSync(filename);
    // The padding keeps the bytecode aligned, which saves V8 a copy.
    const stamp = `${size} ${mtimeMs} ${ctimeMs}`.padEnd(64);
    const cachedData = readCache(stamp);
    const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
    const module = {} as { exports: typeof Bundle };
    script.runInThisContext()(module, require, filename);
    process.exitCode = module.exports.main(args);
    if (cachedData && !script.cachedDataRejected) return;
    writeCache(stamp, () => {
      module.exports.warmUp();
      return script.createCachedData();
    });
  } catch {
    // The answer, if there is one, has been given. With none, the call goes ahead.
  }
}
