// Finds the command, runs it, and turns what it throws into a message and an exit code.
import { codeOf, messageOf, UserError } from '../errors.ts';
import { didYouMean } from '../text/suggest.ts';
import { VERSION } from '../version.ts';
import type { Command } from './command.ts';
import { print, warn } from './output.ts';
import { parseArguments } from './parse.ts';
import { COMMAND_GROUPS, COMMANDS } from './registry.ts';

const EXAMPLES = ['kya start', 'kya import --from langfuse observations.jsonl', 'kya receipt --days 30 --open'];

const SYSTEM_FIXES: Record<string, string> = {
  ENOENT: 'Check the path.',
  ENOSPC: 'The disk is full. Free some space and run the command again.',
  EDQUOT: 'The disk quota is used up. Free some space and run the command again.',
  EACCES: "Check the path's permissions. KYA_HOME moves kya's own files to another folder.",
  EROFS: "The file system is read-only. KYA_HOME moves kya's own files to another folder.",
};

function printHelp(): void {
  print(
    `kya ${VERSION}: what your AI agents did, what was risky, what it cost, and proof.\n\nUsage: kya <command> [options]`,
  );
  for (const [title, commands] of Object.entries(COMMAND_GROUPS)) {
    print(`\n${title}:`);
    for (const [name, summary] of Object.entries(commands)) print(`  ${name.padEnd(16)}${summary}`);
  }
  print(
    `\nExamples:\n${EXAMPLES.map((example) => `  ${example}\n`).join('')}\nkya <command> --help shows its options.`,
  );
}

async function run([given = 'help', ...argv]: string[]): Promise<number | undefined> {
  if (['help', '--help', '-h'].includes(given)) return argv[0] ? run([argv[0], '--help']) : void printHelp();
  const name = ['--version', '-v', '-V'].includes(given) ? 'version' : given;
  const summary = COMMANDS.get(name);
  if (!summary) {
    const hint = didYouMean(name, [...COMMANDS.keys()], 'kya ');
    throw new UserError(`There is no command "${name}".`, `${hint}kya --help lists them all.`);
  }
  const command: Command = (await import(`./commands/${name}.ts`)).default;
  const parsed = parseArguments(name, summary, command, argv);
  return (parsed && (await command.run(parsed.args, parsed.flags))) ?? undefined;
}

function describe(error: unknown): string {
  if (error instanceof UserError) return error.message;
  if ((error as NodeJS.ErrnoException)?.syscall === 'uv_cwd') {
    return 'The folder that kya was run in has been deleted.\nChange to one that exists, and run the command again.';
  }
  if (error instanceof Error && 'syscall' in error)
    return `${error.message}\n${SYSTEM_FIXES[codeOf(error)!] ?? ''}`.trim();
  return process.env.KYA_DEBUG && error instanceof Error
    ? `${error.stack}`
    : `${messageOf(error)}\nThis is a fault in kya. KYA_DEBUG=1 shows where.`;
}

// `kya cost | head` closes the pipe early, which is no failure.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') warn(`kya: ${describe(error)}`);
  process.exit(codeOf(error) === 'EPIPE' ? undefined : 2);
});

try {
  process.exitCode = await run(process.argv.slice(2));
} catch (error) {
  warn(`kya: ${describe(error)}`);
  process.exitCode = 2;
}
