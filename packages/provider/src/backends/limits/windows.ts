import type { SpendLimit } from "@pi-claude/oauth-transport";
import type { RateLimitInfo } from "@pi-claude/wire-protocol";
import { percent } from "../../words.ts";

/** One limit of a plan or a gateway. */
export interface PlanWindow {
  label: string;
  /** For the footer. */
  tag: string;
  /** It applies to every model, and the footer always shows it. */
  isMain?: boolean;
  /** For a weekly limit on some models only, their name in lower case, such as "opus". */
  family?: string;
  /** From 0 to 1. Absent when the CLI warns of the limit without a figure. */
  used?: number;
  /** In epoch milliseconds. */
  resetsAt?: number;
}

type Names = Omit<PlanWindow, "used" | "resetsAt">;

/** The fields of the CLI's answer to `get_usage` that are read. `utilization` runs from 0 to 100 here. */
interface UsageAnswer {
  rate_limits?: {
    model_scoped?: unknown;
    extra_usage?: { is_enabled?: boolean; utilization?: unknown } | null;
    [window: string]: unknown;
  } | null;
}
type UsageWindow = { display_name?: unknown; utilization?: unknown; resets_at?: unknown } | null;

/**
 * The windows of a `rate_limit_event`. Its top level is about the one that is nearest to its limit.
 * A gateway reports its cap on spending as the limit "overage", which on a plan is that of the usage credits.
 */
export function windowsOfEvent(info: RateLimitInfo, isGateway = false): PlanWindow[] {
  const { status, rateLimitType: key = "plan", utilization, resetsAt } = info;
  const figures = new Map(
    Object.entries(info.unifiedWindows ?? {}).filter(([, given]) => isAmount(given?.utilization)),
  );
  const listed = figures.get(key);
  // A spent limit can read just under 1.
  if (status === "rejected") figures.set(key, { resetsAt, ...listed, utilization: 1 });
  else if (!listed && (status === "allowed_warning" || isAmount(utilization)))
    figures.set(key, { utilization, resetsAt });
  return [...figures].map(([name, given]) => ({
    ...(isGateway && name === "overage" ? spendNames() : namesOf(name)),
    used: isAmount(given?.utilization) ? given.utilization : undefined,
    resetsAt: isAmount(given?.resetsAt) ? given.resetsAt * 1000 : undefined,
  }));
}

export function windowsOfSpend(limits: SpendLimit[]): PlanWindow[] {
  return limits.map(({ period, used, resetsAt }) => ({ ...spendNames(period), used, resetsAt }));
}

export function windowsOfUsage(answer: unknown): PlanWindow[] {
  const { model_scoped: scoped, extra_usage: _credits, ...limits } = (answer as UsageAnswer)?.rate_limits ?? {};
  const byModel = (Array.isArray(scoped) ? (scoped as UsageWindow[]) : []).map((window) => [
    `seven_day_${window?.display_name}`,
    window,
  ]);
  return ([...Object.entries(limits), ...byModel] as [string, UsageWindow][]).flatMap(([name, window]) => {
    if (!isAmount(window?.utilization)) return [];
    const resetsAt = Date.parse(String(window.resets_at)) || undefined;
    return { ...namesOf(name), used: window.utilization / 100, resetsAt };
  });
}

/** The state of the account's usage credits, if the answer has it. */
export function creditsOf(answer: unknown): string | undefined {
  const credits = (answer as UsageAnswer)?.rate_limits?.extra_usage;
  if (!credits?.is_enabled) return undefined;
  return isAmount(credits.utilization)
    ? `${percent(credits.utilization / 100)} of the monthly limit used`
    : "turned on";
}

function namesOf(key: string): Names {
  const words = wordsOf(key);
  if (key === "five_hour") return { label: "5-hour", tag: "5h", isMain: true };
  if (key === "seven_day") return { label: "Weekly", tag: "7d", isMain: true };
  if (key === "overage") return { label: "Credit", tag: "credits" };
  if (!key.startsWith("seven_day")) return { label: titled(words), tag: words };
  const scope = titled(words.slice("seven day".length).trim());
  return { label: `Weekly ${scope}`, tag: `7d ${scope}`, family: scope.toLowerCase().split(" ")[0] };
}

function spendNames(period = ""): Names {
  const tag = wordsOf(`${period} spend`);
  return { label: titled(tag), tag, isMain: true };
}

/** A server chose the name, so only its letters and digits are shown. */
function wordsOf(name: string): string {
  return name
    .replace(/[^\p{L}\p{N}.]+/gu, " ")
    .slice(0, 40)
    .trim();
}

function titled(text: string): string {
  return text.replace(/\p{L}/u, (letter) => letter.toUpperCase());
}

function isAmount(value: unknown): value is number {
  return typeof value === "number" && value >= 0;
}
