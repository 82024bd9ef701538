// Runs the hook's bundle from cached bytecode: compiling it would cost more than judging the call.
import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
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
    const file = readFileSync(cachePath());
    const middle = stamp.length + ((file.length - stamp.length) >> 1);
    const bytecode = file.subarray(stamp.length, middle);
    const intact = file.toString('latin1', 0, stamp.length) === stamp && bytecode.equals(file.subarray(middle));
    return intact ? bytecode : undefined;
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
