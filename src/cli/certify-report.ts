// Certify's result for the terminal.

import { byDomain, type CertifyResult, DISCLAIMER, describeTotals, type RequirementResult } from '../certify/result.ts';
import { UTC } from '../event/zone.ts';
import { period, plural } from '../text/format.ts';

const MARKS = { pass: 'pass', attested: 'attested', insufficient_evidence: 'no evidence', gap: 'GAP' };
const INDENT = ' '.repeat(24);

function lines({ id, status, title, evidence, fix }: RequirementResult): string[] {
  const head = `  ${MARKS[status].padEnd(12)} ${id.padEnd(8)} ${title}`;
  if (status === 'pass') return [head];
  return [head, INDENT + evidence.summary, ...(status === 'gap' ? [`${INDENT}Fix: ${fix}`] : [])];
}

export const describeResult = (result: CertifyResult, regressions?: readonly string[]): string =>
  [
    `${result.catalog.title}, on ${plural(result.events, 'event')}${result.events ? `, ${period(result.period, UTC)}` : ''}`,
    ...byDomain(result).flatMap(({ domain, requirements }) => ['', domain, ...requirements.flatMap(lines)]),
    '',
    `${describeTotals(result)}.`,
    ...(regressions ? [`Worse than the baseline: ${regressions.join(', ') || 'nothing'}.`] : []),
    DISCLAIMER,
  ].join('\n');

export function describeAttested(result: CertifyResult, id: string): string {
  const requirement = result.requirements.find((candidate) => candidate.id === id)!;
  const note = requirement.status === 'attested' ? '' : " It does not replace kya's own result.";
  const recorded = `Recorded an unverified statement in .kya/attestations.json.${note}`;
  return [recorded, ...lines(requirement), `${describeTotals(result)}.`].join('\n');
}
