import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { Plan } from "../backends/limits/plan.ts";
import { creditsOf, type PlanWindow, windowsOfUsage } from "../backends/limits/windows.ts";
import type { Parts } from "../request/answer.ts";
import { counted, describeReset, percent, short } from "../words.ts";
import { whoPays } from "./connection.ts";
import { spentRows } from "./plan.ts";
import { inputOf, ourUsage, total } from "./replies.ts";
import { type Line, type Report, type Rows, refusal } from "./report.ts";

const BAR_CELLS = 20;
const AS_OF_REPLY: Line = ["", "as of the latest reply"];

export async function usage(parts: Parts, ctx: ExtensionContext): Promise<Report> {
  const { blocked } = parts.settings.loaded;
  if (blocked) return refusal(blocked);
  const { plan, standing } = parts.backends.current;
  const { lines, failed } = plan ? await planRows(parts, ctx, plan) : gatewayRows(standing.limits.list());
  const usages = ourUsage(ctx);
  const sum = total(usages);
  const tokens = `${short(inputOf(sum))} tokens in (${short(sum.cacheRead)} from the cache), ${short(sum.output)} out`;
  const session = usages.length > 0 ? `${counted(usages.length, "request")}: ${tokens}` : "no request yet";
  return { lines: [...lines, ["Session", session]], failed };
}

function gatewayRows(windows: PlanWindow[]): Rows {
  if (windows.length > 0) return { lines: [...windows.map(bar), AS_OF_REPLY] };
  return { lines: [["Limits", "none reported; a gateway with spend limits sends them with each reply"]] };
}

async function planRows(parts: Parts, ctx: ExtensionContext, plan: Plan): Promise<Rows> {
  const { settings, backends } = parts;
  const { payer, problem, usage: answer } = await backends.current.connection({ usage: true });
  const lines = plan.limits.list().map(bar);
  if (lines.length > 0 && windowsOfUsage(answer).length === 0) lines.push(AS_OF_REPLY);
  const stops = plan.stops();
  if (stops.length > 0) lines.push(...spentRows(parts, ctx).map(({ detail }): Line => ["Plan", detail]));
  if (lines.length === 0 && !problem) {
    const none = "no limits reported; with a plan, they come with the next reply";
    lines.push(["Plan", none], ...whoPays(ctx.model, payer));
  }
  const credits = creditsOf(answer) ?? (stops.some(({ reason }) => reason !== "spent") ? "turned on" : undefined);
  if (credits) {
    const { allowUsageCredits } = settings.config.cli;
    const rule = allowUsageCredits ? "on, so requests may use them" : "off, so requests stop once they pay";
    lines.push(["Credits", `${credits}\ncli.allowUsageCredits is ${rule}`]);
  }
  if (problem) lines.push(["Problem", problem]);
  return { lines, failed: problem !== undefined };
}

function bar({ label, used, resetsAt }: PlanWindow): Line {
  const reset = resetsAt === undefined ? "" : `  resets ${describeReset(resetsAt)}`;
  if (used === undefined) return [label, `close to the limit${reset}`];
  // A full bar means a spent limit.
  const filled = used >= 1 ? BAR_CELLS : Math.min(Math.round(used * BAR_CELLS), BAR_CELLS - 1);
  return [label, `${"█".repeat(filled).padEnd(BAR_CELLS, "░")} ${percent(used).padStart(4)}${reset}`];
}
