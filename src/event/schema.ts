// The one definition of a trail row. The Event type, the validator and the table's columns all derive from it.
import { FORMAT_VERSION, MODES } from './event.ts';

const text = (description: string) => ({ type: 'string', description }) as const;
const amount = (description: string) => ({ type: 'number', minimum: 0, description }) as const;
const list = (description: string) => ({ type: 'array', items: { type: 'string' }, description }) as const;
const choice = <const T extends readonly string[]>(values: T, description: string) =>
  ({ type: 'string', enum: values, description }) as const;

export default {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'kya trail row',
  type: 'object',
  required: ['v', 'id', 'ts', 'kind', 'host', 'source'],
  properties: {
    v: { const: FORMAT_VERSION, description: 'Format version.' },
    id: text('Rows that share an id are one event.'),
    ts: text('When the call began: ISO 8601, UTC.'),
    unkeyed: { type: 'boolean', description: 'The call had no id of its own, so `id` is random.' },
    retold: { type: 'boolean', description: 'The row is from a second log of calls that a better record may hold.' },
    sessionId: text('The conversation or run.'),
    traceId: text("The source's trace id."),
    parentId: text('The `id` of the enclosing event.'),
    agentId: text('The agent or subagent that made the call.'),
    project: text('The name of the repository or service.'),
    repository: text("The repository's main folder, where it is known."),
    folder: text('The worktree, or the working folder where no repository is known.'),
    remote: text("The repository's address, such as `github.com/acme/shop`."),
    branch: text('The git branch, where the source names it.'),
    product: text('The coding host or framework, such as `claude`.'),
    device: text('A hash that names the machine.'),
    host: choice(['ide', 'runtime', 'import'], 'Where the row was recorded.'),
    source: text('The recorder (`hook`, `gate`, `mcp`, `wrap`, `sdk`, `cli`) or the importer.'),

    kind: choice(['tool', 'llm', 'span', 'note'], 'A tool call, a model call, another step, or a note by kya.'),
    toolId: text('The tool, or the name of the step.'),
    server: text('The MCP server.'),
    targetClass: text('What the call touched, such as `project`, `secret` or `network`.'),
    summary: text('The masked start of the call, and any later part that a rule matched.'),
    files: list('Each file that the call names: from the top of the project, or else from `~` or `/`.'),
    hosts: list('Each host that the call contacts.'),
    preview: text('The masked, clipped start of a write.'),
    argsHash: text('Keyed hash of the call.'),
    targetHash: text('Keyed hash of the path or address that the call touched.'),

    verdict: choice(['ALLOW', 'REQUIRE_APPROVE', 'DENY'], 'Absent on a row that only reports a result.'),
    reasonCode: text('Why the verdict was given.'),
    ruleId: text('The guard rule that matched.'),
    mode: choice(MODES, 'The gate mode at the time.'),
    decidedBy: text('The account on this machine that approved or rejected the call.'),
    decidedVia: choice(['terminal', 'report', 'script'], 'Where it did so. `script` is a command with no terminal.'),

    outcome: choice(['unknown', 'ok', 'error', 'blocked'], '`blocked` means stopped; `error` means it ran and failed.'),
    error: text('Masked, clipped error text.'),
    latencyMs: amount('Duration in milliseconds.'),
    provider: text("The model's provider."),
    model: text('The model.'),
    inputTokens: amount('All prompt tokens, cache reads and writes included.'),
    outputTokens: amount('Output tokens, reasoning included.'),
    cacheReadTokens: amount('The part of the input read from cache.'),
    cacheWriteTokens: amount('The part of the input written to cache.'),
    cacheWrite1hTokens: amount('The part of the cache writes kept for one hour.'),
    webSearches: amount("Searches that the model's provider ran and charges for."),
    tier: text(
      'The speed or service tier, such as `fast`, `priority`, `flex` or `batch`. Absent for the standard one.',
    ),
    region: text('The region that the call was confined to, such as `us`.'),
    costUsd: amount("The source's own cost figure."),

    flags: list('What the full text showed, such as `pii:email`.'),
    outputScanned: { type: 'boolean', description: "The call's result was there to be scanned for flags." },
    chainVerified: { type: 'boolean', description: "Whether the source log's own hash chain held." },

    masking: amount('The version of the masking that the text went through.'),
    readAt: amount('When an import read the record, in epoch milliseconds.'),
    log: text('Keyed hash of the name of the log that held the record. Absent for an export.'),
    asOf: amount('How far the log had been read, in lines; for an export, when the record last changed, or else 0.'),
    modified: amount('When the file that held the record last changed. Absent for a pipe.'),
  },
} as const;
