import { costReport } from '../../cost/report.ts';
import { plural, usd } from '../../text/format.ts';
import { maskOf } from '../../trail/masks.ts';
import { sum } from '../../trail/totals.ts';
import { type Check, gap, insufficient, pass, some } from '../check.ts';
import { sampleIds } from '../needs.ts';

export default {
  basis: 'record',
  run({ table }) {
    const [input, output] = [table.numbers('inputTokens'), table.numbers('outputTokens')];
    const used = maskOf(table.size, (i) => input[i]! > 0 || output[i]! > 0);
    if (!used.includes(1)) return insufficient('No event in the record has a token count.');
    const { totals, unpriced } = costReport(table, 'model');
    if (unpriced.length) {
      const causes = unpriced.map(({ model }) => model);
      const costs = table.numbers('costUsd');
      const eventIds = sampleIds(
        table,
        maskOf(table.size, (i) => used[i] && Number.isNaN(costs[i])),
      );
      return gap(`No price is known for ${some(causes)}.`, { causes, eventIds });
    }
    const owners = (['project', 'agentId', 'product'] as const).map((field) => table.words(field).codes);
    const unowned = maskOf(table.size, (i) => used[i] && !owners.some((codes) => codes[i]));
    if (unowned.includes(1)) {
      return gap(`No project or agent is named on ${plural(sum(unowned), 'call')}.`, {
        eventIds: sampleIds(table, unowned),
      });
    }
    const summary = `${plural(sum(used), 'call')} priced at ${usd(totals.costUsd)}, each with a project or agent.`;
    return pass(summary, { eventIds: sampleIds(table, used) });
  },
} satisfies Check;
