import { type CostReport, type CostRow, costReport, GROUPINGS, isStretch } from '../../cost/report.ts';
import { UserError } from '../../errors.ts';
import { type Zone, zoneOf } from '../../event/zone.ts';
import { count, period, plural, usd } from '../../text/format.ts';
import { defineCommand, JSON_OPTION, oneOf } from '../command.ts';
import { columns, print, printJson } from '../output.ts';
import { openWindow, WINDOW_OPTIONS } from '../window.ts';

const COUNTS = ['calls', 'inputTokens', 'cacheReadTokens', 'cacheWriteTokens', 'outputTokens'] as const;

function printTable({ by, rows, totals, unpriced, period: dates }: CostReport, zone: Zone): void {
  if (rows.length === 0) {
    print(`No model calls to price: ${period(dates, zone)}. kya import brings in your agents' history.`);
    return;
  }
  const cells = (row: CostRow, lead = '') => [
    lead + row.key,
    ...COUNTS.map((name) => count(row[name])),
    usd(row.costUsd),
  ];
  const body = rows.flatMap((row) => [cells(row), ...(row.subagents ?? []).map((part) => cells(part, '  └ '))]);
  const header = [by[0]!.toUpperCase() + by.slice(1), 'Calls', 'Input', 'Cache read', 'Cache write', 'Output', 'Cost'];
  print(columns([header, ...body, cells({ key: 'Total', ...totals })], [1, 2, 3, 4, 5, 6]));
  print(`\n${period(dates, zone)}. A list-price estimate, not a bill. Input includes cache reads and writes.`);
  if (unpriced.length === 0) return;
  print(
    `Unpriced, and left out of the cost: ${unpriced.map(({ model, tier, calls }) => `${model}${tier ? `:${tier}` : ''} (${plural(calls, 'call')})`).join(', ')}.`,
  );
  print('Add their prices under "prices" in ~/.kya/config.json.');
}

async function printCsv({ by, rows }: CostReport): Promise<void> {
  const { toCsv } = await import('../../text/csv.ts');
  const body = rows.map((row) => [row.key, ...COUNTS.map((name) => row[name]), row.costUsd]);
  process.stdout.write(toCsv([[by, ...COUNTS, 'costUsd'], ...body]));
}

export default defineCommand({
  options: {
    by: { value: 'group', help: `${GROUPINGS.join(', ')} (default: day)` },
    ...WINDOW_OPTIONS,
    ...JSON_OPTION,
    csv: { help: 'Print the rows as CSV' },
  },
  examples: ['kya cost', 'kya cost --by model --days 30', 'kya cost --by project --csv > cost.csv'],
  async run(_args, flags) {
    if (flags.json && flags.csv) throw new UserError('Give --json or --csv, not both.');
    const by = oneOf('--by', flags.by ?? 'day', GROUPINGS);
    const zone = zoneOf(flags.tz);
    const report = costReport(await openWindow(flags), by, zone);
    if (flags.json) printJson({ ...report, timeZone: isStretch(by) ? zone.name : undefined });
    else await (flags.csv ? printCsv : printTable)(report, zone);
  },
});
