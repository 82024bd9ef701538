// NVIDIA OpenShell's logs. `metadata.uid` names the sandbox and not the event, and two requests in one millisecond
// give equal lines, so an event is known by its content and its number among its equals.
import canonicalize from 'canonicalize';
import { asObject, asText, type Json } from '../src/event/json.ts';
import type { Importer, Input, Reader } from './importer.ts';
import { draftOf } from './openshell/entry.ts';
import { fromOcsf } from './openshell/ocsf.ts';
import { fromShorthand, isShorthand } from './openshell/shorthand.ts';
import { repeatCounter } from './repeats.ts';
import { toText } from './values.ts';

function open(input: Input): Reader {
  const numbered = repeatCounter();
  const fileName = input.path === '-' ? 'openshell' : input.path.split('/').at(-1);

  function readOcsf(record: Json): void {
    const container = asObject(record.container);
    input.emit({
      ...draftOf(fromOcsf(record)),
      key: numbered(['openshell', canonicalize(record)!]),
      sessionId: toText(asObject(record.metadata).uid ?? container.uid) ?? fileName,
      agentId: toText(container.name),
    });
  }

  function readLine(line: string): void {
    const { entry, text = '' } = fromShorthand(line) ?? {};
    if (!entry) return;
    input.emit({
      ...draftOf(entry),
      key: numbered(['openshell', entry.time, text]),
      retold: true,
      sessionId: fileName,
    });
  }

  return { read: (record) => (typeof record.line === 'string' ? readLine(record.line) : readOcsf(record)) };
}

function recognises(record: Json): boolean {
  if (typeof record.line === 'string') return isShorthand(record.line);
  const product = asText(asObject(asObject(record.metadata).product).name);
  return 'class_uid' in record && /openshell/i.test(product ?? 'openshell');
}

export default {
  id: 'openshell',
  title: 'an OpenShell log',
  advice: 'Save the output of `openshell logs NAME`, or copy /var/log/openshell*.log out of the sandbox.',
  recognises,
  open,
} satisfies Importer;
