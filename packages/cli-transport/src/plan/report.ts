import type { Account, RateLimitInfo } from "@pi-claude/wire-protocol";
import type { PlanStop } from "./stop.ts";

/** What the CLI has said of the plan at the end of one request. Times are in epoch milliseconds. */
export interface PlanReport {
  info: RateLimitInfo;
  model: string;
  /** The same for the same account, which cannot be read from it. */
  accountId: string;
  /** The service took the figures between these two times. The report itself can come much later. */
  sentAt: number;
  answeredAt: number;
  /** The reply calls a tool, so another request is to follow. */
  callsTool: boolean;
  /** The stop that the report amounts to. */
  stop?: PlanStop;
  /** The plan itself paid for the reply: not usage credits, a key, a gateway or a cloud. */
  isCovered: boolean;
}

/** What is known of the reply that a report is about. A refusal has none. */
export type ReplyFacts = Partial<Pick<PlanReport, "answeredAt" | "callsTool">>;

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
