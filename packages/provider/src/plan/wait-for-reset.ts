import { setTimeout as sleep } from "node:timers/promises";
import { covers, type PlanStop } from "@pi-claude/cli-transport";
import { ClaudeError, type ErrorCode } from "@pi-claude/wire-protocol";
import type { Transports } from "../requests/transports.ts";
import type { Notices } from "../session/notices.ts";
import type { Session } from "../session/session.ts";
import type { Settings } from "../session/settings.ts";
import { clockTime, describeReset, timeLeft } from "./describe-reset.ts";
import type { PlanWatch } from "./plan-watch.ts";
import { type PlanWindow, windowsOfUsage } from "./windows.ts";

export interface WaitNeeds {
  session: Pick<Session, "ctx">;
  settings: Pick<Settings, "config" | "places" | "transport">;
  notices: Pick<Notices, "notify">;
  transports: Pick<Transports, "inspect">;
  watch: PlanWatch;
}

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
export async function waitForReset(needs: WaitNeeds, { model, until, signal, isKnown }: Wait): Promise<void> {
  const { session, transports, watch } = needs;
  const account = watch.account.id;
  const mayCostCredits = watch.stops(model).some(({ reason }) => reason === "credits");
  try {
    session.ctx?.ui.setWorkingMessage("Waiting for the plan's reset…");
    for (let next: number | undefined = until, rechecks = 0; next !== undefined; ) {
      if (next > Date.now() && !(isKnown && next === until)) announce(needs, next);
      const isLifted = await countDown(needs, { model, until: next, signal });
      const now = await transports.inspect({ usage: true, signal }).catch(() => undefined);
      signal.throwIfAborted();
      if (now) watch.signedInAs(now.account, windowsOfUsage(now.usage));
      if (watch.account.id !== account) throw waitEnded("the claude program's sign-in has changed");
      if (isLifted) return;
      // Another limit may have been spent meanwhile, and then credits would pay.
      // If the program does not answer at all, as just after a laptop wakes, the plan counts as still spent.
      const spent = now && lastSpent(now.usage, model);
      next = now ? spent && (spent.resetsAt ?? 0) : 0;
      if (next && next > Date.now()) {
        addStop(watch, {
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
    watch.countdown = undefined;
    watch.draw();
  }
}

/** As a stop, a limit can be lifted or waited for again, and it keeps a new prompt off the credits. */
function addStop({ account }: PlanWatch, stop: PlanStop): void {
  try {
    account.add(stop);
  } catch {
    // It could not be stored, but it still holds in this pi.
  }
}

function announce({ session, notices }: WaitNeeds, until: number): void {
  const cancel = session.ctx?.hasUI ? " Esc or a new prompt cancels." : "";
  notices.notify(`Your Claude plan is spent. Waiting for its reset (${describeReset(until)}).${cancel}`, "info");
}

/** Ends early, with `true`, if the stop is lifted here or in another pi. */
async function countDown({ settings, watch }: WaitNeeds, { model, until, signal }: Wait): Promise<boolean> {
  const wasStopped = watch.stops(model).length > 0;
  for (let left = until - Date.now(); left > -MARGIN_MS; left = until - Date.now()) {
    watch.countdown = `going on at ${clockTime(until)}, in ${timeLeft(left)}`;
    watch.draw();
    await sleep(Math.min(TICK_MS, left + MARGIN_MS), undefined, { signal });
    if (settings.transport !== "cli") throw waitEnded("the transport was switched");
    if (wasStopped && isFree(watch, model) && Date.now() < until) return true;
  }
  return false;
}

/** Stops that cannot be read just now have not been lifted. */
function isFree({ account }: PlanWatch, model: string): boolean {
  try {
    return !account.list().some((stop) => covers(stop, model));
  } catch {
    return false;
  }
}

/** Of the limits on `model` that the account shows as spent, the one that resets last. */
function lastSpent(usage: unknown, model: string): PlanWindow | undefined {
  const spent = windowsOfUsage(usage).filter(
    ({ used = 0, isMain, family }) => used >= 1 && (isMain || (family && covers({ model: family }, model))),
  );
  return spent.sort((a, b) => (b.resetsAt ?? 0) - (a.resetsAt ?? 0))[0];
}

/** The error of a turn whose wait was cut short. */
export function waitEnded(why: string, code: ErrorCode = "plan_spent"): ClaudeError {
  return new ClaudeError(code, `Stopped waiting for the plan's reset: ${why}.`);
}
