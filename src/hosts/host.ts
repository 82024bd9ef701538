// What a file in this folder exports. A host's description is pure: no disk, clock or environment.
import type { ToolCall } from '../event/action.ts';
import type { Json } from '../event/json.ts';

/** The machine on which paths are worked out. */
export interface Place {
  home: string;
  env: Record<string, string | undefined>;
  platform: NodeJS.Platform;
}

/** Where a config lives. Of several, the last that exists is edited, or else the first with a folder is created. */
export interface ConfigFiles {
  /** Relative to the host's folder, or absolute. */
  user: string[] | ((place: Place) => string[]);
  /** Relative to the project. */
  project?: string[];
}

/** How to start a stdio MCP server. */
export interface Launch {
  command: string;
  args: string[];
}

export interface McpConfig extends ConfigFiles {
  /** The top-level key under which servers are listed by name. */
  key: string;
  /** The top-level key under which each project has such a list of its own. */
  projectsKey?: string;
  /** Where an entry keeps its variables, if not in `env`. */
  envKey?: string;
  /** The host reads JSON with trailing commas. */
  trailingCommas?: boolean;
  /** The entry for a stdio server, where it is more than `{command, args}`. */
  stdio?(launch: Launch): Json;
  /** The entry for an HTTP server. Left out where the file cannot hold one. */
  http?(url: string, headers: Record<string, string>): Json;
}

export type ShellDialect = 'posix' | 'powershell' | 'cmd';

/** How a host starts a hook's line. */
export interface HookShell {
  dialect: ShellDialect;
  /** A name on PATH, or a full path. */
  program: string;
  /** The payload is on stdin too. */
  args(line: string, payload: string): string[];
  /** The arguments reach a Windows program with no quoting added. */
  verbatim?: boolean;
}

/** The same hook as a line for each kind of shell. */
export interface HookCommand {
  posix: string;
  powershell: string;
  /** The line for the host's own shell on this machine. */
  native: string;
  /** Set where `native` is PowerShell, for the hosts whose handlers can ask for it by this key. */
  shell?: 'powershell';
}

/** A value to add to the list at a path of keys. */
export interface ListEntry {
  path: string[];
  value: Json;
}

export interface HookConfig extends ConfigFiles {
  /** What to add to the file. Left out where the hook is a JavaScript module, which is a file of kya's own. */
  entries?(command: HookCommand): ListEntry[];
  /** The shells in which the host would run a handler on Windows. The first that is installed is used. */
  windowsShells?(place: Place, handler: Json): HookShell[];
  /** The same for other systems, where it is not `/bin/sh`. */
  posixShells?: HookShell[];
  /** Why the host would not run a line at all. */
  refuses?(line: string, place: Place): string | undefined;
  /** Top-level keys that the file must have. */
  required?: Json;
  /** Settings, as paths in the same file, that turn every hook off when they have this value. */
  offSwitches?: [path: string[], value: boolean][];
  /** What the user must do before the host runs a new hook. */
  trustStep?: string;
}

/** The names of the MCP servers in the host's config, for hosts whose tool names do not show where one ends. */
export type ServerNames = () => readonly string[];

/** How a host's payloads differ from the spellings that payload.ts reads for all, and how it wants an answer. */
export interface HookDialect {
  /** Whether the payload can only be this host's. */
  recognises?(payload: Json, env: Place['env']): boolean;
  /** Other hosts run the hooks in this host's config too. */
  borrowed?: boolean;
  /** Call ids that the transcript does not have. Such a call is paired with its twin by its arguments. */
  privateIds?: RegExp;
  /** Corrects the call as read, for example by splitting an MCP tool's name. */
  call?(call: ToolCall, payload: Json, servers: ServerNames): ToolCall;
  /** The error of a call that failed, where the host has no event for that. */
  failure?(result: unknown): string | undefined;
  deny(reason: string): Json;
  /** Hands the call to the host's own prompt. Left out where that is missing or unsafe. */
  ask?(reason: string): Json;
  /** What to print for no objection, where silence will not do. It is never an "allow". */
  pass?: Json;
}

export interface Host {
  /** The value of `--host`, the row's `product`, and the name of the module. */
  id: string;
  title: string;
  /** The program's name on PATH. */
  program?: string;
  /** The host's own config folder. */
  folder(place: Place): string;
  /** The paths that show it to be installed, where they are not that folder and its MCP config. */
  traces?(place: Place): string[];
  mcp: McpConfig;
  /** It picks up a new MCP server without a restart. */
  reloads?: boolean;
  hooks?: HookConfig & HookDialect;
  plugin?: {
    /** The file in the host's folder that shows kya's plugin to be installed. */
    file: string;
    /** The setting in it that must be true. */
    enabled?: string[];
    /** Its hooks have a line for Windows too. */
    onWindows?: boolean;
  };
}

export type HookHost = Host & Required<Pick<Host, 'hooks'>>;
