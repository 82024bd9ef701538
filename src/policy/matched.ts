// How the part of a call that a rule matched may be spelled in its text, so that a row can keep that part.
import type { Subject } from './conditions.ts';
import { baseName, type Place, underHome } from './paths.ts';
import { targetOf } from './target.ts';

const MAX_OPTIONS = 10;

function spellings(path: string, place: Place): string[] {
  const inHome = underHome(path, place);
  return inHome === '' ? ['~', 'HOME'] : [baseName(path) || path];
}

/** Runs of words, most telling first. A long command's options come apart, since any of them may be what matched. */
export function wordsOf({ command, file, host, statement }: Subject, place: Place): string[][] {
  const options = [...new Set(command?.args.filter((arg) => arg[0] === '-' || arg[0] === '+'))].slice(0, MAX_OPTIONS);
  const single = [...(file ? spellings(targetOf(file), place) : []), ...(host ? [host] : []), ...options];
  return [
    ...(statement ? [statement.trim().split(/\s+/)] : []),
    ...(command ? [[command.name, ...command.args]] : []),
    ...single.map((word) => [word]),
  ];
}
