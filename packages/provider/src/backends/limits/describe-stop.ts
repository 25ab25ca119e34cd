import { explainStop, type PlanStop } from "@pi-claude/cli-transport";
import { clockTime, describeReset } from "../../words.ts";

/** A few words, for the footer and the status. */
export function describeStop({ reason, model, until }: PlanStop, creditsAllowed: boolean): string {
  const when = until === undefined ? "" : ` until ${clockTime(until)}`;
  if (reason === "not_included") {
    return creditsAllowed ? `${model} is on usage credits` : `${model} needs usage credits, stopped${when}`;
  }
  const spent = `${model ? `${model} ` : ""}spent${when}`;
  if (reason === "spent") return spent;
  return `${spent}, ${creditsAllowed ? "on usage credits" : "usage credits stopped"}`;
}

/** What the user can do about a stop. Nothing, if requests go on. */
export function remedyFor({ reason, model }: PlanStop, creditsAllowed: boolean): string | undefined {
  if (reason !== "spent" && creditsAllowed) return undefined;
  const ways = [
    model && "/model chooses another model.",
    reason !== "not_included" && "/claude wait goes on with an interrupted turn at the reset.",
    reason !== "spent" && "cli.allowUsageCredits lets credits pay.",
    "After a change of plan, run /claude lift.",
  ];
  return ways.filter(Boolean).join(" ");
}

/** The message of a turn that the plan refused, with what the user can do. `stops` are those on its model. */
export function withAdvice(message: string | undefined, stops: PlanStop[], hasReset: boolean): string {
  // The credits guard names other models itself.
  const others = stops.every(({ reason, model }) => reason === "spent" && model);
  const advice = [
    hasReset && others && "Only some models are spent: choose another with /model.",
    hasReset && "To go on by itself at the reset, run /claude wait.",
  ];
  return [message?.replace(/[^.]$/, "$&."), ...advice].filter(Boolean).join(" ");
}

/** The notice for the first reply that usage credits paid for. */
export function creditsNotice(stop: PlanStop, creditsAllowed: boolean): string {
  if (!creditsAllowed) return `Usage credits paid for this reply. ${explainStop(stop)}`;
  const { reason, model, until } = stop;
  const cause =
    reason === "not_included"
      ? `Usage credits pay for ${model}`
      : `Your Claude plan is spent${model ? ` for ${model}` : ""}, and usage credits pay`;
  const when = reason === "credits" && until !== undefined ? ` until it resets (${describeReset(until)})` : "";
  return `${cause}${when}, as cli.allowUsageCredits allows.`;
}
