import { UTC } from '../../event/zone.ts';
import { period, plural } from '../../text/format.ts';
import { escapeMarkdown, markdownTable } from '../../text/markdown.ts';
import {
  byDomain,
  type CertifyResult,
  DISCLAIMER,
  describeTotals,
  type RequirementResult,
  STATUS_LABELS,
} from '../result.ts';

/** Keeps the code spans of a catalog's text, and no other markup. */
const withCode = (text: string) =>
  text
    .split(/(`[^`\n]+`)/)
    .map((part, i) => (i % 2 ? part : part.replace(/\S(?:.*\S)?/s, escapeMarkdown).replace(/\s+/g, ' ')))
    .join('');

function toDo({ id, title, evidence, reason, fix }: RequirementResult): string {
  const cited = [...evidence.files, ...evidence.eventIds.slice(0, 5)];
  return [
    `### ${id} ${escapeMarkdown(title)}\n`,
    `- **Found:** ${escapeMarkdown(evidence.summary)}`,
    `- **Why it matters:** ${escapeMarkdown(reason)}`,
    `- **To close it:** ${withCode(fix)}`,
    ...(cited.length ? [`- **See:** ${escapeMarkdown(cited.join(', '))}`] : []),
  ].join('\n');
}

const rowOf = ({ id, title, status, evidence, attestation, crosswalk }: RequirementResult) => [
  id,
  title,
  STATUS_LABELS[status],
  evidence.summary + (attestation ? ` Unverified statement: “${attestation.text}”` : ''),
  Object.values(crosswalk).flat().join(', '),
];

export function certifyMarkdown(result: CertifyResult): string {
  const section = (heading: string, status: string) => {
    const own = result.requirements.filter((requirement) => requirement.status === status);
    return own.length ? [`## ${heading}`, ...own.map(toDo)] : [];
  };
  const blocks = [
    `# ${escapeMarkdown(result.catalog.title)}: gap report`,
    `**${describeTotals(result)}.** Made on ${result.generatedAt.slice(0, 10)} from ${plural(result.events, 'event')}${result.events ? `, ${period(result.period, UTC)}` : ''}.`,
    DISCLAIMER,
    ...section('Gaps', 'gap'),
    ...section('Insufficient evidence', 'insufficient_evidence'),
    '## All requirements',
    ...byDomain(result).flatMap(({ domain, requirements }) => [
      `### ${escapeMarkdown(domain)}`,
      markdownTable(['Id', 'Requirement', 'Status', 'Evidence', 'Evidence towards'], requirements.map(rowOf)),
    ]),
  ];
  return `${blocks.join('\n\n')}\n`;
}
