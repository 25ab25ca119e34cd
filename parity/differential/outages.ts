import type { RecordedRequest, Reply } from "@pi-claude/model-server";
import { onCredits, spent } from "../fixtures/plan-replies.ts";
import type { Day } from "./day.ts";
import { Dice } from "./dice.ts";
import { isSummary, type ScriptedModel } from "./model.ts";

/** The plan is spent just before one step of a day. */
export interface Outage {
  /** The service refuses the step's request, or the summary before it. Or credits have paid for the reply before. */
  by: "refusal" | "refusedSummary" | "credits";
  /** What happens during the wait. After the last four, the user runs `/claude wait`. */
  meanwhile: "nothing" | "spentAgain" | "followUp" | "esc" | "reload" | "restart" | "kill";
}

export interface Outages {
  /** Whether pi waits by itself. If not, the turn fails and the user runs `/claude wait`. */
  waits: boolean;
  /** By turn and step. */
  turns: (Outage | undefined)[][];
}

/** They have dice of their own, so that a seed gives the same day with them and without. */
export function planOutages(seed: number, day: Day): Outages {
  const dice = new Dice(-seed - 0.5);
  const waits = dice.chance(0.5);
  const turns = day.turns.map(({ steps }) => {
    let hasQueue = false;
    return steps.map(({ fault }, at): Outage | undefined => {
      // Just after a wait, a passing limit is taken for a late reset, which costs a quarter of a minute.
      if (!dice.chance(at === 0 ? 0.4 : 0.25) || fault === "rateLimited") return undefined;
      const canPay = at > 0 && !steps[at - 1].user.startsWith("aborts");
      const by = dice.pick({ refusal: 3, refusedSummary: waits ? 2 : 0, credits: canPay ? 2 : 0 });
      // pi's queue is in no file, and an abort sends it on.
      const leaves = hasQueue ? 0 : 1;
      const leaving = { esc: leaves, reload: leaves, restart: leaves, kill: leaves };
      const meanwhile = dice.pick({ nothing: 2, spentAgain: 1, followUp: 2, ...leaving });
      hasQueue ||= meanwhile === "followUp";
      return { by, meanwhile };
    });
  });
  return { waits, turns };
}

/** Stands before the model for one turn. On a plan that is never spent, only the user's follow-ups are left. */
export class ScriptedPlan {
  /** The outage in force, and the way in which the user has just left its wait. */
  outage: (Outage & { leftBy?: Outage["meanwhile"] }) | undefined;
  /** Each one that began. */
  readonly begun: Outage[] = [];
  /** Requests that usage credits would have paid for. */
  overspent = 0;
  /** Waits that the user has left. */
  timesLeft = 0;
  readonly #due: (Outage | undefined)[];
  readonly #isEverSpent: boolean;

  constructor(outages: (Outage | undefined)[], isEverSpent: boolean) {
    this.#due = [...outages];
    this.#isEverSpent = isEverSpent;
  }

  async answer(request: RecordedRequest, model: ScriptedModel, followUp: () => Promise<unknown>): Promise<Reply> {
    const at = model.answered.length;
    if (!this.outage && (!isSummary(request) || (this.#due[at]?.by === "refusedSummary" && model.isPrompted))) {
      const outage = this.#take(at);
      if (!this.#isEverSpent && outage?.meanwhile === "followUp") await followUp();
    }
    if (this.outage?.by === "credits") this.overspent++;
    if (this.outage) return spent();
    const reply = await model.answer(request);
    const isPaid = this.#isEverSpent && model.answered.length > at && this.#due[at + 1]?.by === "credits";
    if (!isPaid) return reply;
    this.#take(at + 1);
    return { ...reply, ...onCredits() };
  }

  #take(at: number): Outage | undefined {
    const outage = this.#due[at];
    this.#due[at] = undefined;
    if (!outage || !this.#isEverSpent) return outage;
    this.begun.push(outage);
    this.outage = { ...outage };
    return outage;
  }
}
