import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { describeStop, remedyFor, remedyForLimit } from "../backends/limits/describe-stop.ts";
import { describeSpent } from "../backends/limits/limits.ts";
import type { Parts } from "../request/answer.ts";
import { type Report, refusal } from "./report.ts";

const WARNING = "If usage credits still pay, one more reply is paid for before the stop returns.";

/** Forgets what was known to be spent on the account in use. The service's own limits are not affected. */
export async function lift({ settings, backends }: Parts): Promise<Report> {
  const { plan, refusals } = backends.current;
  if (settings.loaded.blocked) return refusal(settings.loaded.blocked);
  const asked = await plan?.ask();
  if (asked?.type === "failed") return refusal(asked.error.message);
  const widened = refusals.remove("window").map((id) => `Requests to ${id} may use its long context window again.`);
  if (!plan || !asked)
    return widened.length > 0 ? { lines: widened } : refusal('Only a plan has stops, on transport "cli".');
  const lifted = plan.stops().map((stop) => describeStop(stop, settings.config.cli.allowUsageCredits));
  if (asked.stopProblem) lifted.push("a stop that could not be read");
  plan.lift();
  const lines = [...(lifted.length > 0 ? [`Lifted: ${lifted.join("; ")}. ${WARNING}`] : []), ...widened];
  return { lines: lines.length > 0 ? lines : ["This account has no stop."] };
}

interface Spent {
  detail: string;
  remedy?: string;
  /** A request to the selected model would be refused now. */
  blocks: boolean;
}

/** Each thing that is spent or on usage credits, with what the user can do about it. */
export function spentRows(parts: Parts, ctx: ExtensionContext): Spent[] {
  const { settings, backends } = parts;
  const { standing } = backends.current;
  const allowed = settings.config.cli.allowUsageCredits;
  const onModel = standing.stops(ctx.model?.id).map(({ since }) => since);
  const rows = standing.stops().map((stop): Spent => {
    const remedy = remedyFor(stop, parts);
    return { detail: describeStop(stop, allowed), remedy, blocks: Boolean(remedy) && onModel.includes(stop.since) };
  });
  // Without a stop, the account itself has said so: other programs use the same plan.
  const spentOnModel = standing.limits.spent(ctx.model?.id);
  const spent = spentOnModel ?? standing.limits.spent();
  if (rows.length > 0 || !spent) return rows;
  const remedy = spentOnModel && !standing.isGateway ? remedyForLimit(spent, parts) : undefined;
  return [{ detail: describeSpent(spent), remedy, blocks: spent.isMain === true && !allowed }];
}
