// Turns any host's tool call into the few things that a tool can do.
import { byName } from './by-name.ts';
import { type Caller, type Dialect, dialectOf, plainFolder } from './dialect.ts';
import { asList, asObject, asText, isObject, type Json, unwrapJson } from './json.ts';

export interface ToolCall {
  /** The tool's name as the host gives it. With `server`, the server's own name for it. */
  tool: string;
  /** The MCP server, where the host's naming is not `mcp__server__tool`. Empty if the host does not say which. */
  server?: string;
  /** An object, its JSON text, or raw text. */
  args?: unknown;
}

export interface FileChange {
  path: string;
  op: 'write' | 'edit' | 'delete';
  /** The text that the call adds. */
  content: string;
  /** The text that an edit takes out. */
  removed?: string;
}

export type Action =
  | { type: 'shell'; command: string; dialect: Dialect; cwd?: string }
  | { type: 'read'; paths: string[] }
  | { type: 'search'; pattern: string; paths: string[]; glob?: string }
  | { type: 'write'; changes: FileChange[] }
  | { type: 'fetch'; url: string }
  | { type: 'mcp'; server: string; tool: string; args: unknown }
  | { type: 'other'; tool: string; args: unknown };

function pick(args: Json, ...keys: string[]): string | undefined {
  for (const key of keys) if (asText(args[key])) return args[key] as string;
  return undefined;
}

const pathOf = (args: Json) =>
  pick(args, 'file_path', 'path', 'filePath', 'target_file', 'absolute_path', 'notebook_path');
const texts = (value: unknown) => asList(value).filter((item) => typeof item === 'string');

/** An argument vector as one POSIX command line. */
export const shellJoin = (argv: readonly string[]): string =>
  argv.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');

const shell = (fixed?: Dialect) => (args: Json, caller: Caller) => {
  const line = pick(args, 'command', 'cmd', 'commands', 'input');
  const command = line ?? shellJoin(texts(args.command));
  const cwd = plainFolder(pick(args, 'workdir', 'cwd', 'dir_path', 'working_directory', 'directory'));
  const dialect = line ? (fixed ?? dialectOf(line, pick(args, 'shell'), caller)) : 'posix';
  return command ? ({ type: 'shell', command, dialect, cwd } as const) : undefined;
};

function read(args: Json): Action | undefined {
  const paths = texts([pathOf(args), ...asList(args.include), ...asList(args.paths)]);
  return paths.length ? { type: 'read', paths } : undefined;
}

function search(args: Json): Action {
  const paths = texts([pathOf(args) ?? args.dir_path, ...asList(args.paths)]);
  return { type: 'search', pattern: pick(args, 'pattern', 'query') ?? '', paths, glob: pick(args, 'glob', 'include') };
}

const ADDED = new Set(
  'content contents file_text new_string new_str newString newText new_source code_edit new'.split(' '),
);
const REMOVED = new Set('old_string old_str oldString oldText old'.split(' '));

/** The texts that the edits hold under any of `keys`. */
function textUnder(keys: Set<string>, edits: unknown[]): string {
  let text = '';
  for (const edit of edits) {
    if (!isObject(edit)) continue;
    for (const key in edit) if (keys.has(key) && asText(edit[key])) text += text ? `\n${edit[key]}` : edit[key];
  }
  return text;
}

const change = (op: FileChange['op']) => (args: Json) => {
  const path = pathOf(args);
  const edits = [args, ...asList(args.edits), args.edit];
  const [content, removed] = [textUnder(ADDED, edits), textUnder(REMOVED, edits) || undefined];
  return path ? ({ type: 'write', changes: [{ path, op, content, removed }] } satisfies Action) : undefined;
};

/** Anthropic's text editor tool, which views, creates or edits by its `command`. */
const editor = (args: Json) =>
  args.command === 'view' ? read(args) : change(args.command === 'create' ? 'write' : 'edit')(args);

const PATCH_OPS = { 'Add File': 'write', 'Update File': 'edit', 'Move to': 'edit', 'Delete File': 'delete' } as const;

export function changesInPatch(text: string): FileChange[] {
  const changes: FileChange[] = [];
  for (const line of text.split('\n')) {
    const header = /^\*\*\* (Add File|Update File|Move to|Delete File): (.+)/.exec(line);
    const current = changes.at(-1);
    if (header) changes.push({ path: header[2]!.trim(), op: PATCH_OPS[header[1] as 'Add File'], content: '' });
    else if (current && line.startsWith('+')) current.content += `${line.slice(1)}\n`;
    else if (current && line.startsWith('-')) current.removed = `${current.removed ?? ''}${line.slice(1)}\n`;
  }
  return changes;
}

function patch(args: Json): Action | undefined {
  const changes = changesInPatch(pick(args, 'command', 'input', 'patchText', 'patch') ?? '');
  return changes.length ? { type: 'write', changes } : undefined;
}

function fetch(args: Json): Action | undefined {
  const url = pick(args, 'url');
  return url ? { type: 'fetch', url } : undefined;
}

const SHELL_TOOLS =
  'bash shell monitor terminal runshellcommand runterminalcommand execcommand shellcommand localshell runterminalcmd executecommand runcommand startprocess';

/** Tool names, in lower case without separators, and how to read their arguments. */
const READERS = byName<(args: Json, caller: Caller) => Action | undefined>({
  [SHELL_TOOLS]: shell(),
  powershell: shell('powershell'),
  'read readfile readtextfile readmediafile readmanyfiles readmultiplefiles notebookread view': read,
  'grep grepsearch searchfilecontent rg': search,
  'write writefile create createfile writetofile': change('write'),
  'edit multiedit notebookedit editfile replace searchreplace strreplacefile strreplace editblock': change('edit'),
  'strreplaceeditor strreplacebasededittool': editor,
  'delete deletefile': change('delete'),
  applypatch: patch,
  'webfetch fetch fetchurl': fetch,
});

/** What a tool does, when it is named like a host's own. An MCP server's `read_file` is one too. */
export function builtInAction(tool: string, args: unknown, caller: Caller = {}): Action | undefined {
  const name = tool.toLowerCase();
  const reader = READERS.get(name) ?? READERS.get(name.replace(/[-_]/g, ''));
  return reader?.(typeof args === 'string' ? { input: args } : asObject(args), caller);
}

/** `mcp__server__tool`, Grok's `server__tool` and Cursor's `MCP:tool`. */
const MCP_NAME = /^(?:(?:mcp__)?([^_].*?)__|MCP:)(.+)$/s;

function mcp(server: string, tool: string, args: unknown): Action {
  // kya's gate offers the tools of the servers behind it as `server__tool`.
  const behind = /^kya[-_]gate$/.test(server) && /^(.+?)__(.+)$/s.exec(tool);
  return behind ? { type: 'mcp', server: behind[1]!, tool: behind[2]!, args } : { type: 'mcp', server, tool, args };
}

export function toAction({ tool, server, args: given }: ToolCall, caller?: Caller): Action {
  const args = unwrapJson(given) ?? {};
  if (server !== undefined) return mcp(server, tool, args);
  const named = MCP_NAME.exec(tool);
  if (named) return mcp(named[1] ?? '', named[2]!, args);
  return builtInAction(tool, args, caller) ?? { type: 'other', tool, args };
}
