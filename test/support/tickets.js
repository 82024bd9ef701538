// Plays the person who decides held calls.
import { onTerminal } from './terminal.js';
import { until } from './until.js';

/** Waits for a ticket, answers it with `approve` or `reject`, and gives its id. */
export async function answerTicket(kya, verb) {
  const { id } = await until(() => kya.json('approvals').approvals[0]);
  const { status, stdout } = onTerminal(kya, [verb, '--id', id]);
  if (status !== 0) throw new Error(stdout);
  return id;
}

/** The tool calls in the trail, each with its rows merged. */
export function callsIn(kya) {
  const calls = new Map();
  for (const row of kya.rows()) if (row.kind === 'tool') calls.set(row.id, { ...calls.get(row.id), ...row });
  return [...calls.values()];
}
