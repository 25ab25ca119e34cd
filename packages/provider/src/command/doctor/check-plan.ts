import type { Needs } from "../parts.ts";
import type { Asked } from "../sign-in.ts";
import { spentRows } from "../spent-rows.ts";
import type { Check } from "./check.ts";

/** The limits of the plan, or of the gateway. Nothing, while none is known. */
export function checkPlan(needs: Needs<"settings" | "watch" | "ctx">, asked: Asked): Check[] {
  const { settings, watch } = needs;
  const name = watch.isGateway ? "Limits" : "Plan";
  const damage = settings.transport === "cli" && asked.type === "answered" ? asked.stopProblem : undefined;
  if (damage) return [{ result: "fix", name, detail: damage }];
  const spent = spentRows(needs).map(
    ({ blocks, ...row }): Check => ({ result: blocks ? "fix" : "note", name, ...row }),
  );
  const summary = watch.limits.summary();
  return spent.length === 0 && summary ? [{ result: "ok", name, detail: summary }] : spent;
}
