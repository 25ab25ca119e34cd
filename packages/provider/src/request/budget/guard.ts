import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { compactionSettings, hasSomethingToSummarise, sessionMessages } from "../../host/compaction.ts";
import { onSettled } from "../../host/events.ts";
import { modeOf } from "../../host/terminal.ts";
import type { Core } from "../../session/settings.ts";
import type { Conversation, Conversations } from "./conversation.ts";
import { SUMMARY_WAS_CUT } from "./tell.ts";

const NO_FAILURE = /^(?:Nothing to compact|Already compacted|Compaction cancelled)/;

/**
 * Tells the conversation's state machine what pi does, and compacts when a run ends where pi would not: over a
 * threshold that the user set, or with requests being cut, since pi counts only what they held.
 * While summaries keep failing, it compacts before each prompt instead.
 */
export function installGuard({ pi, session, settings, notices }: Core, conversations: Conversations): void {
  const conversationOf = (ctx: ExtensionContext): Conversation => conversations.get(ctx.sessionManager.getSessionId());

  function retell(ctx: ExtensionContext): void {
    const { toRetell } = conversationOf(ctx);
    if (modeOf(ctx) === "tui") for (const text of toRetell) session.later(() => notices.notify(text));
    toRetell.clear();
  }

  pi.on("session_before_compact", (_event, ctx) => {
    // A compaction can outlast the session of `pi -p`, whose context then throws.
    if (!session.ctx) return;
    const conversation = conversationOf(ctx);
    // A compaction of pi's own, whether it works or not, leaves none for the guard.
    conversation.takeDue();
    // An earlier summary may have been cut, and then have failed.
    conversation.toRetell.delete(SUMMARY_WAS_CUT);
  });
  pi.on("session_compact", (_event, ctx) => {
    if (!session.ctx) return;
    conversationOf(ctx).compacted();
    retell(ctx);
  });
  pi.on("session_before_tree", (_event, ctx) => conversationOf(ctx).toRetell.clear());
  pi.on("session_tree", (_event, ctx) => {
    conversationOf(ctx).branched();
    retell(ctx);
  });
  // The run may be on another provider's model.
  pi.on("before_agent_start", (_event, ctx) => void conversationOf(ctx).takeDue());

  onSettled(pi, session, async (ctx) => {
    const conversation = conversationOf(ctx);
    if (conversation.takeDue() && !conversation.summariesKeepFailing) await compact(ctx);
  });
  // pi's own provider gives a summary one more try with each prompt, so a cut never takes the place of that try.
  pi.on("input", async (_event, ctx) => {
    const { summariesKeepFailing, size } = conversationOf(ctx);
    if (summariesKeepFailing && size?.model === ctx.model?.id && ctx.isIdle()) await compact(ctx);
  });

  async function compact(ctx: ExtensionContext): Promise<void> {
    const { enabled, keepRecentTokens } = compactionSettings(pi, ctx.cwd, ctx.model);
    if (!enabled && settings.config.budget.compactAt === undefined) return;
    // pi's terminal would show "Nothing to compact" as an error.
    if (!hasSomethingToSummarise(sessionMessages(ctx), keepRecentTokens)) return;
    const error = await new Promise<Error | undefined>((resolve) =>
      ctx.compact({ onComplete: () => resolve(undefined), onError: resolve }),
    );
    if (!error) return;
    if (error.name === "AbortError" || NO_FAILURE.test(error.message)) conversationOf(ctx).notCompacted();
    // In its terminal, pi has shown the failure itself.
    else if (modeOf(ctx) !== "tui")
      notices.notifyOnce(`Could not compact the conversation, which is kept whole: ${error.message}`);
  }
}
