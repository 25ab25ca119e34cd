import type { Context, Model } from "@mariozechner/pi-ai";
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import {
  ALWAYS_ASKS_AGAIN,
  compactionSettings,
  hasSomethingToSummarise,
  recoversFromOverflow,
} from "../host/compaction.ts";
import type { Session } from "../session/session.ts";
import type { Settings } from "../session/settings.ts";
import { Budget } from "./budget.ts";
import { cliOverhead } from "./cli-overhead.ts";
import { Conversation, stateKey } from "./conversation.ts";
import type { Conversations } from "./conversations.ts";

interface Needs {
  pi: ExtensionAPI;
  session: Session;
  settings: Settings;
  conversations: Conversations;
}

/** An agent's turn, a call beside the conversation, or a request that is only prepared and may never be made. */
export type Purpose = { type: "turn"; sessionId: string } | { type: "aside" } | { type: "rehearsal" };

/** The budget for one request. Only a turn changes what is known of its conversation. */
export function openBudget(needs: Needs, model: Model<string>, { messages }: Context, purpose: Purpose): Budget {
  const { pi, session, settings, conversations } = needs;
  const { config, transport } = settings;
  const key = stateKey(transport, model);
  const isAside = purpose.type === "aside";
  const conversation = purpose.type === "turn" ? conversations.get(purpose.sessionId) : new Conversation();
  const main = purpose.type !== "turn" && session.id ? conversations.get(session.id).states.get(key) : undefined;
  // A side call has its own history, so it takes over only what is known of the model.
  const { bias = 1, statedBias, statedWindow, learnedAt } = main ?? {};
  if (main) conversation.states.set(key, isAside ? { bias, statedBias, statedWindow, learnedAt } : main);

  function piWouldSummarise(mayPass: boolean): boolean {
    const { ctx } = session;
    // Nothing is known of the loop that drives another session.
    const isOurs = purpose.type === "turn" ? purpose.sessionId === session.id : !isAside;
    if (!ctx || !isOurs || !recoversFromOverflow(ctx)) return false;
    const { enabled, keepRecentTokens } = compactionSettings(pi, ctx.cwd, ctx.model);
    return enabled && ((mayPass && ALWAYS_ASKS_AGAIN) || hasSomethingToSummarise(messages, keepRecentTokens));
  }

  const overheadTokens = transport === "cli" ? cliOverhead(config.cli, isAside) : 0;
  const budget = config.budget;
  return new Budget({
    model,
    history: messages,
    conversation,
    key,
    settings: budget,
    overheadTokens,
    piWouldSummarise,
  });
}
