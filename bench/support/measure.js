// Times whole processes side by side, each in a scratch home with a cleared environment.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const KYA = [process.execPath, resolve('dist/kya.cjs')];

/** `BENCH_SCALE=0.1` runs every benchmark on a tenth of its input. */
export const scaled = (size) => Math.ceil(size * Number(process.env.BENCH_SCALE ?? 1));

const root = mkdtempSync(join(tmpdir(), 'kya-bench-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

/** A new folder that goes when the benchmark ends. */
export const scratchFolder = () => mkdtempSync(join(root, 'home-'));

export const envOf = (home, extra) => ({ PATH: process.env.PATH, HOME: home, KYA_HOME: home, KYA_IOC: '0', ...extra });

const REPORT_MEMORY = `data:text/javascript,${encodeURIComponent(
  "import{writeSync}from'node:fs';import{isMainThread}from'node:worker_threads';if(isMainThread)process.on('exit',()=>writeSync(3,String(process.resourceUsage().maxRSS)))",
)}`;

/** Runs a command once: `{ms, stdout}`, and `peakMb` if `memory` is set and the command is Node. */
export function run([command, ...args], { home = scratchFolder(), env, input, memory, statuses = [0] } = {}) {
  const options = { cwd: home, env: envOf(home, env), input, encoding: 'utf8', maxBuffer: 1 << 30 };
  const started = performance.now();
  const result = memory
    ? spawnSync(command, ['--import', REPORT_MEMORY, ...args], { ...options, stdio: ['pipe', 'pipe', 'pipe', 'pipe'] })
    : spawnSync(command, args, options);
  const ms = performance.now() - started;
  if (!statuses.includes(result.status)) throw new Error(`${args.join(' ')} exited ${result.status}: ${result.stderr}`);
  return { ms, stdout: result.stdout, peakMb: memory ? Number(result.output[3]) / 1024 : undefined };
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs the contenders in turn, `rounds` times, so that noise hits all alike. Gives each one's median in ms. */
export function race(contenders, rounds = 3) {
  const times = Object.entries(contenders).map(([name, once]) => ({ name, once, ms: [] }));
  for (let round = 0; round < rounds; round++) for (const { once, ms } of times) ms.push(once().ms);
  return Object.fromEntries(times.map(({ name, ms }) => [name, median(ms)]));
}

/** The yardstick: a process that reads JSONL files and calls JSON.parse on each line. */
export const bareParse = (...paths) => run([process.execPath, resolve('bench/support/bare-parse.js'), ...paths]);

/** The least that an import of these files must do. */
export const bareImport = (source, paths) =>
  run([process.execPath, resolve('bench/support/bare-import.js'), source, 'rows.jsonl', ...paths]);

/** Prints one row of the results table. `target` is the largest ratio, or value if there is no baseline, that meets it. */
export function report(name, { value, unit = 'ms', baseline, against = '', target }) {
  const show = (number) => `${number >= 100 ? Math.round(number) : Number(number.toPrecision(3))} ${unit}`;
  const judged = baseline ? value / baseline : value;
  const goal =
    target === undefined
      ? ''
      : `${baseline ? `${target.toFixed(2)}x` : show(target)}: ${judged <= target ? 'met' : 'missed'}`;
  const cells = [
    name,
    show(value),
    baseline ? `${against} ${show(baseline)}` : '',
    baseline ? `${judged.toFixed(2)}x` : '',
    goal,
  ];
  console.log(`| ${cells.join(' | ')} |`);
}
