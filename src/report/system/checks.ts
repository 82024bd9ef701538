// The last results of the commands that look at the machine and the project.

import { type Item as Found, lastDiscovery } from '../../discover/store.ts';
import { UTC } from '../../event/zone.ts';
import { lastScan } from '../../ioc/store.ts';
import { lastOrr } from '../../orr/store.ts';
import { plural } from '../../text/format.ts';
import { severityBadge } from '../incidents.ts';
import { date } from '../view/dates.ts';
import { bad, type Card, doubtful, good, idle, joined } from './card.ts';

const toReviewFirst = (a: Found, b: Found) => Number(b.status === 'review') - Number(a.status === 'review');

export const discovery: Card = {
  title: 'Discovery',
  none: 'No AI software listed',
  run: 'kya discover',
  read() {
    const found = lastDiscovery();
    return (
      found && {
        checkedAt: found.scannedAt,
        items: found.items.toSorted(toReviewFirst).map(({ name, category, version, status }) => ({
          name,
          detail: joined(category.replace('-', ' '), version),
          badge: status === 'review' ? doubtful('To review') : good('Sanctioned'),
        })),
      }
    );
  },
};

export const indicators: Card = {
  title: 'Indicators of compromise',
  none: 'Not checked yet',
  run: 'kya doctor --iocs',
  read() {
    const scan = lastScan();
    if (!scan) return undefined;
    const items = scan.findings.map(({ title, indicator, path, level }) => ({
      name: title,
      detail: joined(indicator, path),
      badge: level === 'finding' ? bad('Found') : doubtful('Warning'),
    }));
    const detail = `${plural(scan.incidents, 'known incident')}, listed as of ${date(scan.listDate, UTC)}`;
    return {
      checkedAt: scan.scannedAt,
      items: items.length ? items : [{ name: 'None found', detail, badge: good('Clear') }],
    };
  },
};

export const readiness: Card = {
  title: 'Operational readiness (ORR)',
  none: 'This project has not been reviewed',
  run: 'kya orr run',
  read(_table, project) {
    const review = lastOrr(project);
    if (!review) return undefined;
    const findings = review.findings.map(({ title, detail, severity }) => ({
      name: title,
      detail,
      badge: severityBadge(severity),
    }));
    const gaps = review.coverageGaps.map(({ producer, reason }) => ({
      name: producer,
      detail: reason,
      badge: idle('Not covered'),
    }));
    return {
      checkedAt: review.generatedAt,
      items: [...(findings.length ? findings : [{ name: 'No findings', badge: good('Clear') }]), ...gaps],
    };
  },
};
