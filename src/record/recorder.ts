// The one live path: judge a call, write its row, write its result. Nothing here throws, and a denial stands
// even when it cannot be written down, or the home, the folder or a config cannot be read.

import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { wantsPreviews } from '../config/env.ts';
import { workingFolder } from '../config/home.ts';
import { identity } from '../config/identity.ts';
import { checkoutAround } from '../config/surroundings.ts';
import { type Action, type ToolCall, toAction } from '../event/action.ts';
import { type BuildEvent, eventBuilder } from '../event/build.ts';
import type { Checkout } from '../event/checkout.ts';
import type { Decision } from '../event/decision.ts';
import type { Draft } from '../event/draft.ts';
import type { Event, Mode, Usage } from '../event/event.ts';
import { eventId } from '../event/ids.ts';
import { signalsOf } from '../event/signals.ts';
import { forward, forwardResult } from '../notify/forward.ts';
import type { Outlet } from '../notify/outlets.ts';
import { evaluate } from '../policy/evaluate.ts';
import { appendEvent } from '../trail/append.ts';
import { claimGrant } from './allow-once.ts';
import { builtInPolicy, quietly } from './built-in-policy.ts';
import type { ModeFlags } from './mode.ts';
import { attempt, loadPolicy, type OnProblem, type Policy } from './policy.ts';
import { logProblem } from './problems.ts';

/** How long a process that stays up goes on using the config that it read. */
const POLICY_TTL_MS = 1000;
/** How much of each end of a huge call that is stopped is searched for flags. */
const SCANNED_END = 2 << 20;

/** `time` is now, `cwd` the process's folder and `agentId` KYA_AGENT_ID, unless given. */
export type LiveDraft = Omit<Draft, 'time'> & { time?: number };

export interface LiveCall extends Omit<LiveDraft, 'kind'> {
  call: ToolCall;
  /** The caller says that the call cannot be undone, which turns ALLOW into REQUIRE_APPROVE. */
  irreversible?: boolean;
  /** Searching the arguments for a row's flags could outlast the caller's time limit, and so undo a denial. */
  isHuge?: boolean;
}

export type Result = Usage & Pick<Draft, 'outcome' | 'output' | 'error' | 'latencyMs' | 'flags'>;

export interface Ruling {
  decision: Decision;
  mode: Mode;
  /** `hold` is REQUIRE_APPROVE where calls are held: the caller asks a person, and reports a refusal through `finish`. */
  effect: 'run' | 'hold' | 'block';
  /** The call's row: masked, with its `id` and `argsHash`. */
  event: Event;
  /** How long the guard took. */
  judgeMs: number;
  outlets: Outlet[];
}

export interface RecorderOptions extends ModeFlags {
  source: 'hook' | 'gate' | 'mcp' | 'wrap' | 'sdk' | 'cli';
  /** Tells apart recorders of one source that may see the same call. */
  checkpoint?: string;
  /** Block REQUIRE_APPROVE too. */
  strict?: boolean;
  /** Judge only: write nothing and use up no grant. */
  dryRun?: boolean;
  /** Gets what went wrong. By default it is logged for `kya doctor`. */
  onProblem?: OnProblem;
}

const UNJUDGED: Decision = {
  verdict: 'REQUIRE_APPROVE',
  reasonCode: 'GUARD_ERROR',
  reason: 'kya could not judge this call; kya doctor says why.',
};

export class Recorder {
  readonly #options: RecorderOptions;
  readonly #onProblem: OnProblem;
  readonly #policies = new Map<string, Policy>();
  readonly #builders = new Map<Mode | undefined, BuildEvent>();
  #policiesExpire = 0;

  constructor(options: RecorderOptions) {
    this.#options = options;
    this.#onProblem = options.onProblem ?? ((error) => logProblem(options.source, error));
  }

