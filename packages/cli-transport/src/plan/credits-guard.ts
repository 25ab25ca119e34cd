import { ClaudeError, type Handshake, type RateLimitInfo } from "@pi-claude/wire-protocol";
import type { PlanReport, PlanStop } from "../events.ts";
import { givenFolder } from "../launch/claude-folder.ts";
import type { Env } from "../process/find-program.ts";
import { AccountStops, type PlanState } from "./account-stops.ts";
import { isCovered, isFirstParty } from "./payer.ts";
import { covers, explainStop, onDate, stopOf } from "./stop.ts";

interface Setup {
  plan: PlanState;
  settings: { configDir?: string; allowUsageCredits?: boolean };
  env: Env;
  emit(event: ({ type: "plan" } & PlanReport) | { type: "notice"; message: string }): void;
}

/** A refusal has no reply. */
export type OnReport = (info: RateLimitInfo, reply?: Partial<Pick<PlanReport, "answeredAt" | "callsTool">>) => void;

/**
 * Throws if usage credits would pay for a request to `model`. Call it once a process has named its account, before it
 * is given the prompt. Returns the function that takes what the CLI then reports of the plan.
 */
export function admitRequest(setup: Setup, { account }: Handshake, model: string): OnReport {
  const { plan, settings, env, emit } = setup;
  // Without a folder, `latest` is the caller's to set or clear.
  if (!plan.folder && !plan.latest) plan.unsaved = undefined;
  const given = !plan.folder && plan.latest?.isUsingOverage ? stopOf(plan.latest, model) : undefined;
  const stops = new AccountStops(plan, account, givenFolder(settings.configDir, env));
  const known = listed(stops, settings.allowUsageCredits).filter((stop) => covers(stop, model));
  const paid = [...known, ...(given && !plan.unsaved ? [given] : [])].filter(costsCredits);
  // No reset helps a model that the plan does not include.
  const cause = paid.find(({ reason }) => reason === "not_included") ?? paid[0];
  if (cause && !settings.allowUsageCredits) throw new ClaudeError("usage_credits", explainStop(cause));
  const sentAt = Date.now();
  const wasKnown = ({ since }: PlanStop): boolean => known.some((old) => old.since === since);

  return (info, { answeredAt = Date.now(), callsTool = false } = {}) => {
    const { latest, latestSentAt = 0 } = plan;
    const isOvertaken = latest && answeredAt < latestSentAt && latestSentAt <= Date.now();
    if (!isOvertaken) Object.assign(plan, { latest: info, latestSentAt: sentAt });
    // Usage credits belong to a Claude account. A gateway reports its own spend limits in the same fields.
    const stop = isFirstParty(account) ? stopOf(info, model) : undefined;
    try {
      // A stop that came while this request was under way may be newer than this report, and stays.
      const inForce = listed(stops, true);
      if (stop && !inForce.some((other) => !wasKnown(other) && outlasts(other, stop))) stops.add(stop);
      const outdated = listed(stops, true).filter((old) => wasKnown(old) && covers(old, model));
      if (info.status !== "rejected") for (const old of outdated) stops.remove(old);
    } catch (error) {
      const cause = (error as NodeJS.ErrnoException).code;
      const message = `Cannot keep the state of your plan in ${plan.folder} (${cause}), so another pi will not know it.`;
      emit({ type: "notice", message });
    }
    const request = { model, accountId: stops.id, sentAt, answeredAt, callsTool };
    emit({ type: "plan", info, stop, isCovered: isCovered(info, account), ...request });
  };
}

/** A damaged file may be a stop, so it refuses the request, unless a stop would change nothing. */
function listed(stops: AccountStops, mayIgnoreDamage = false): PlanStop[] {
  try {
    return stops.list();
  } catch (error) {
    if (mayIgnoreDamage) return [];
    throw error;
  }
}

/** Whether `later` would cut `stop` short by taking its place. */
function outlasts(stop: PlanStop, later: PlanStop): boolean {
  const end = ({ until = Number.POSITIVE_INFINITY }: PlanStop): number => until;
  return stop.reason === later.reason && stop.model === later.model && end(stop) > end(later);
}

function costsCredits({ reason, until = Number.POSITIVE_INFINITY }: PlanStop): boolean {
  return reason !== "spent" && until > Date.now();
}

export function resetsAt({ resetsAt }: RateLimitInfo): string {
  return resetsAt === undefined ? "" : ` It resets on ${onDate(resetsAt * 1000)}.`;
}
