import { budgetRows } from "../budget/status.ts";
import { PROVIDER } from "../names.ts";
import { connection } from "./connection.ts";
import type { Needs } from "./parts.ts";
import type { Report } from "./report.ts";
import { counted, inputOf, ourUsage, type Tokens, total } from "./session-figures.ts";
import { spentRows } from "./spent-rows.ts";

export async function status(
  needs: Needs<"pi" | "settings" | "transports" | "conversations" | "watch" | "ctx">,
): Promise<Report> {
  const { watch, ctx } = needs;
  const { lines, failed } = await connection(needs, { usage: true });
  const spent = spentRows(needs).map(({ detail, remedy }) => (remedy ? `${detail}\n${remedy}` : detail));
  const limits = spent.join("\n") || watch.limits.summary();
  if (limits) lines.push([watch.isGateway ? "Limits" : "Plan", limits]);
  const { model } = ctx;
  if (model?.provider === PROVIDER) lines.push(["Model", model.id], ...budgetRows(needs, model));
  else lines.push(["Model", `none of provider "${PROVIDER}" is selected; choose one with /model`]);
  lines.push(["Cache", cache(ourUsage(ctx))]);
  return { lines, failed };
}

function cache(usages: Tokens[]): string {
  const last = usages.at(-1);
  if (!last) return "no request yet";
  const rate = (usage: Tokens): string => `${Math.floor((100 * usage.cacheRead) / inputOf(usage))}%`;
  return `${rate(total(usages))} hit rate over ${counted(usages.length, "request")}; ${rate(last)} in the last`;
}
