import { LOCAL } from '../event/zone.ts';
import { plural, timeIn } from '../text/format.ts';
import type { IndicatorScan } from './store.ts';

/** A scan's result for the terminal. */
export function describeScan(scan: IndicatorScan | undefined, zone = LOCAL): string {
  if (!scan) return 'Indicators of compromise: not scanned yet. Run kya doctor --iocs.';
  const { scannedAt, listDate, incidents, findings } = scan;
  const lines = [
    `Indicators of compromise: ${findings.length || 'none'} found on ${timeIn(scannedAt, zone).slice(0, 10)} ` +
      `(${plural(incidents, 'incident')}, list of ${listDate}).`,
  ];
  for (const [i, { incident, title, level, indicator, path, advice, source }] of findings.entries()) {
    if (findings[i - 1]?.incident !== incident) lines.push('', `${title} (${source})`);
    lines.push(`  ${level}: ${indicator} at ${path}`);
    if (findings[i + 1]?.incident !== incident) lines.push(`  ${advice}`);
  }
  if (findings.length === 0)
    lines.push('That rules out these incidents only; it does not show that the machine is clean.');
  return lines.join('\n');
}
