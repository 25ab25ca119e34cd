import { setTimeout as sleep } from "node:timers/promises";
import { covers, type PlanStop } from "@pi-claude/cli-transport";
import { ClaudeError, type ErrorCode } from "@pi-claude/wire-protocol";
import { lastSpent } from "../../backends/limits/limits.ts";
import type { Plan } from "../../backends/limits/plan.ts";
import { type PlanWindow, windowsOfUsage } from "../../backends/limits/windows.ts";
import type { Core } from "../../session/settings.ts";
import { clockTime, describeReset, timeLeft } from "../../words.ts";

interface Wait {
  model: string;
  /** The reset, in epoch milliseconds. */
  until: number;
  signal: AbortSignal;
  /** The user has been told of this wait already. */
  isKnown?: boolean;
}

/** Timers stand still while a laptop sleeps, so the wait is many short ones, each followed by a look at the clock. */
const TICK_MS = 1000;
/** Reset times are in whole seconds, and no two clocks agree exactly. */
const MARGIN_MS = 2000;
/**
 * How often, and how many times, to ask again while the account still shows a limit as spent after its reset. Either
 * our clock is ahead, or the figures are old: the CLI keeps them for a minute.
 */
export const RECHECK = { everyMs: 15_000, times: 20 };

/** Resolves when the plan pays for `model` again, on the same account. Asks no model. Rejects if `signal` fires. */
export async function waitForReset(core: Core, plan: Plan, { model, until, signal, isKnown }: Wait): Promise<void> {
  const { session } = core;
  const account = plan.account.id;
  const mayCostCredits = plan.stops(model).some(({ reason }) => reason === "credits");
  try {
    session.ctx?.ui.setWorkingMessage("Waiting for the plan's reset…");
    for (let next: number | undefined = until, rechecks = 0; next !== undefined; ) {
      if (next > Date.now() && !(isKnown && next === until)) announce(core, next);
      const isLifted = await countDown(plan, { model, until: next, signal });
      const asked = await plan.ask({ usage: true, signal });
      signal.throwIfAborted();
      const now = asked.type === "answered" ? asked.cli : undefined;
      if (plan.account.id !== account) throw waitEnded("the claude program's sign-in has changed");
      if (isLifted) return;
      // Another limit may have been spent meanwhile, and then credits would pay.
      // If the program does not answer at all, as just after a laptop wakes, the plan counts as still spent.
      const spent = now && lastSpent(limitsOn(model, now.usage));
      next = now ? spent && (spent.resetsAt ?? 0) : 0;
      if (next && next > Date.now()) {
        addStop(plan, {
          reason: mayCostCredits ? "credits" : "spent",
          model: spent?.family,
          since: Date.now(),
          until: next,
        });
      }
      if (next === undefined || next > Date.now()) continue;
      // Without credits, a request that comes too early is only refused, and is then tried again.
      if (!mayCostCredits) return;
      if (++rechecks > RECHECK.times) throw waitEnded("the account still shows a spent limit");
      await sleep(RECHECK.everyMs, undefined, { signal });
    }
  } finally {
    session.ctx?.ui.setWorkingMessage();
    plan.showCountdown(undefined);
  }
}

/** As a stop, a limit can be lifted or waited for again, and it keeps a new prompt off the credits. */
function addStop({ account }: Plan, stop: PlanStop): void {
  try {
    account.add(stop);
  } catch {
    // It could not be stored, but it still holds in this pi.
  }
}

function announce({ session, notices }: Core, until: number): void {
  const cancel = session.ctx?.hasUI ? " Esc cancels." : "";
  notices.notify(`Your Claude plan is spent. Waiting for its reset (${describeReset(until)}).${cancel}`, "info");
}

/** Ends early, with `true`, if the stop is lifted here or in another pi. */
async function countDown(plan: Plan, { model, until, signal }: Wait): Promise<boolean> {
  const wasStopped = plan.stops(model).length > 0;
  for (let left = until - Date.now(); left > -MARGIN_MS; left = until - Date.now()) {
    plan.showCountdown(`going on at ${clockTime(until)}, in ${timeLeft(left)}`);
    await sleep(Math.min(TICK_MS, left + MARGIN_MS), undefined, { signal });
    if (!plan.isInUse) throw waitEnded("the transport was switched");
    if (wasStopped && isFree(plan, model) && Date.now() < until) return true;
  }
  return false;
}

/** Stops that cannot be read just now have not been lifted. */
function isFree({ account }: Plan, model: string): boolean {
  try {
    return !account.list().some((stop) => covers(stop, model));
  } catch {
    return false;
  }
}

/** Those of the account's limits that apply to `model`. */
function limitsOn(model: string, usage: unknown): PlanWindow[] {
  return windowsOfUsage(usage).filter(({ isMain, family }) => isMain || (family && covers({ model: family }, model)));
}

/** The error of a turn whose wait was cut short. */
export function waitEnded(why: string, code: ErrorCode = "plan_spent"): ClaudeError {
  return new ClaudeError(code, `Stopped waiting for the plan's reset: ${why}.`);
}
