import { setTimeout as sleep } from "node:timers/promises";
import type { AssistantMessageEvent, Model } from "@mariozechner/pi-ai";
import { emptyReply, failedReply, type Reply } from "@pi-claude/pi-stream";
import type { Session } from "../session/session.ts";
import { isPlanRefusal } from "./is-plan-refusal.ts";
import { planState } from "./plan-state.ts";
import { RECHECK, type WaitNeeds, waitEnded, waitForReset } from "./wait-for-reset.ts";

type Refusal = Extract<AssistantMessageEvent, { type: "error" }>;

/** One request of an agent's turn. `ask` sends it, and can be called again. */
interface Turn {
  model: Model<string>;
  signal: AbortSignal | undefined;
  ask(): AsyncIterable<AssistantMessageEvent>;
}

const IDLE_POLL = { everyMs: 20, times: 250 };

/**
 * Holds a turn's request until the plan resets, then sends it again. To pi that is one slow request: its tools have
 * run and do not run again, Esc aborts it, and `pi -p` does not exit.
 */
export class ResetWaiter {
  readonly #needs: WaitNeeds & { session: Session };
  readonly #waits = new Set<AbortController>();
  /** Set by `/claude wait`, until the next prompt. With `"resume"`, the next request waits before it is sent. */
  #asked: "resume" | "refusal" | undefined;

  constructor(needs: WaitNeeds & { session: Session }) {
    this.#needs = needs;
  }

  get isWaiting(): boolean {
    return this.#waits.size > 0;
  }

  ask(when: "resume" | "refusal"): void {
    this.#asked = when;
  }

  takeResume(): boolean {
    if (this.#asked !== "resume") return false;
    this.#asked = "refusal";
    return true;
  }

  /** When the plan pays for `model` again. Nothing, if no reset is known that would make it so. */
  resetFor(model: string): number | undefined {
    return this.#neverResets(model) ? undefined : this.#needs.watch.stops(model)[0]?.until;
  }

  resume(turn: Turn): AsyncIterable<AssistantMessageEvent> {
    return this.#waitThenAsk(turn, this.resetFor(turn.model.id) ?? Date.now(), true);
  }

  async *afterRefusal(turn: Turn, refusal: Refusal, mayBeLate = true): AsyncIterable<AssistantMessageEvent> {
    const { session, settings, watch } = this.#needs;
    const { id } = turn.model;
    const reset = this.resetFor(id);
    const isRunning = session.ctx?.isIdle() === false;
    if (isRunning && (settings.config.cli.waitForReset || this.#asked)) {
      if (reset) return yield* this.#waitThenAsk(turn, reset, true);
      // The reset can pass between the refusal and now. That earns one more try.
      if (mayBeLate && this.#resetHasPassed(id)) return yield* this.#waitThenAsk(turn, Date.now(), false);
    }
    // The credits guard names other models itself.
    const others = watch.stops(id).every(({ reason, model }) => reason === "spent" && model);
    const advice = [
      reset && others && "Only some models are spent: choose another with /model.",
      reset && "To go on by itself at the reset, run /claude wait.",
    ];
    const errorMessage = [refusal.error.errorMessage?.replace(/[^.]$/, "$&."), ...advice].filter(Boolean).join(" ");
    yield { ...refusal, error: { ...refusal.error, errorMessage } };
  }

  /** Ends each wait, and its turn with it. */
  cancel(why: string): void {
    for (const wait of this.#waits) wait.abort(waitEnded(why));
  }

  /** Ends each wait and lets the run finish, so that pi takes the prompt as a new one and does not queue it. */
  async makeWayForPrompt(): Promise<void> {
    const { session } = this.#needs;
    if (this.isWaiting || session.ctx?.isIdle()) this.#asked = undefined;
    if (!this.isWaiting) return;
    this.cancel("a new prompt came");
    for (let polls = 0; polls < IDLE_POLL.times && session.ctx?.isIdle() === false; polls++) {
      await sleep(IDLE_POLL.everyMs);
    }
  }

  async *#waitThenAsk(turn: Turn, until: number, mayBeLate: boolean, tries = 0): AsyncIterable<AssistantMessageEvent> {
    const wait = new AbortController();
    const signal = AbortSignal.any([wait.signal, this.#needs.session.signal, ...(turn.signal ? [turn.signal] : [])]);
    this.#waits.add(wait);
    const wanted = { model: turn.model.id, until, signal, isKnown: tries > 0 };
    const failure = await waitForReset(this.#needs, wanted).catch((error) => {
      if (wait.signal.aborted) return wait.signal.reason;
      return signal.aborted ? waitEnded("it was cancelled", "aborted") : error;
    });
    this.#waits.delete(wait);
    if (failure) return yield failedReply(emptyReply(turn.model), failure);
    for await (const event of turn.ask()) {
      if (event.type === "error" && isPlanRefusal(event.error)) yield* this.afterRefusal(turn, event, mayBeLate);
      // If the service resets later than our clock says, the CLI reports its refusal as a passing limit.
      else if (event.type === "error" && (event.error as Reply).errorCode === "rate_limited" && tries < RECHECK.times)
        yield* this.#waitThenAsk(turn, Date.now() + RECHECK.everyMs, mayBeLate, tries + 1);
      else yield event;
    }
  }

  /** A model that the plan does not include would cost credits after any reset. */
  #neverResets(model: string): boolean {
    return this.#needs.watch.stops(model).some(({ reason }) => reason === "not_included");
  }

  #resetHasPassed(model: string): boolean {
    const { status, rateLimitType, resetsAt } = planState(this.#needs.settings).latest ?? {};
    const isPast = resetsAt !== undefined && resetsAt * 1000 <= Date.now();
    return status === "rejected" && rateLimitType !== "overage" && isPast && !this.#neverResets(model);
  }
}
