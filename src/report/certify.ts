// A certify result, as the receipt's tab and as a page of its own.

import template from '../../templates/tabs/certify.hbs';
import {
  byDomain,
  type CertifyResult,
  DISCLAIMER,
  type RequirementResult,
  STATUS_LABELS,
  type Status,
} from '../certify/result.ts';
import { UTC } from '../event/zone.ts';
import type { Citation } from './blocks/write.ts';
import { render } from './render.ts';
import { page } from './shell.ts';
import { dates } from './view/dates.ts';
import { link, rowsLink } from './view/link.ts';

const BASES = { record: 'The record', setup: "This machine's set-up", attestation: 'An attestation' };
const GAUGE_ORDER: Status[] = ['pass', 'attested', 'insufficient_evidence', 'gap'];
/** Between two arcs of the gauge, in hundredths of its circle. */
const ARC_GAP = 1.5;

function arcsOf({ totals, requirements }: CertifyResult) {
  let start = 0;
  return GAUGE_ORDER.filter((word) => totals[word]).map((word) => {
    const length = (totals[word] / requirements.length) * 100;
    start += length;
    return { word, start: (start - length).toFixed(2), length: Math.max(length - ARC_GAP, 0.5).toFixed(2) };
  });
}

/** Counts only, so the shared page can show it too. */
export function certifySummary(result: CertifyResult) {
  const statuses = (Object.keys(STATUS_LABELS) as Status[]).map((word) => ({
    word,
    label: STATUS_LABELS[word],
    requirements: result.totals[word],
    href: link('certify', { status: word }),
  }));
  const others = statuses.filter(({ word }) => word !== 'pass');
  return { passed: result.totals.pass, total: result.requirements.length, arcs: arcsOf(result), statuses, others };
}

export const certifyCitations = ({ requirements }: CertifyResult): Citation[] =>
  requirements.map(({ id, title, evidence }) => ({ key: id, title: `${id} ${title}`, eventIds: evidence.eventIds }));

/** `alone` is for a page with no events to link to. Its gaps come unfolded, as they are the work plan. */
export function certifyHtml(result: CertifyResult, { alone = false } = {}): string {
  const describe = (requirement: RequirementResult) => ({
    ...requirement,
    badge: { word: requirement.status, label: STATUS_LABELS[requirement.status] },
    basis: BASES[requirement.basis],
    unfolded: alone && requirement.status === 'gap',
    citedHref: !alone && requirement.evidence.eventIds.length && rowsLink({ cited: requirement.id }),
    crosswalk: Object.entries(requirement.crosswalk)
      .filter(([, ids]) => ids.length)
      .map(([name, ids]) => ({ framework: result.catalog.frameworks[name] ?? name, ids: ids.join(', ') })),
  });
  const domains = byDomain(result).map(({ domain, requirements }) => ({
    domain,
    passed: requirements.filter(({ status }) => status === 'pass').length,
    requirements: requirements.map(describe),
  }));
  return render(template, { ...result, ...certifySummary(result), domains, alone, disclaimer: DISCLAIMER });
}

export const certifyPage = (result: CertifyResult): string =>
  page({
    title: `kya · Certify · ${dates(result.period, UTC)}`,
    zone: UTC,
    body: `<div class="tab">${certifyHtml(result, { alone: true })}</div>`,
  });
