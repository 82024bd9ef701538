// A domain is a suite and a requirement is a case. A gap fails, and insufficient evidence is skipped.
import { visible } from '../../event/visible.ts';
import { byDomain, type CertifyResult, type RequirementResult } from '../result.ts';

/** XML 1.0 has no way to write most control characters. */
const xml = (text: string) =>
  visible(text)
    .replace(/[\ufffe\uffff]/g, '\ufffd')
    .replace(/[<>&"]/g, (char) => `&#${char.charCodeAt(0)};`);

function tally(requirements: readonly RequirementResult[]): string {
  const having = (status: string) => requirements.filter((requirement) => requirement.status === status).length;
  return `tests="${requirements.length}" failures="${having('gap')}" errors="0" skipped="${having('insufficient_evidence')}"`;
}

function testCase({ id, title, domain, status, evidence, fix }: RequirementResult): string {
  const summary = xml(evidence.summary);
  const body =
    status === 'gap'
      ? `<failure type="gap" message="${summary}">${xml(fix)}</failure>`
      : status === 'insufficient_evidence'
        ? `<skipped message="${summary}"/>`
        : `<system-out>${summary}</system-out>`;
  return `    <testcase classname="${xml(domain)}" name="${id} ${xml(title)}" time="0">${body}</testcase>`;
}

export const certifyJunit = (result: CertifyResult): string =>
  [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="kya certify" ${tally(result.requirements)}>`,
    ...byDomain(result).flatMap(({ domain, requirements }) => [
      `  <testsuite name="${xml(domain)}" ${tally(requirements)}>`,
      ...requirements.map(testCase),
      '  </testsuite>',
    ]),
    '</testsuites>\n',
  ].join('\n');
