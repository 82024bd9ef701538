// Finds where decisions are to be sent. The hook runs this, so it checks no more than it needs to fill a queue.
import { messageOf, UserError } from '../errors.ts';
import { eventId } from '../event/ids.ts';
import { asObject, isObject, type Json } from '../event/json.ts';
import { withVariables } from '../remote.ts';
import { claimOf, SUBJECTS, type Subject } from '../trust/trust.ts';

export interface Outlet {
  kind: 'alerts' | 'spans' | 'metric';
  /** Names its queue. It is a hash, because a webhook's address is a secret. */
  key: string;
  url: string;
  /** As written. */
  settings: Json;
  /** The trusted project that names it. */
  project?: string;
}

export const KEYS = {
  alerts: ['url', 'template', 'events', 'headers', 'timeoutMs', 'insecure', 'teamId', 'projectKey', 'issueType'],
  spans: ['endpoint', 'headers', 'timeoutMs', 'insecure', 'protocol', 'mapAttrs'],
  metric: ['insecure', 'protocol'],
};

export const ALERT_EVENTS = ['DENY', 'REQUIRE_APPROVE'];

export const eventsOf = ({ events = ALERT_EVENTS }: Json): string[] =>
  [events].flat().map((event) => String(event).toUpperCase());

function outlet(kind: Outlet['kind'], address: unknown, settings: Json, project?: string): Outlet {
  if (typeof address !== 'string') throw new UserError(`It needs "${kind === 'alerts' ? 'url' : 'endpoint'}".`);
  const url = withVariables(address).trim();
  // Every Linear team has one address, and so has every project of a Jira site.
  const key = eventId([kind, url, JSON.stringify([settings.template, settings.teamId, settings.projectKey])]);
  return { kind, key, url, settings, project };
}

function webhook(entry: unknown, project?: string): Outlet {
  const settings = isObject(entry) ? entry : { url: entry };
  const unknown = eventsOf(settings).find((event) => !ALERT_EVENTS.includes(event));
  if (unknown) throw new UserError(`Its "events" may be ${ALERT_EVENTS.join(' and ')}, not ${unknown}.`);
  return outlet('alerts', settings.url, settings, project);
}

/** The standard variable is often set for other programs, and then it may name a port that speaks only gRPC. */
function standardEndpoint(env: NodeJS.ProcessEnv): string | undefined {
  const off = env.OTEL_SDK_DISABLED === 'true' || env.OTEL_METRICS_EXPORTER === 'none';
  return off || env.OTEL_EXPORTER_OTLP_PROTOCOL === 'grpc' ? undefined : env.OTEL_EXPORTER_OTLP_ENDPOINT;
}

/** `projects` is each project's folder and config, nearest first. An entry that is broken is reported and left out. */
export function findOutlets(user: Json, projects: [string, Json][], onProblem: (error: unknown) => void): Outlet[] {
  const outlets: Outlet[] = [];
  function read<T>(name: string, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      onProblem(new UserError(`${name} is left out. ${messageOf(error)}`));
      return undefined;
    }
  }
  const add = (name: string, make: () => Outlet) => read(name, () => outlets.push(make()));

  function addFrom(notify: unknown, otlpExport: unknown, project?: string, endpoint?: string): void {
    const place = project ? `the config of ${project}` : 'your config';
    const { webhooks } = asObject(notify);
    if (notify && !webhooks) onProblem(new UserError(`"notify" in ${place} needs a list, "webhooks".`));
    for (const [i, entry] of [webhooks ?? []].flat().entries()) {
      add(`Webhook ${i + 1} in ${place}`, () => webhook(entry, project));
    }
    const spans = asObject(otlpExport);
    const url = endpoint || spans.endpoint;
    // Sound settings with no endpoint may be meant for a variable that is set elsewhere.
    const mistaken =
      otlpExport && (!isObject(otlpExport) || Object.keys(spans).some((key) => !KEYS.spans.includes(key)));
    if (url || mistaken) add(`"otlpExport" in ${place}`, () => outlet('spans', url, spans, project));
  }

  for (const [project, config] of projects) {
    const trusted = (subject: Subject) => {
      const claim = subject.key in config ? read(`"${subject.key}"`, () => claimOf(project, subject)) : undefined;
      return claim?.trusted ? claim.value : undefined;
    };
    addFrom(trusted(SUBJECTS.alerts), trusted(SUBJECTS.spans), project);
  }
  const { env } = process;
  const otlp = asObject(user.otlpExport);
  addFrom(user.notify, user.otlpExport, undefined, env.KYA_OTLP_EXPORT_ENDPOINT);
  if (env.KYA_NOTIFY_WEBHOOK) add('KYA_NOTIFY_WEBHOOK', () => webhook(env.KYA_NOTIFY_WEBHOOK));
  const metric = env.KYA_OTLP_ENDPOINT || standardEndpoint(env);
  if (metric) add('The metric', () => outlet('metric', metric, { insecure: otlp.insecure, protocol: otlp.protocol }));
  return outlets;
}
