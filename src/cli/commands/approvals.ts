import { settleTickets } from '../../approvals/decide.ts';
import { describeTicket, publicTicket } from '../../approvals/describe.ts';
import { defineCommand, JSON_OPTION } from '../command.ts';
import { print, printJson } from '../output.ts';

export default defineCommand({
  options: { all: { help: 'Also list recent tickets that were decided or have expired' }, ...JSON_OPTION },
  examples: ['kya approvals', 'kya approvals --all --json'],
  run(_, { all, json }) {
    const tickets = settleTickets().filter(({ status }) => all || status === 'pending');
    if (json) return printJson({ approvals: tickets.map(publicTicket) });
    for (const ticket of tickets) print(`${describeTicket(ticket)}\n`);
    const waiting = tickets.some(({ status }) => status === 'pending');
    print(waiting ? 'Decide with kya approve --id ID or kya reject --id ID.' : 'No call waits for approval.');
  },
});
