import type { PlanReport, PlanStop } from "@pi-claude/cli-transport";
import type { Core } from "../../session/settings.ts";
import type { SharedPlan } from "../../session/shared-state.ts";
import { creditsAllowedNotice, creditsStopNotice } from "./describe-stop.ts";
import { isAhead } from "./figure.ts";
import { listenerFor } from "./watchers.ts";

interface PaidReply extends Pick<PlanReport, "accountId" | "sentAt" | "callsTool"> {
  stop: PlanStop;
  /** It is known only by the stop that it left on disk. */
  isOfOtherPi?: boolean;
}

/**
 * Tells the user that usage credits paid for a reply. Where they are allowed, that is once until the reset. Otherwise
 * it is each time, and once for requests that were under way together.
 */
export function tellOfCredits(core: Core, plan: SharedPlan, reply: PaidReply): void {
  const { stop, accountId, sentAt } = reply;
  const isAllowed = core.settings.config.cli.allowUsageCredits;
  const listener = listenerFor(core);
  const key = JSON.stringify([listener.id, accountId, stop.reason, stop.model, isAllowed]);
  plan.toldOfCredits ??= new Map();
  const told = plan.toldOfCredits.get(key);
  plan.toldOfCredits.set(key, { at: Date.now(), until: stop.until });
  if (told && (isAllowed ? isAhead(told.until) : told.at >= sentAt)) return;
  listener.notify(isAllowed ? creditsAllowedNotice(stop) : paidNotice(reply, listener.isInTool));
}

function paidNotice({ stop, callsTool, isOfOtherPi }: PaidReply, isInTool: boolean): string {
  if (isOfOtherPi) return "Usage credits paid for a reply in another pi, such as a subagent's.";
  const paid = `Usage credits paid for ${isInTool && !callsTool ? "a tool's request" : "this reply"}.`;
  // If the run goes on, its next request explains the stop, by its error or by its wait.
  return callsTool || isInTool || !isAhead(stop.until) ? paid : `${paid} ${creditsStopNotice(stop)}`;
}
