import { explainStop, type PlanStop } from "@pi-claude/cli-transport";
import { isOneShot } from "../../host/terminal.ts";
import type { Core } from "../../session/settings.ts";
import { clockTime, describeReset } from "../../words.ts";
import type { PlanWindow } from "./windows.ts";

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

const OTHER_MODEL = "/model chooses another model.";

/** What the user can do about a stop. Nothing, if requests go on. */
export function remedyFor({ reason, model }: PlanStop, core: Core): string | undefined {
  if (reason !== "spent" && core.settings.config.cli.allowUsageCredits) return undefined;
  const ways = [
    reason !== "not_included" && waitingRemedy(core),
    model && OTHER_MODEL,
    reason !== "spent" && "cli.allowUsageCredits lets credits pay.",
    "After a change of plan, run /claude lift.",
  ];
  return ways.filter(Boolean).join(" ");
}

/** The same for a limit that is spent without a stop, as by another program. */
export function remedyForLimit({ isMain, family, resetsAt }: PlanWindow, core: Core): string | undefined {
  const helps = (isMain || family) && resetsAt && !core.settings.config.cli.allowUsageCredits;
  const ways = [helps && waitingRemedy(core), family && OTHER_MODEL];
  return ways.filter(Boolean).join(" ") || undefined;
}

/** For a report, which may be asked for before any turn was interrupted. */
function waitingRemedy({ session: { ctx }, settings }: Core): string {
  if (settings.config.cli.waitForReset) return "A turn waits for the reset by itself.";
  if (ctx?.hasUI) return "/claude wait goes on with an interrupted turn at the reset.";
  const later = isOneShot(ctx) ? `, and ${CONTINUE} goes on with an interrupted one` : "";
  return `PI_CLAUDE_WAIT=1 makes a run wait for the reset${later}.`;
}

const CONTINUE = 'pi --continue -p "/claude wait"';

/** For the error of a turn. Without a UI, nobody can type a command. */
function howToWait({ session: { ctx } }: Core): string {
  if (ctx?.hasUI) return "To go on by itself at the reset, run /claude wait.";
  const next = "PI_CLAUDE_WAIT=1 makes a run wait by itself.";
  const canContinue = isOneShot(ctx) && ctx?.sessionManager.getSessionFile();
  return canContinue
    ? `To go on at the reset, run ${CONTINUE}. ${next}`
    : `To go on at the reset, set PI_CLAUDE_WAIT=1 and run it again.`;
}

/** The message of a turn that the plan refused, with what the user can do. `stops` are those on its model. */
export function withAdvice(message: string | undefined, stops: PlanStop[], hasReset: boolean, core: Core): string {
  const sentence = message?.replace(/[^.]$/, "$&.") ?? "";
  if (!hasReset) return sentence;
  // The credits guard lists its own remedies, and waiting goes before them.
  const explained = stops.find((stop) => explainStop(stop) === message);
  if (explained) return explainStop(explained, howToWait(core));
  const others = stops.every(({ reason, model }) => reason === "spent" && model);
  const advice = [howToWait(core), others && "Only some models are spent, so you can also choose another with /model."];
  return [sentence, ...advice].filter(Boolean).join(" ");
}

/** What follows from a reply that usage credits paid for. The remedies come with the request that is refused. */
export function creditsStopNotice({ reason, model, until }: PlanStop): string {
  const when = until === undefined ? "" : ` until ${describeReset(until)}`;
  if (reason === "not_included") return `Your plan does not include ${model}, so no request is sent to it${when}.`;
  return `Your plan is spent${model ? ` for ${model}` : ""}, so no request is sent${model ? " to it" : ""}${when}.`;
}

/** The notice for the first reply that usage credits paid for, if they may. */
export function creditsAllowedNotice(stop: PlanStop): string {
  const { reason, model, until } = stop;
  const cause =
    reason === "not_included"
      ? `Usage credits pay for ${model}`
      : `Your Claude plan is spent${model ? ` for ${model}` : ""}, and usage credits pay`;
  const when = reason === "credits" && until !== undefined ? ` until it resets (${describeReset(until)})` : "";
  return `${cause}${when}, as cli.allowUsageCredits allows.`;
}
