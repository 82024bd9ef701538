// The agents that a person has approved, one file each.

import { kyaPath } from '../config/home.ts';
import { namesIn, readJson } from '../config/read.ts';
import { writeJson } from '../config/write.ts';
import { UserError } from '../errors.ts';
import { redactName } from '../event/redact.ts';

const MAX_LENGTH = 80;

export interface Agent {
  /** The value for `KYA_AGENT_ID`. */
  agentId: string;
  name: string;
  versionHash?: string;
  registeredAt: string;
  /** The call that registered it, in the trail. */
  eventId: string;
}

const pathOf = (agentId: string) => kyaPath('agents', `${agentId}.json`);

/** The id is the name's words, so that reports stay readable. It has to survive the trail's masking. */
export function agentIdOf(name: string): string {
  const id = name
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.join('-');
  if (!id || redactName(name, MAX_LENGTH) !== name) {
    throw new UserError(
      'That cannot be the name of an agent.',
      `Use up to ${MAX_LENGTH} characters on one line, with a letter or digit and no secret or personal data.`,
    );
  }
  return id;
}

export const findAgent = (agentId: string) => readJson(pathOf(agentId)) as Agent | undefined;

export const saveAgent = (agent: Agent): void => writeJson(pathOf(agent.agentId), agent);

export function listAgents(): Agent[] {
  const names = namesIn(kyaPath('agents'));
  return names.flatMap((name) => (name.endsWith('.json') && findAgent(name.slice(0, -'.json'.length))) || []);
}
