import type { Command, FileAccess, Flow } from '../effects.ts';
import type { Place } from '../paths.ts';

/** What a program does to files. `written` is what the same call has written so far. */
export type Roles = (command: Command, place: Place, written: Map<string, Flow>) => FileAccess[];

export const accesses = (op: FileAccess['op'], paths: string[], more?: Partial<FileAccess>): FileAccess[] =>
  paths.filter((path) => path && path !== '-').map((path) => ({ path, op, ...more }));
