import { ClaudeError, type Handshake, type RateLimitInfo } from "@pi-claude/wire-protocol";
import { givenFolder } from "../launch/claude-folder.ts";
import type { Env } from "../process/find-program.ts";
import { AccountStops, type PlanState } from "./account-stops.ts";
import { covers, explainStop, onDate, type PlanStop, stopOf } from "./stop.ts";

interface Setup {
  plan: PlanState;
  settings: { configDir?: string; allowUsageCredits?: boolean };
  env: Env;
  emit(event: { type: "plan"; info: RateLimitInfo } | { type: "notice"; message: string }): void;
}

/**
 * Throws if usage credits would pay for a request to `model`. Call it once a process has named its account, before it
 * is given the prompt. Returns the function that takes what the CLI then reports of the plan.
 */
export function admitRequest(setup: Setup, { account }: Handshake, model: string): (info: RateLimitInfo) => void {
  const { plan, settings, env, emit } = setup;
  // Without a folder, `latest` is the caller's to set or clear.
  if (!plan.folder && !plan.latest) plan.unsaved = undefined;
  const given = !plan.folder && plan.latest?.isUsingOverage ? stopOf(plan.latest, model) : undefined;
  const stops = new AccountStops(plan, account, givenFolder(settings.configDir, env));
  const known = listed(stops, settings.allowUsageCredits).filter((stop) => covers(stop, model));
  const paid = [...known, ...(given && !plan.unsaved ? [given] : [])].find(costsCredits);
  if (paid && !settings.allowUsageCredits) throw new ClaudeError("usage_credits", explainStop(paid));

  return (info) => {
    plan.latest = info;
    // Usage credits belong to a Claude account. A gateway reports its own spend limits in the same fields.
    const stop = (account?.apiProvider ?? "firstParty") === "firstParty" ? stopOf(info, model) : undefined;
    try {
      if (stop) stops.add(stop);
      // A stop that came while this request was under way is newer than this report, and stays.
      const outdated = listed(stops, true).filter(({ since }) => known.some((old) => old.since === since));
      if (info.status !== "rejected") for (const old of outdated) if (covers(old, model)) stops.remove(old);
    } catch (error) {
      const cause = (error as NodeJS.ErrnoException).code;
      const message = `Cannot keep the state of your plan in ${plan.folder} (${cause}), so another pi will not know it.`;
      emit({ type: "notice", message });
    }
    emit({ type: "plan", info });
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

function costsCredits({ reason, until = Number.POSITIVE_INFINITY }: PlanStop): boolean {
  return reason !== "spent" && until > Date.now();
}

export function resetsAt({ resetsAt }: RateLimitInfo): string {
  return resetsAt === undefined ? "" : ` It resets on ${onDate(resetsAt * 1000)}.`;
}
