import { describeReset } from "../plan/describe-reset.ts";
import { creditsOf, type PlanWindow, percent, windowsOfUsage } from "../plan/windows.ts";
import { accountFolder } from "./account-folder.ts";
import { otherPayer } from "./connection.ts";
import type { Needs } from "./parts.ts";
import type { Line, Report, Rows } from "./report.ts";
import { counted, inputOf, ourUsage, short, total } from "./session-figures.ts";
import { askCli, cliSignIn } from "./sign-in.ts";
import { spentRows } from "./spent-rows.ts";

type UsageNeeds = Needs<"settings" | "transports" | "watch" | "ctx">;

const BAR_CELLS = 20;
const AS_OF_REPLY: Line = ["", "as of the latest reply"];

export async function usage(needs: UsageNeeds): Promise<Report> {
  const { settings, watch, ctx } = needs;
  const { blocked } = settings.loaded;
  if (blocked) return { lines: [blocked], failed: true };
  const { lines, failed } = settings.transport === "cli" ? await planRows(needs) : gatewayRows(watch.limits.list());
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

async function planRows(needs: UsageNeeds): Promise<Rows> {
  const { settings, watch, ctx } = needs;
  const asked = await askCli(needs, { usage: true });
  const answer = asked.type === "answered" ? asked.cli.usage : undefined;
  const lines = watch.limits.list().map(bar);
  const { payer, problem } =
    asked.type === "failed"
      ? { problem: asked.error.message }
      : cliSignIn(asked.cli.account, accountFolder(settings).source);
  if (lines.length > 0 && windowsOfUsage(answer).length === 0) lines.push(AS_OF_REPLY);
  const stops = watch.stops();
  if (stops.length > 0) lines.push(...spentRows(needs).map(({ detail }): Line => ["Plan", detail]));
  if (lines.length === 0 && payer && !problem) {
    const none = "no limits reported; with a plan, they come with the next reply";
    lines.push(["Plan", none], ["Who pays", otherPayer(ctx.model) ?? payer]);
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
