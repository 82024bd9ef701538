// What a call would do, whichever tool makes it. The rules see only this.
import type { Place } from './paths.ts';
import type { SecretKind } from './secret-files.ts';

/** What went into some data on its way through pipes, substitutions, variables and files. */
export interface Taint {
  /** The whole environment. */
  environment?: true;
  secretFile?: string;
  /** The host that it was downloaded from. */
  download?: string;
  /** The host of a raw socket that it came from. */
  socket?: string;
  /** The output of a shell that takes its commands from its input. */
  shell?: true;
  /** The script of the last `sed`, `jq` or the like that it passed through. */
  filter?: string;
}

/** Data in a pipe or a variable. Unknown stretches of `text` are marked as in paths.ts. */
export interface Flow {
  text: string;
  taint?: Taint;
}

/** One program that would run, with its wrappers taken off and its words expanded. */
export interface Command {
  /** Its first word, which may be a path. `name` is the plain name of that program. */
  program: string;
  name: string;
  args: string[];
  cwd: string;
  /** Its place in the call's `commands`. */
  index: number;
  /** Its standard input, and the taint of that and of its arguments. */
  input: Flow;
}

/** `by` is the command behind an effect, if a shell is involved. */
interface Effect {
  by?: Command;
}

export interface Query extends Effect {
  sql: string;
}

export interface Tool {
  name: string;
  /** Set for an MCP tool, and empty if the host does not say which. */
  server?: string;
  args: unknown;
}

export interface FileAccess extends Effect {
  path: string;
  /** `read` shows or copies the content. `use` loads it without showing it, and `send` uploads it. */
  op: 'read' | 'use' | 'send' | 'write' | 'edit' | 'delete' | 'move' | 'chmod';
  secret?: SecretKind;
  /** What a write or an edit adds, and what an edit takes out. */
  added?: Flow;
  removed?: string;
  /** A delete that takes a folder with all that it holds. */
  recursive?: boolean;
  /** The call may or may not mean this file. The rules judge it to be safe, but the trail does not list it. */
  guessed?: boolean;
}

export interface Contact extends Effect {
  host: string;
}

export interface Connection extends Contact {
  /** The body, the query and the input; headers and logins come apart, as credentials belong there. */
  data: Flow;
  headers?: string;
  /** A raw socket, as opposed to a request. */
  raw?: boolean;
  /** Whoever is at the other end gets to run commands. */
  givesShell?: boolean;
}

export interface Effects {
  place: Place;
  commands: Command[];
  files: FileAccess[];
  /** The paths that the trail lists: those of `files` that are no guess, and others that no rule is about. */
  touched: string[];
  connections: Connection[];
  /** Hosts that a client such as `git` or `psql` names. Project rules see them, and the built-in rules do not. */
  contacts: Contact[];
  queries: Query[];
  /** A tool that is judged by its name. */
  tool?: Tool;
  /** A limit of size or nesting was reached, so the rest of the call went unread. */
  incomplete?: boolean;
}

export const mergeTaint = (a: Taint | undefined, b: Taint | undefined): Taint | undefined =>
  a && b ? { ...a, ...b } : (a ?? b);
