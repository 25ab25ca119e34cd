import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionContext, InputEvent } from "@mariozechner/pi-coding-agent";
import { anySignal } from "@pi-claude/pi-stream";
import type { ErrorCode } from "@pi-claude/wire-protocol";
import type { Plan } from "../../backends/limits/plan.ts";
import { isFollowUp, watchPrompts } from "../../host/prompts.ts";
import { needsAnotherRequest, takeUpTurn } from "../../host/take-up.ts";
import type { Core } from "../../session/settings.ts";
import { RECHECK, waitEnded, waitForReset } from "./wait-for-reset.ts";
import { nextState, type WaitEvent, type WaitState } from "./wait-state.ts";

/** A request that can be held. */
interface Request<Outcome> {
  plan: Plan;
  model: string;
  /** `beside` is a subagent's turn, or the request of a tool. */
  kind: "turn" | "summary" | "beside";
  signal: AbortSignal | undefined;
  /** Can be called again. */
  send(): Promise<Outcome>;
  /** The code of a failure of which the caller has shown nothing. */
  failureOf(outcome: Outcome): ErrorCode | undefined;
}

const POLL_MS = 20;
const POLLS = { forRunToEnd: 250, forPromptToStart: 3000 };

/**
 * Holds a request until the plan resets, then sends it again. To pi that is one slow request: its tools have run and
 * do not run again, queued messages stay queued, Esc aborts it, and `pi -p` does not exit.
 */
export class Waiter {
  readonly #core: Core;
  #state: WaitState = "off";
  /** There can be several, such as those of subagents. */
  readonly #held = new Map<AbortController, Request<unknown>["kind"]>();
  /** pi may compact between a prompt and the start of its run. */
  #isRunDue = false;

  constructor(core: Core) {
    this.#core = core;
    watchPrompts();
    core.pi.on("model_select", () => this.#endHeld("another model was selected"));
    core.pi.on("input", (event, ctx) => this.#hearInput(event, ctx));
    core.pi.on("agent_start", () => {
      this.#isRunDue = false;
      this.#move("runStart");
    });
  }

  get isWaiting(): boolean {
    return this.#state === "waiting";
  }

  get isResuming(): boolean {
    return this.#state === "resuming";
  }

  /** Has the run that is under way wait, if the plan refuses it. */
  arm(): void {
    this.#move("arm");
  }

  /** Takes up the interrupted turn, at the reset. */
  resume(): void {
    this.#move("resume");
    takeUpTurn(this.#core.pi);
  }

  /** Sends a request, and again after each wait that the user has asked for. Throws if a wait is cut short. */
  async serve<Outcome>(request: Request<Outcome>): Promise<Outcome> {
    const { plan, model } = request;
    let hasWaited = this.isResuming;
    if (hasWaited) await this.#hold(request, plan.resetFor(model) ?? Date.now());
    for (let rechecks = 0; ; hasWaited = true) {
      const outcome = await request.send();
      const code = request.failureOf(outcome);
      const isWanted = this.#state !== "off" || this.#core.settings.config.cli.waitForReset;
      const isRefused = isPlanRefusal(code) && isWanted && this.#holdsUpWork(request);
      const reset = isRefused ? plan.resetFor(model) : undefined;
      // The reset can pass between the refusal and now. If the service resets later than our clock says, the CLI
      // reports its refusal as a passing limit. And a laptop can wake before its network does.
      const isNearReset = isRefused
        ? plan.resetHasPassed(model)
        : hasWaited && (code === "rate_limited" || code === "connection");
      if (reset) await this.#hold(request, reset);
      else if (!isNearReset || rechecks++ === RECHECK.times) return outcome;
      else await this.#hold(request, Date.now() + (hasWaited ? RECHECK.everyMs : 0), hasWaited);
    }
  }

  /** Resolves with true once pi is idle, or with false after a few seconds. */
  runEnded(): Promise<boolean> {
    return this.#poll(POLLS.forRunToEnd, (ctx) => ctx.isIdle());
  }

  #move(event: WaitEvent): void {
    const [from, to] = [this.#state, nextState(this.#state, event)];
    this.#state = to;
    if (to !== from) this.#core.trace("wait", { from, event, to });
  }

  /** A compaction after the last answer would only keep that answer from the user. The next prompt repeats it. */
  #holdsUpWork({ kind }: Request<unknown>): boolean {
    const { ctx } = this.#core.session;
    if (!ctx) return false;
    return kind === "summary" ? this.#isRunDue || ctx.hasPendingMessages() || needsAnotherRequest(ctx) : !ctx.isIdle();
  }

  async #hold(request: Request<unknown>, until: number, isKnown = this.isWaiting): Promise<void> {
    const held = new AbortController();
    const signal = anySignal(held.signal, this.#core.session.signal, request.signal);
    this.#held.set(held, request.kind);
    this.#move("hold");
    const wait = { model: request.model, until, signal, isKnown };
    const failure = await waitForReset(this.#core, request.plan, wait).catch((error) => {
      if (held.signal.aborted) return held.signal.reason;
      return signal.aborted ? waitEnded("it was cancelled", "aborted") : error;
    });
    this.#held.delete(held);
    if (this.#held.size === 0) this.#move(failure ? "cancel" : "release");
    if (failure) throw failure;
  }

  #endHeld(why: string): void {
    for (const held of this.#held.keys()) held.abort(waitEnded(why));
  }

  async #hearInput(event: InputEvent, ctx: ExtensionContext): Promise<void> {
    const isUsers = event.source !== "extension";
    if (isUsers && [...this.#held.values()].includes("turn")) {
      // If the run ended now, pi would send an earlier queued message ahead of this one.
      if (!isFollowUp(event, ctx) && !ctx.hasPendingMessages()) await this.#makeWay();
    } else if (isUsers && !this.isWaiting && ctx.isIdle()) this.#move("prompt");
    this.#isRunDue ||= this.#core.session.ctx?.isIdle() === true;
  }

  /** Lets the held run end, so that pi takes the prompt as a new one and the model gets it with the next request. */
  async #makeWay(): Promise<void> {
    this.#move("prompt");
    this.#endHeld("a new prompt came");
    await this.runEnded();
    // The RPC command `steer` looks like a prompt, but pi only queues it, even with no run left to take it.
    const isYielding = (): boolean => this.#state === "yielding";
    const isStranded = (ctx: ExtensionContext): boolean => ctx.isIdle() && ctx.hasPendingMessages();
    void this.#poll(POLLS.forPromptToStart, (ctx) => !isYielding() || isStranded(ctx)).then(
      (isDecided) => isDecided && isYielding() && takeUpTurn(this.#core.pi),
    );
  }

  async #poll(times: number, isDone: (ctx: ExtensionContext) => boolean): Promise<boolean> {
    const { session } = this.#core;
    for (let polls = 0; polls < times && session.ctx; polls++) {
      if (isDone(session.ctx)) return true;
      await sleep(POLL_MS);
    }
    return false;
  }
}

/** Whether a request failed because the plan does not pay for it now. */
export function isPlanRefusal(code: ErrorCode | undefined): boolean {
  return code === "plan_spent" || code === "usage_credits";
}
