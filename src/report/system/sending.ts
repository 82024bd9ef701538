// What has left the machine.
import { readDeliveries } from '../../notify/log.ts';
import { readExportStats } from '../../otlp/stats.ts';
import { count, plural } from '../../text/format.ts';
import { bad, type Card, good, joined } from './card.ts';

export const alerts: Card = {
  title: 'Alerts',
  none: 'No alert has been sent',
  run: 'kya notify test',
  read() {
    const deliveries = readDeliveries();
    const latest = new Map(deliveries.map((delivery) => [delivery.host, delivery]));
    const items = [...latest.values()].map(({ host, ts, ok, error }) => {
      const attempts = deliveries.filter((delivery) => delivery.host === host);
      const delivered = attempts.filter((attempt) => attempt.ok).length;
      const counts = [`${count(delivered)} delivered`, `${count(attempts.length - delivered)} failed`];
      const when = { lead: 'last attempt', at: ts };
      return { name: host, detail: joined(...counts, error), when, badge: ok ? good('Delivered') : bad('Failing') };
    });
    return { items };
  },
};

export const otelExport: Card = {
  title: 'OTel export',
  none: 'No span has been exported',
  run: 'export KYA_OTLP_EXPORT_ENDPOINT=URL',
  read: () => ({
    items: readExportStats().map(({ host, sent, failed, lastExportAt, error }) => ({
      name: host,
      detail: joined(`${plural(sent, 'span')} sent`, `${count(failed)} failed`, error),
      when: { lead: 'last', at: lastExportAt },
      badge: error ? bad('Failing') : good('Exported'),
    })),
  }),
};
