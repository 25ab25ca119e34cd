import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { Figure } from "../backends/limits/figure.ts";
import { describeCost, sessionCost } from "../backends/limits/list-price.ts";
import type { Plan } from "../backends/limits/plan.ts";
import { creditsOf, type PlanWindow, windowsOfUsage } from "../backends/limits/windows.ts";
import type { Parts } from "../request/answer.ts";
import { clockTime, counted, describeReset, percent, short } from "../words.ts";
import { whoPays } from "./connection.ts";
import { spentRows } from "./plan.ts";
import { inputOf, ourUsage, total, warmingUsage } from "./replies.ts";
import { type Line, type Report, type Rows, refusal } from "./report.ts";

const BAR_CELLS = 20;
/** A figure from longer ago than this comes with its time. */
const RECENT_MS = 120_000;
const AS_OF_REPLY: Line = ["", "as of the latest reply"];

export async function usage(parts: Parts, ctx: ExtensionContext): Promise<Report> {
  const { blocked } = parts.settings.loaded;
  if (blocked) return refusal(blocked);
  const { plan, standing } = parts.backends.current;
  const { lines, failed } = plan ? await planRows(parts, ctx, plan) : gatewayRows(standing.limits.list());
  const usages = [...ourUsage(ctx), ...warmingUsage(ctx)];
  const sum = total(usages);
  const tokens = `${short(inputOf(sum))} tokens in (${short(sum.cacheRead)} from the cache), ${short(sum.output)} out`;
  const session = usages.length > 0 ? `${counted(usages.length, "request")}: ${tokens}` : "no request yet";
  return { lines: [...lines, ["Session", session], ...costRows(ctx)], failed };
}

/** The amount in pi's footer, with what it means. */
export function costRows(ctx: ExtensionContext): Line[] {
  const cost = sessionCost(ctx);
  return cost.total > 0 ? [["Cost", describeCost(cost)]] : [];
}

function gatewayRows(windows: PlanWindow[]): Rows {
  if (windows.length > 0) return { lines: [...windows.map(bar), AS_OF_REPLY] };
  return { lines: [["Limits", "none reported; a gateway with spend limits sends them with each reply"]] };
}

async function planRows(parts: Parts, ctx: ExtensionContext, plan: Plan): Promise<Rows> {
  const { settings, backends } = parts;
  const { payer, problem, usage: answer } = await backends.current.connection({ usage: true });
  const figures = plan.limits.list();
  const lines = [...figures.map(bar), ...ageRows(figures, windowsOfUsage(answer).length > 0)];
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

/** While its service fails, the CLI answers with figures that it has stored, or with none. */
function ageRows(figures: Figure[], wasAnswered: boolean): Line[] {
  const oldest = Math.min(...figures.map(({ taken }) => taken.to));
  if (Date.now() - oldest > RECENT_MS) return [["", `the oldest figure is from ${clockTime(oldest)}`]];
  return figures.length > 0 && !wasAnswered ? [AS_OF_REPLY] : [];
}

function bar({ label, used, resetsAt }: PlanWindow): Line {
  const reset = resetsAt === undefined ? "" : `  resets ${describeReset(resetsAt)}`;
  if (used === undefined) return [label, `close to the limit${reset}`];
  // A full bar means a spent limit.
  const filled = used >= 1 ? BAR_CELLS : Math.min(Math.round(used * BAR_CELLS), BAR_CELLS - 1);
  return [label, `${"█".repeat(filled).padEnd(BAR_CELLS, "░")} ${percent(used).padStart(4)}${reset}`];
}
