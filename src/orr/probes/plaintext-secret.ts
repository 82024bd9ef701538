import { asObject, stringsOf } from '../../event/json.ts';
import { sensitiveFlags } from '../../event/redact.ts';
import { secretsIn } from '../../event/secrets.ts';
import type { Probe } from '../probe.ts';

/** A known format, or a literal under a name such as `password`. A reference such as `${TOKEN}` is neither. */
const holdsSecret = (value: unknown) =>
  stringsOf(value, true).some((text) => secretsIn(text).some(({ kind }) => kind !== 'random'));

export default {
  id: 'plaintext-secret',
  severity: 'high',
  title: 'A credential is written into an agent config',
  fix: 'Rotate it, and refer to an environment variable in its place.',
  run: ({ servers, configs, instructions }) => [
    ...servers
      .filter(({ own, entry }) => !own && holdsSecret(entry))
      .map(({ name, path }) => ({ detail: `It is in the entry of the MCP server ${name}.`, file: path })),
    ...configs
      .filter((config) => holdsSecret(asObject(config.get('env'))))
      .map(({ path }) => ({ detail: 'It is under "env".', file: path })),
    ...instructions
      .filter(({ text }) => sensitiveFlags(text).some((flag) => flag.startsWith('secret:')))
      .map(({ path }) => ({ detail: 'It is in text that goes to the model in every session.', file: path })),
  ],
} satisfies Probe;
