// What `kya approve` and `kya reject` share.
import { decide } from '../approvals/decide.ts';
import { describeTicket, publicTicket } from '../approvals/describe.ts';
import { UserError } from '../errors.ts';
import type { Answer } from '../event/approval.ts';
import { defineCommand, JSON_OPTION } from './command.ts';
import { print, printJson } from './output.ts';

export const ticketCommand = (name: string, answer: Answer) =>
  defineCommand({
    usage: '[id]',
    options: { id: { value: 'id', help: 'The ticket, as kya approvals lists it' }, ...JSON_OPTION },
    examples: [`kya ${name} --id 3f9c2a71be`],
    run([given], { id = given, json }) {
      if (!id) throw new UserError(`kya ${name} needs --id.`, 'kya approvals lists the waiting calls.');
      // An agent's shell has no terminal. Anyone may refuse a call.
      if (answer === 'approved' && !process.stdin.isTTY) {
        throw new UserError(
          'Only a person can approve a call.',
          'Run this in your own terminal, or use the live report.',
        );
      }
      const ticket = decide(id, answer, process.stdin.isTTY ? 'terminal' : 'script');
      return json ? printJson(publicTicket(ticket)) : print(describeTicket(ticket));
    },
  });
