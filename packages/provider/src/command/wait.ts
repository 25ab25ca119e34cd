import type { ExtensionCommandContext, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { explainStop } from "@pi-claude/cli-transport";
import { PROVIDER } from "../host/host.ts";
import { runIsOver } from "../host/prompts.ts";
import { lastTurn } from "../host/take-up.ts";
import type { Parts } from "../request/answer.ts";
import { isPlanRefusal } from "../request/wait/waiter.ts";
import { sharedState } from "../session/shared-state.ts";
import { type Report, refusal, show } from "./report.ts";

/** `/claude wait`. */
export async function wait(parts: Parts, ctx: ExtensionCommandContext): Promise<Report | undefined> {
  const report = await takeUp(parts, ctx);
  // Print mode would exit at once.
  if (!report && !ctx.hasUI) await runIsOver(ctx);
  return report;
}

/** Where pi allows a reload during a wait, that ends the wait. The next copy of the extension then takes it up. */
export function keepWaitingAfterReload(parts: Parts): void {
  const { pi, session, waiter } = parts;
  session.beforeShutdown(() => {
    if (waiter.isWaiting) sharedState().leftWaiting = session.id;
  });
  pi.on("session_start", ({ reason }, ctx) => {
    if (sharedState().leftWaiting !== session.id) return;
    sharedState().leftWaiting = undefined;
    if (reason !== "reload") return;
    session.later(async () => {
      const report = (await waiter.runEnded()) && (await takeUp(parts, ctx));
      if (report) await show(report, ctx);
    });
  });
}

/** Takes up the turn that a spent plan interrupted. Its request then waits for the reset, and says so itself. */
async function takeUp({ settings, backends, waiter, mcp }: Parts, ctx: ExtensionContext): Promise<Report | undefined> {
  const { plan } = backends.current;
  const { model } = ctx;
  if (settings.loaded.blocked) return refusal(settings.loaded.blocked);
  if (!plan) return refusal('Only a plan has a reset to wait for, on transport "cli".');
  if (model?.provider !== PROVIDER) return refusal(`No model of provider "${PROVIDER}" is selected.`);
  if (waiter.isWaiting) return { lines: ["pi is already waiting for the reset."] };
  // A resumed session does not know its account yet, and its MCP servers may still be starting.
  const [asked] = ctx.isIdle() ? await Promise.all([plan.ask(), mcp.ready(ctx)]) : [];
  if (asked?.type === "failed") return refusal(asked.error.message);
  if (!ctx.isIdle()) {
    waiter.arm();
    return { lines: ["If the plan is spent during this run, pi waits for the reset and goes on."] };
  }

  const [stop] = plan.stops(model.id);
  if (stop && !plan.resetFor(model.id)) return refusal(`No reset would help. ${explainStop(stop)}`);
  const turn = lastTurn(ctx);
  const code = turn.type === "failed" ? turn.reply.errorCode : undefined;
  // A wait can end with Esc or with pi itself, and an overflow stays when the plan refuses its compaction.
  const mayBeThePlan =
    turn.type === "unanswered" || isPlanRefusal(code) || code === "aborted" || code === "context_overflow";
  if (!stop && !mayBeThePlan) return refusal("No reset is known that pi could wait for.");
  if (!mayBeThePlan && (turn.type !== "failed" || code === "prompt_blocked")) {
    return refusal("No turn was interrupted. Send your prompt, and run /claude wait when it is refused.");
  }
  waiter.resume();
  return undefined;
}
