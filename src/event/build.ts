// The one place where raw text becomes a row. Every recorder and importer goes through it.
import { type Action, toAction } from './action.ts';
import { callTextKeeper } from './call-text.ts';
import { lastStep, remoteName } from './checkout.ts';
import type { Decision } from './decision.ts';
import type { Draft } from './draft.ts';
import type { Event } from './event.ts';
import { FORMAT_VERSION, MASKING_VERSION } from './event.ts';
import { tildeFolder } from './home-folder.ts';
import { eventId, keyedHash, randomId } from './ids.ts';
import { isObject } from './json.ts';
import { redact, redactLine, redactName } from './redact.ts';
import { remembered } from './remembered.ts';
import { signalsOf } from './signals.ts';
import { identityOf, previewOf } from './summary.ts';
import { isoOf } from './time.ts';

const LIMITS = { label: 120, summary: 200, error: 200, preview: 400 };

/** Who is recording. */
export interface Origin extends Pick<Event, 'host' | 'source' | 'device' | 'mode'> {
  /** This home's key for `argsHash` and `targetHash`. */
  hashKey: string;
  /** The user's home folder, shown as `~`. */
  home?: string;
  previews: boolean;
}

const amount = (value: number | undefined) =>
  value !== undefined && value >= 0 && value < 2 ** 53 ? value : undefined;

/** In place of a result that they were told to hide, LangSmith leaves an empty object and OpenInference this word. */
const isResult = (output: unknown) =>
  isObject(output) ? Object.keys(output).length > 0 : output != null && output !== '{}' && output !== '__REDACTED__';

/** Leave `decision` out for a row that only reports a result. */
export type BuildEvent = (draft: Draft, decision?: Decision, action?: Action) => Event;

export function eventBuilder({ host, source, device, mode, hashKey, home, previews }: Origin): BuildEvent {
  /** A masked name gets a hash of the original, so that two sessions named by e-mail stay two. */
  const safeName = remembered((text) => {
    const safe = redactName(text, LIMITS.label, home);
    return safe !== text && /\[(?:secret|pii):|…$/.test(safe)
      ? `${safe}#${keyedHash(hashKey, text).slice(0, 6)}`
      : safe;
  });
  /** Step by step, so that a masked folder still lies under its parent. */
  const safeFolder = remembered((path) => {
    const whole = tildeFolder(path, home);
    return safeName(whole) === whole ? whole : whole.replace(/[^\\/]+/g, safeName);
  });
  const safeRemote = remembered((address) => address && safeFolder(remoteName(address) ?? ''));
  const nameOf = remembered(lastStep);
  const callText = callTextKeeper(home);
  const label = (text: string | undefined) => (text ? safeName(text) : undefined);
  const line = (text: string | undefined, limit: number) => (text && redactLine(text, limit, home)) || undefined;

  function placeOf({
    project,
    cwd,
    checkout,
    remote: given,
  }: Draft): Pick<Event, 'project' | 'repository' | 'folder' | 'remote'> {
    if (project !== undefined || !cwd) return { project: label(project) };
    const remote = safeRemote(checkout?.remote ?? given ?? '') || undefined;
    if (checkout?.name && !checkout.repository) return { project: label(checkout.name), remote };
    const folder = safeFolder(checkout?.root ?? cwd);
    const repository = checkout?.repository && safeFolder(checkout.repository);
    return {
      project: nameOf(repository ?? folder) || undefined,
      repository,
      folder: folder === repository ? undefined : folder,
      remote,
    };
  }

  return (draft, decision, action = draft.call && toAction(draft.call)) => {
    const place = placeOf(draft);
    const text = action && callText(action, decision);
    const mcp = action?.type === 'mcp' ? action : undefined;
    const preview = previews && action && decision?.targetClass !== 'secret' ? previewOf(action) : undefined;
    const flags = [
      ...signalsOf('args', draft.call?.args),
      ...signalsOf('output', draft.output),
      ...signalsOf('output', draft.error),
      ...(decision?.flags ?? []),
      ...(draft.flags ?? []),
    ];
    // Text that holds one secret may hold another that no pattern knows.
    const holdsSecret = flags.includes('args:secret');
    return {
      v: FORMAT_VERSION,
      id: draft.id ?? (draft.key ? eventId(draft.key) : randomId()),
      ts: isoOf(draft.time),
      unkeyed: draft.key || draft.id ? undefined : true,
      retold: draft.retold || undefined,
      sessionId: label(draft.sessionId),
      traceId: label(draft.traceId),
      parentId: draft.parentKey && eventId(draft.parentKey),
      agentId: label(draft.agentId),
      project: place.project,
      repository: place.repository,
      folder: place.folder,
      remote: place.remote,
      branch: label(draft.branch),
      product: label(draft.product),
      device,
      host,
      source,
      kind: draft.kind,
      toolId: mcp?.server ? `mcp__${label(mcp.server)}__${label(mcp.tool)}` : label(draft.call?.tool ?? draft.name),
      server: label(mcp?.server),
      targetClass: decision?.targetClass,
      summary: draft.summary === undefined ? text?.summary : line(draft.summary, LIMITS.summary),
      files: text?.files,
      hosts: text?.hosts,
      preview: preview && !holdsSecret ? redact(preview, LIMITS.preview, home) : undefined,
      argsHash: action && draft.call?.args != null ? keyedHash(hashKey, identityOf(action)) : undefined,
      targetHash: decision?.target && keyedHash(hashKey, decision.target),
      verdict: decision?.verdict,
      reasonCode: decision?.reasonCode,
      ruleId: label(decision?.ruleId),
      mode,
      decidedBy: label(draft.decidedBy),
      decidedVia: draft.decidedVia,
      outcome: draft.outcome,
      error: line(draft.error, LIMITS.error),
      latencyMs: amount(draft.latencyMs && Math.round(draft.latencyMs * 1000) / 1000),
      provider: label(draft.provider),
      model: label(draft.model),
      inputTokens: amount(draft.inputTokens),
      outputTokens: amount(draft.outputTokens),
      cacheReadTokens: amount(draft.cacheReadTokens || undefined),
      cacheWriteTokens: amount(draft.cacheWriteTokens || undefined),
      cacheWrite1hTokens: amount(draft.cacheWrite1hTokens || undefined),
      webSearches: amount(draft.webSearches || undefined),
      tier: label(draft.tier),
      region: label(draft.region),
      costUsd: amount(draft.costUsd),
      flags: flags.length ? [...new Set(flags)].sort() : undefined,
      outputScanned: isResult(draft.output) || undefined,
      chainVerified: draft.chainVerified,
      masking: MASKING_VERSION,
    };
  };
}
