import { UserError } from '../../errors.ts';
import { GRANT_MINUTES, grantOnce } from '../../record/allow-once.ts';
import { Recorder } from '../../record/recorder.ts';
import { openTable } from '../../trail/open.ts';
import { defineCommand } from '../command.ts';
import { print } from '../output.ts';

export default defineCommand({
  usage: '<event-id>',
  options: {},
  examples: ['kya allow 3f9c2a71be04d85c'],
  async run([id = '']) {
    // An agent's shell has no terminal.
    if (!process.stdin.isTTY) throw new UserError('Only a person can allow a call.', 'Run this in your own terminal.');
    const table = await openTable();
    const index = table.find(id);
    if (index < 0) throw new UserError(`There is no event ${id} in the trail.`, 'The denial gives the id.');
    const { toolId, summary = '', ruleId, folder, repository, project, sessionId, outcome, host } = table.event(index);
    const hash = (field: 'argsHash' | 'targetHash') => {
      const value = table.numbers(field)[index]!;
      return Number.isNaN(value) ? undefined : value.toString(16).padStart(13, '0');
    };
    if (outcome !== 'blocked' || host === 'import' || !hash('argsHash')) {
      throw new UserError(`kya did not block event ${id}, so there is nothing to allow.`);
    }
    grantOnce({ argsHash: hash('argsHash'), targetHash: hash('targetHash'), ruleId, folder, repository, project });
    const note = `Allowed once: event ${id}, ${toolId} ${summary}`;
    new Recorder({ source: 'cli' }).write({ kind: 'note', name: 'kya.allow', summary: note, sessionId, project });
    print(`${note}\nAsk the agent to repeat exactly that call within ${GRANT_MINUTES} minutes.`);
  },
});
