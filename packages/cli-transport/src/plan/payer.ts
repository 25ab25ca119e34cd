// Who pays for a request, by what the CLI says of its account and of the plan.
import type { Account, RateLimitInfo } from "@pi-claude/wire-protocol";

/** A gateway may take a plan's login and pay in another way, so only the plan's own limits count as a sign. */
export function isCovered(info: RateLimitInfo, account: Account | undefined): boolean {
  const { status, isUsingOverage, overageInUse, rateLimitType = "", unifiedWindows } = info;
  const namesLimit = [rateLimitType, ...Object.keys(unifiedWindows ?? {})].some((name) => PLAN_LIMIT.test(name));
  const isServed = status === "allowed" || status === "allowed_warning";
  return isFirstParty(account) && isOnPlan(account) && namesLimit && isServed && !isUsingOverage && !overageInUse;
}

const PLAN_LIMIT = /^(?:five_hour|seven_day)/;

export function isFirstParty(account: Account | undefined): boolean {
  return (account?.apiProvider ?? "firstParty") === "firstParty";
}

export function isOnPlan({ subscriptionType, tokenSource = "", apiKeySource = "none" }: Account = {}): boolean {
  if (apiKeySource !== "none" || tokenSource === "ANTHROPIC_AUTH_TOKEN") return false;
  // The CLI also puts "Claude API" here, for a login without a plan.
  return subscriptionType ? !/\bAPI\b/.test(subscriptionType) : tokenSource.startsWith("CLAUDE_CODE_OAUTH_TOKEN");
}
