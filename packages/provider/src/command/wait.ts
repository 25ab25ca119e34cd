import type { AssistantMessage } from "@mariozechner/pi-ai";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { explainStop } from "@pi-claude/cli-transport";
import { PROVIDER } from "../names.ts";
import { isPlanRefusal } from "../plan/is-plan-refusal.ts";
import type { Needs } from "./parts.ts";
import type { Report } from "./report.ts";
import { askCli } from "./sign-in.ts";

/** Takes up the turn that a spent plan interrupted. Its request then waits for the reset, and says so itself. */
export async function wait(
  needs: Needs<"pi" | "settings" | "transports" | "mcp" | "plan" | "watch" | "ctx">,
): Promise<Report | undefined> {
  const { pi, settings, mcp, plan, watch, ctx } = needs;
  const { model } = ctx;
  if (settings.loaded.blocked) return refusal(settings.loaded.blocked);
  if (settings.transport !== "cli") return refusal('Only a plan has a reset to wait for, on transport "cli".');
  if (model?.provider !== PROVIDER) return refusal(`No model of provider "${PROVIDER}" is selected.`);
  const waiter = await plan.waiter();
  if (waiter.isWaiting) return { lines: ["pi is already waiting for the reset."] };
  // A resumed session does not know its account yet, and its MCP servers may still be starting.
  const [asked] = ctx.isIdle() ? await Promise.all([askCli(needs), mcp.ready(ctx)]) : [];
  if (asked?.type === "failed") return refusal(asked.error.message);
  if (!ctx.isIdle()) {
    waiter.ask("refusal");
    return { lines: ["If the plan is spent during this run, pi waits for the reset and goes on."] };
  }

  const [stop] = watch.stops(model.id);
  if (stop && !waiter.resetFor(model.id)) return refusal(`No reset would help. ${explainStop(stop)}`);
  const reply = failedLastReply(ctx);
  if (!stop && !(reply && isPlanRefusal(reply))) return refusal("No reset is known that pi could wait for.");
  if (!reply) return refusal("No turn was interrupted. Send your prompt, and run /claude wait when it is refused.");
  waiter.ask("resume");
  // A message without content starts a run and is left out of its request, which is so the interrupted one again.
  pi.sendMessage({ customType: "claude-wait", content: [], display: false }, { triggerTurn: true });
  // Print mode would exit at once.
  if (!ctx.hasUI) await ctx.waitForIdle();
  return undefined;
}

function failedLastReply(ctx: ExtensionContext): AssistantMessage | undefined {
  const last = ctx.sessionManager
    .getBranch()
    .flatMap((entry) => (entry.type === "message" && entry.message.role === "assistant" ? entry.message : []))
    .at(-1);
  return last?.stopReason === "error" || last?.stopReason === "aborted" ? last : undefined;
}

function refusal(text: string): Report {
  return { lines: [text], failed: true };
}