  /** The mode and the guard's context for calls made in a folder. */
  policy(cwd = workingFolder()): Policy {
    if (Date.now() >= this.#policiesExpire) {
      this.#policies.clear();
      this.#policiesExpire = Date.now() + POLICY_TTL_MS;
    }
    if (!this.#policies.has(cwd)) {
      const loaded = attempt(this.#onProblem, () => loadPolicy(cwd, this.#options, this.#onProblem));
      this.#policies.set(cwd, loaded ?? builtInPolicy(cwd, this.#options));
    }
    return this.#policies.get(cwd)!;
  }

  /** What the guard says, with no row. */
  judge(live: LiveCall, action = this.#actionOf(live)): Decision {
    const context = { ...this.policy(live.cwd).context, irreversible: live.irreversible };
    return attempt(this.#onProblem, () => evaluate(action, context)) ?? UNJUDGED;
  }

  /** Judges a call that is about to run, and writes its row. A caller with a rule of its own passes its decision. */
  before(call: LiveCall, given?: Decision): Ruling {
    const ruling = this.rule(call, given);
    this.commit(ruling);
    return ruling;
  }

  /** As `before`, for a caller that adds to the row and then calls `commit`. */
  rule(call: LiveCall, given?: Decision): Ruling {
    const { strict, dryRun, source, checkpoint = source } = this.#options;
    const action = this.#actionOf(call);
    const { mode, holds, outlets } = this.policy(call.cwd);
    const started = process.uptime();
    let decision = given ?? this.judge(call, action);
    const judgeMs = (process.uptime() - started) * 1000;
    const inReview = decision.verdict === 'REQUIRE_APPROVE';
    let blocked = decision.verdict === 'DENY' || (inReview && strict);
    const mustBeQuick = call.isHuge && (blocked || (inReview && holds));
    const event = mustBeQuick
      ? this.#build({ ...this.#digested(call), kind: 'tool' }, mode, decision)
      : this.#build({ ...call, kind: 'tool' }, mode, decision, action);
    if (blocked && !dryRun && attempt(this.#onProblem, () => claimGrant(event, checkpoint))) {
      const lifted = { verdict: 'ALLOW', reasonCode: 'ALLOWED_ONCE' } as const;
      decision = { ...decision, ...lifted };
      Object.assign(event, lifted);
      blocked = false;
    }
    if (blocked) event.outcome = 'blocked';
    const held = holds && decision.verdict === 'REQUIRE_APPROVE';
    return { decision, mode, effect: blocked ? 'block' : held ? 'hold' : 'run', event, judgeMs, outlets };
  }

  /** Writes a ruling's row, and queues it for any alert or export. */
  commit(ruling: Ruling): void {
    this.append(ruling.event);
    if (!this.#options.dryRun) attempt(this.#onProblem, () => forward(ruling));
  }

  /** Writes the result of a call that this process judged. The two rows share an id, so they are one event. */
  finish(ruling: Ruling, result: Result): void {
    const { id, unkeyed, sessionId, agentId, project, repository, folder, remote, toolId } = ruling.event;
    const row = this.#build({ ...result, kind: 'tool', project: '' });
    this.append({ ...row, id, unkeyed, sessionId, agentId, project, repository, folder, remote, toolId });
    if (!this.#options.dryRun) attempt(this.#onProblem, () => forwardResult(ruling, row));
  }

  /** Writes a row that needs no judging: a note, or the result of a call that another process judged. */
  write(draft: LiveDraft, decision?: Decision): Event {
    const event = this.#build(draft, decision && this.policy(draft.cwd).mode, decision);
    this.append(event);
    return event;
  }

  append(event: Event): void {
    if (!this.#options.dryRun) attempt(this.#onProblem, () => appendEvent(event));
  }

  #actionOf({ call, product, cwd }: LiveCall): Action {
    return toAction(call, { product, cwd: this.policy(cwd).context.cwd });
  }

  /** The call with a digest in place of its arguments, which still tells it from any other, and their ends' flags. */
  #digested(live: LiveCall): LiveCall {
    const text = attempt(this.#onProblem, () => JSON.stringify(live.call.args)) ?? '';
    const ends = text.length > 2 * SCANNED_END ? [text.slice(0, SCANNED_END), text.slice(-SCANNED_END)] : [text];
    const flags = [...(live.flags ?? []), ...ends.flatMap((part) => signalsOf('args', part))];
    return { ...live, flags, call: { ...live.call, args: text ? { digest: eventId([text]) } : undefined } };
  }

  /** A row that needs no judging does without the rest of the policy. */
  #checkout(cwd: string): Checkout | undefined {
    const policy = Date.now() < this.#policiesExpire ? this.#policies.get(cwd) : undefined;
    return policy ? policy.checkout : quietly(() => checkoutAround(resolve(cwd)));
  }

  #build(live: LiveDraft, mode?: Mode, decision?: Decision, action?: Action): Event {
    const build = this.#builder(mode);
    const cwd = live.cwd ?? workingFolder();
    const draft: Draft = {
      ...live,
      time: live.time ?? Date.now(),
      cwd,
      checkout: live.project === undefined ? this.#checkout(cwd) : undefined,
      agentId: live.agentId ?? process.env.KYA_AGENT_ID,
    };
    return (
      attempt(this.#onProblem, () => build(draft, decision, action)) ??
      // Arguments that cannot be serialised, such as ones nested too deep, still leave a row.
      build({ ...draft, call: draft.call && { ...draft.call, args: undefined }, output: undefined }, decision)
    );
  }

  #builder(mode: Mode | undefined): BuildEvent {
    let build = this.#builders.get(mode);
    if (!build) {
      const { source, dryRun } = this.#options;
      const known = attempt(this.#onProblem, () => identity({ create: !dryRun }));
      build = eventBuilder({
        ...(known ?? { hashKey: crypto.randomUUID() }),
        host: process.env.KYA_HOST?.toLowerCase() === 'runtime' ? 'runtime' : 'ide',
        source,
        mode,
        home: quietly(homedir),
        // Only the guard knows whether the file is a secret one, so a row that it did not judge has no preview.
        previews: mode !== undefined && wantsPreviews(),
      });
      if (known) this.#builders.set(mode, build);
    }
    return build;
  }
}
