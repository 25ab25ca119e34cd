import type { RateLimitInfo } from "@pi-claude/wire-protocol";
import type { PlanStop } from "../events.ts";

const HOUR_MS = 3_600_000;
const FAMILY_LIMIT = /^seven_day_(opus|sonnet|haiku|fable)$/;

/** The stop that the CLI's report on a request for `model` amounts to, if any. */
export function stopOf(info: RateLimitInfo, model: string, since: number = Date.now()): PlanStop | undefined {
  const { status, rateLimitType: limit = "", isUsingOverage, overageInUse, resetsAt } = info;
  if (isUsingOverage) {
    // A limit cannot stay spent for longer than its period.
    const latest = since + (limit === "five_hour" ? 5 : 7 * 24) * HOUR_MS;
    return { reason: "credits", model: scopeOf(limit, model), since, until: resetOf(info) ?? latest };
  }
  if (status === "rejected") {
    const until = resetOf(info);
    // The limit named "overage" is that of the credits. Its reset gives the plan no room.
    return until && limit !== "overage" ? { reason: "spent", model: scopeOf(limit, model), since, until } : undefined;
  }
  if (!overageInUse) return undefined;
  // The reset of another limit says nothing about when this model will be included again.
  return { reason: "not_included", model, since, until: limit === "overage" ? toMs(resetsAt) : undefined };
}

/** @internal */
export function covers({ model: scope }: Pick<PlanStop, "model">, model: string): boolean {
  return scope === undefined || scope === model || model.split(/[^a-z]+/).includes(scope);
}

/** A weekly limit with a longer name than `seven_day` is one for some models only. */
function scopeOf(limit: string, model: string): string | undefined {
  if (!limit.startsWith("seven_day_")) return undefined;
  const [, family] = FAMILY_LIMIT.exec(limit) ?? [];
  return family && covers({ model: family }, model) ? family : model;
}

/** The 5-hour and the weekly limit can both be spent, and then the later reset counts. */
function resetOf({ rateLimitType: limit = "", resetsAt, unifiedWindows: windows = {} }: RateLimitInfo) {
  const own = toMs(resetsAt ?? windows[limit]?.resetsAt);
  const week = windows.seven_day;
  const weekly = (week?.utilization ?? 0) >= 1 ? toMs(week?.resetsAt) : undefined;
  return own && weekly ? Math.max(own, weekly) : (own ?? weekly);
}

function toMs(seconds: number | undefined): number | undefined {
  return seconds && !Number.isNaN(new Date(seconds * 1000).getTime()) ? seconds * 1000 : undefined;
}

const SETTING = "set cli.allowUsageCredits to true in claude.json and run /reload";
const LIFT = "After a change of plan, run /claude lift.";

/**
 * Why no request is sent while usage credits would pay, and the ways to go on. `howToWait` is the first of them, if a
 * reset would help.
 * @internal
 */
export function explainStop({ reason, model, until }: PlanStop, howToWait = "Wait for that reset."): string {
  const when = until === undefined ? "" : ` until ${onDate(until)}`;
  if (reason === "not_included") {
    return (
      `Usage credits pay for ${model}, so no request is sent to it${when}. Choose another model with /model. ` +
      `To use credits, or if your seat is always billed by usage, ${SETTING}. ${LIFT}`
    );
  }
  const cause = model
    ? `Your plan's weekly limit for ${model} is spent and usage credits would pay, so no request is sent to it`
    : "Your plan is spent and usage credits would pay, so no request is sent";
  const other = model ? " Or choose another model with /model." : "";
  return `${cause}${when}. ${howToWait}${other} To go on with credits, ${SETTING}. ${LIFT}`;
}

export function onDate(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
