// Runs under Wine. It starts the programs listed in a file, over Windows pipes, and puts their results in its place.
const { spawn } = require('node:child_process');
const { readFileSync, writeFileSync } = require('node:fs');

function run([program, args, { input = '', ...options }]) {
  const child = spawn(program, args, { windowsHide: true, timeout: 120_000, ...options });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  child.stdin.on('error', () => {}).end(input);
  return new Promise((done) => child.on('close', (status) => done({ status, ...output })));
}

async function runAll(file) {
  const results = [];
  for (const call of JSON.parse(readFileSync(file, 'utf8'))) results.push(await run(call));
  writeFileSync(file, JSON.stringify(results));
}

runAll(process.argv[2]);
