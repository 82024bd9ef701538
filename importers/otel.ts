// OpenTelemetry: OTLP traces and logs, Tempo and Jaeger downloads, and spans as the SDKs print them.
import type { Importer } from './importer.ts';
import { findSpanFields } from './traces/span.ts';
import { firstEntry, isFromPhoenix, isOtlp, openSpans } from './traces/span-reader.ts';

export default {
  id: 'otel',
  isExport: true,
  title: 'an OpenTelemetry export',
  advice: "Export traces or logs as OTLP JSON or protobuf, for example with the Collector's file exporter.",
  envelopes: [
    ...['resourceSpans', 'resource_spans', 'resourceLogs', 'resource_logs'],
    ...['scopeSpans', 'scope_spans', 'instrumentationLibrarySpans', 'scopeLogs', 'logRecords'],
    ...['batches', 'spans', 'sessionSpans', 'data'],
  ],
  recognises(record) {
    if (isFromPhoenix(record)) return false;
    const entry = firstEntry(record);
    const { spanId, traceId, start } = findSpanFields(entry);
    return isOtlp(record) || Boolean(spanId && traceId && start) || ('hrTime' in entry && 'attributes' in entry);
  },
  standsAlone: () => true,
  open: openSpans,
} satisfies Importer;
