import type { PlanStop } from "./stop.ts";

const SETTING = "set cli.allowUsageCredits to true in claude.json and run /reload";
const LIFT = "After a change of plan, run /claude lift.";

/** Why no request is sent while usage credits would pay, and the ways to go on. */
export function explainStop({ reason, model, until }: PlanStop): string {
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
  const other = model ? " Choose another model with /model." : "";
  return `${cause}${when}.${other} To go on with credits, ${SETTING}. ${LIFT}`;
}

export function onDate(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
