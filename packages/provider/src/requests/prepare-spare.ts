import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import type { CarryOver } from "@pi-claude/user-setup";
import type { Conversations } from "../budget/conversations.ts";
import { openBudget } from "../budget/open-budget.ts";
import { currentContext } from "../host/current-context.ts";
import type { Session } from "../session/session.ts";
import type { Settings } from "../session/settings.ts";
import type { Transports } from "./transports.ts";

interface Needs {
  pi: ExtensionAPI;
  session: Session;
  settings: Settings;
  transports: Transports;
  conversations: Conversations;
  carryOver: CarryOver;
}

/** Loads the transport, and has a CLI process load the session as it stands, ready for the next prompt. */
export async function prewarm(needs: Needs): Promise<void> {
  const { pi, session, settings, transports, carryOver } = needs;
  if (settings.transport === "oauth") return void (await transports.oauth());
  const cli = await transports.cli();
  if (!session.ctx || !settings.config.cli.prewarm) return;
  const systemPrompt = await carryOver.completePrompt(session.ctx.getSystemPrompt(), session.ctx);
  // The session may have ended, or a run begun, while that was read.
  const { ctx } = session;
  const model = ctx?.model;
  if (!ctx || !model || !session.selected || settings.transport !== "cli" || !ctx.isIdle()) return;
  const level = pi.getThinkingLevel();
  const context = currentContext(pi, ctx, systemPrompt);
  const budget = openBudget(needs, model, context, { type: "rehearsal" });
  await cli.prewarm(model, context, {
    sessionId: session.id,
    reasoning: level === "off" ? undefined : level,
    onPayload: (payload) => budget.fit(payload)?.request ?? payload,
  });
}
