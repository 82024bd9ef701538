// Makes up Claude Code transcripts.
let serial = 0;
const nextId = (prefix) => `${prefix}_${String(++serial).padStart(24, '0')}`;

/** Each method gives the records of one step, a second after the step before. */
export function session(sessionId, cwd, gitBranch) {
  let time = Date.parse('2026-11-02T10:00:00Z');
  const record = (type, message, fields) => {
    time += 1000;
    return {
      type,
      sessionId,
      cwd,
      gitBranch,
      parentUuid: null,
      timestamp: new Date(time).toISOString(),
      message,
      ...fields,
    };
  };
  const response = (id, content, input_tokens, output_tokens, fields) =>
    record('assistant', { id, model: 'claude-sonnet-4-5', content, usage: { input_tokens, output_tokens } }, fields);
  return {
    /** A response that is written as a line for each of `outputs`, as it streams. */
    reply(input = 100, outputs = [10], fields = {}) {
      const id = nextId('msg');
      return outputs.map((output) => response(id, [], input, output, fields));
    },
    call(name, input, { error, ...fields } = {}) {
      const id = nextId('toolu');
      const result = { type: 'tool_result', tool_use_id: id, content: error ?? 'done', is_error: Boolean(error) };
      return [
        response(nextId('msg'), [{ type: 'tool_use', id, name, input }], 100, 10, fields),
        record('user', { content: [result] }, fields),
      ];
    },
    bash(command, fields) {
      return this.call('Bash', { command }, fields);
    },
  };
}
