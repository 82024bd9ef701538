// Records the call in one payload and works out what to tell the host.
import { hold, holdMessage } from '../approvals/hold.ts';
import { workingFolder } from '../config/home.ts';
import { toAction } from '../event/action.ts';
import type { Json } from '../event/json.ts';
import type { HookHost } from '../hosts/host.ts';
import { type HookCall, readPayload, senderOf } from '../hosts/payload.ts';
import { startDailyScan } from '../ioc/daily.ts';
import { evaluate } from '../policy/evaluate.ts';
import { builtInPolicy } from '../record/built-in-policy.ts';
import { attempt, type OnProblem } from '../record/policy.ts';
import { Recorder, type RecorderOptions, type Ruling } from '../record/recorder.ts';
import { refusal } from '../record/refusal.ts';
import { hasWiredHook, serverNames } from './configs.ts';

export interface Answer {
  /** For stdout. */
  reply?: Json;
  /** For stderr, with exit code 2. */
  denial?: string;
}

export interface HookOptions extends Omit<RecorderOptions, 'source'> {
  /** The hook is the plugin's, which may run beside a wired one. */
  plugin?: boolean;
  isHuge?: boolean;
  onProblem: OnProblem;
}

/** For a host with no prompt of its own: why the call must wait, or nothing if a person has approved it. */
function waitFor(ruling: Ruling, { call, cwd = workingFolder() }: HookCall['draft'], onProblem: OnProblem) {
  const { event } = ruling;
  const ticket = attempt(onProblem, () => hold(ruling, call, cwd));
  if (ticket?.status === 'used') return undefined;
  event.outcome = 'blocked';
  return ticket
    ? holdMessage(ticket)
    : `${event.toolId} needs approval, and kya could not open a ticket. Run kya doctor.`;
}

/** What goes unread could be anything, so it does not run. */
export function refuseUnread(named: HookHost | undefined): Answer {
  const denial = 'KYA denied the call: TOO_COMPLEX. It is too large to read. Safer: Split it into smaller calls.';
  return { reply: senderOf({}, named).hooks.deny(denial), denial };
}

export function answer(payload: Json, named: HookHost | undefined, options: HookOptions): Answer {
  const host = senderOf(payload, named, process.env);
  const { deny, ask, pass } = host.hooks;
  const read = readPayload(payload, host, () => serverNames(host));
  if (!read) return { reply: pass };
  const { phase, draft } = read;
  // Two rows of a call that has no id would count as two calls.
  const isSecondCopy = options.plugin && !draft.key && hasWiredHook(host);
  const dryRun = options.dryRun || payload.kya_probe === true;
  const recorder = new Recorder({
    ...options,
    source: 'hook',
    checkpoint: `${named?.id}${options.plugin ? '-plugin' : ''}`,
    dryRun,
  });
  if (phase === 'after' && !isSecondCopy) recorder.write(draft);
  if (phase === 'after' || isSecondCopy) return { reply: pass };

  const ruling = recorder.rule({ ...draft, isHuge: options.isHuge });
  const { effect, event, decision } = ruling;
  const waiting = effect === 'hold' && !ask && !dryRun ? waitFor(ruling, draft, options.onProblem) : undefined;
  recorder.commit(ruling);
  if (!dryRun) attempt(options.onProblem, () => startDailyScan(process.argv[1]!));
  const denial = effect === 'block' ? refusal(ruling) : waiting;
  if (denial) return { reply: deny(denial), denial };
  if (effect !== 'hold' || !ask) return { reply: pass };
  return { reply: ask(`kya holds ${event.toolId} for your approval: ${decision.reason ?? decision.reasonCode}`) };
}

/** For when `answer` has failed. It needs only the payload, so no fault in the surroundings can lift a denial. */
export function answerUnaided(payload: Json, named: HookHost | undefined, options: HookOptions): Answer {
  const host = senderOf(payload, named, process.env);
  const read = readPayload(payload, host);
  if (read?.phase !== 'before') return { reply: host.hooks.pass };
  const { call, product, cwd = workingFolder() } = read.draft;
  const { context, holds } = builtInPolicy(cwd, options);
  const decision = evaluate(toAction(call, { product, cwd }), context);
  const stops = decision.verdict === 'DENY' || (decision.verdict === 'REQUIRE_APPROVE' && (options.strict || holds));
  if (!stops) return { reply: host.hooks.pass };
  const denial = refusal({ decision, event: { toolId: 'the call' } });
  return { reply: host.hooks.deny(denial), denial };
}
