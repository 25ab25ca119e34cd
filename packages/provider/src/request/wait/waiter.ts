import { setTimeout as sleep } from "node:timers/promises";
import type { AssistantMessageEvent, Model } from "@mariozechner/pi-ai";
import { anySignal, emptyReply, failedReply, type Reply } from "@pi-claude/pi-stream";
import { withAdvice } from "../../backends/limits/describe-stop.ts";
import type { Plan } from "../../backends/limits/plan.ts";
import type { Core } from "../../session/settings.ts";
import { RECHECK, waitEnded, waitForReset } from "./wait-for-reset.ts";

/** The last event of a reply. */
export type Ending = Extract<AssistantMessageEvent, { type: "done" | "error" }>;

/** One request of an agent's turn. `ask` sends it, and can be called again. */
interface Turn {
  plan: Plan;
  model: Model<string>;
  signal: AbortSignal | undefined;
  ask(): Promise<Ending>;
}

const IDLE_POLL = { everyMs: 20, times: 250 };

/**
 * Holds a turn's request until the plan resets, then sends it again. To pi that is one slow request: its tools have
 * run and do not run again, Esc aborts it, and `pi -p` does not exit.
 */
export class Waiter {
  readonly #core: Core;
  readonly #waits = new Set<AbortController>();
  /** Set by `/claude wait`, until the next prompt. With `"resume"`, the next request waits before it is sent. */
  #asked: "resume" | "refusal" | undefined;

  constructor(core: Core) {
    this.#core = core;
    core.pi.on("model_select", () => this.#cancel("another model was selected"));
    core.pi.on("input", ({ source }) => (source === "extension" ? undefined : this.#makeWayForPrompt()));
  }

  get isWaiting(): boolean {
    return this.#waits.size > 0;
  }

  ask(when: "resume" | "refusal"): void {
    this.#asked = when;
  }

  /** Sends a turn's request. If the user has asked for that, it waits for a spent plan's reset. */
  async serve(turn: Turn): Promise<Ending> {
    if (this.#asked !== "resume") return this.#afterEnding(turn, await turn.ask(), true);
    this.#asked = "refusal";
    return this.#waitThenAsk(turn, turn.plan.resetFor(turn.model.id) ?? Date.now(), true);
  }

  /** If the plan refused the request, waits or adds advice. */
  async #afterEnding(turn: Turn, ending: Ending, mayBeLate: boolean): Promise<Ending> {
    if (ending.type === "done" || !isPlanRefusal(ending.error)) return ending;
    const { session, settings } = this.#core;
    const { plan } = turn;
    const { id } = turn.model;
    const reset = plan.resetFor(id);
    const isRunning = session.ctx?.isIdle() === false;
    if (isRunning && (settings.config.cli.waitForReset || this.#asked)) {
      if (reset) return this.#waitThenAsk(turn, reset, true);
      // The reset can pass between the refusal and now. That earns one more try.
      if (mayBeLate && plan.resetHasPassed(id)) return this.#waitThenAsk(turn, Date.now(), false);
    }
    const errorMessage = withAdvice(ending.error.errorMessage, plan.stops(id), reset !== undefined);
    return { ...ending, error: { ...ending.error, errorMessage } };
  }

  /** Ends each wait, and its turn with it. */
  #cancel(why: string): void {
    for (const wait of this.#waits) wait.abort(waitEnded(why));
  }

  /** Ends each wait and lets the run finish, so that pi takes the prompt as a new one and does not queue it. */
  async #makeWayForPrompt(): Promise<void> {
    const { session } = this.#core;
    if (this.isWaiting || session.ctx?.isIdle()) this.#asked = undefined;
    if (!this.isWaiting) return;
    this.#cancel("a new prompt came");
    for (let polls = 0; polls < IDLE_POLL.times && session.ctx?.isIdle() === false; polls++) {
      await sleep(IDLE_POLL.everyMs);
    }
  }

  async #waitThenAsk(turn: Turn, until: number, mayBeLate: boolean, tries = 0): Promise<Ending> {
    const wait = new AbortController();
    const signal = anySignal(wait.signal, this.#core.session.signal, turn.signal);
    this.#waits.add(wait);
    const wanted = { model: turn.model.id, until, signal, isKnown: tries > 0 };
    const failure = await waitForReset(this.#core, turn.plan, wanted).catch((error) => {
      if (wait.signal.aborted) return wait.signal.reason;
      return signal.aborted ? waitEnded("it was cancelled", "aborted") : error;
    });
    this.#waits.delete(wait);
    if (failure) return failedReply(emptyReply(turn.model), failure);
    const ending = await turn.ask();
    // If the service resets later than our clock says, the CLI reports its refusal as a passing limit.
    const isEarly = ending.type === "error" && (ending.error as Reply).errorCode === "rate_limited";
    if (isEarly && tries < RECHECK.times)
      return this.#waitThenAsk(turn, Date.now() + RECHECK.everyMs, mayBeLate, tries + 1);
    return this.#afterEnding(turn, ending, mayBeLate);
  }
}

/** Whether a request failed because the plan does not pay for it now. */
export function isPlanRefusal({ errorCode }: Reply): boolean {
  return errorCode === "plan_spent" || errorCode === "usage_credits";
}
