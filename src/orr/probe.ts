// What a file in probes/ exports, and the set-up that probes judge.
import { existsSync, statSync } from 'node:fs';
import type { Severity } from '../../detectors/detector.ts';
import { readText } from '../config/read.ts';
import { configPath, documentOf, settingsPaths } from '../connect/files.ts';
import { type ConfiguredServer, type HostState, inspectHosts } from '../connect/inspect.ts';
import { isReadable, under } from '../discover/paths.ts';
import { attempt, loadPolicy, type Policy } from '../record/policy.ts';

const INSTRUCTION_FILES = [
  'AGENTS.md',
  'CLAUDE.md',
  'GEMINI.md',
  '.cursorrules',
  '.cursor/rules/*',
  '.claude/agents/*.md',
  '.claude/commands/*.md',
  '.claude/skills/*/SKILL.md',
  '.github/copilot-instructions.md',
];

export interface HostConfig {
  host: string;
  path: string;
  get(...keys: string[]): unknown;
}

/** It holds raw config text, secrets included. A hit names a key or a server, never a value. */
export interface Setup {
  hosts: HostState[];
  servers: ConfiguredServer[];
  configs: HostConfig[];
  instructions: { path: string; text: string }[];
  policy: Policy;
}

export interface Probe {
  /** The name of the module. */
  id: string;
  severity: Severity;
  title: string;
  fix: string;
  run(setup: Setup): { detail: string; file?: string }[];
}

type OnProblem = (path: string, problem: string) => void;

/** A file that is there and cannot be read must not pass for a clean one. */
function canRead(path: string, onProblem: OnProblem): boolean {
  if (isReadable(path)) return true;
  if (existsSync(path) && statSync(path).isFile()) onProblem(path, 'cannot be read, or is over 64 MB');
  return false;
}

function configsOf({ host }: HostState, project: string, onProblem: OnProblem): HostConfig[] {
  const paths = [...settingsPaths(host, project), configPath(host, host.mcp), configPath(host, host.mcp, project)];
  return [...new Set(paths)].flatMap((path) => {
    if (!path || !canRead(path, onProblem)) return [];
    const document = attempt(
      () => onProblem(path, 'does not parse'),
      () => documentOf(host, path, readText(path)),
    );
    return document ? [{ host: host.id, path, get: (...keys) => document.get(keys) }] : [];
  });
}

export function readSetup(project: string, onProblem: OnProblem): Setup {
  const hosts = inspectHosts(project);
  const files = INSTRUCTION_FILES.flatMap((pattern) => under(project, pattern)).filter((path) =>
    canRead(path, onProblem),
  );
  return {
    hosts,
    servers: hosts.flatMap(({ servers }) => servers),
    configs: hosts.flatMap((state) => configsOf(state, project, onProblem)),
    instructions: files.map((path) => ({ path, text: readText(path) })),
    policy: loadPolicy(project, {}, () => {}),
  };
}
