import type { Message, Model } from "@mariozechner/pi-ai";
import type { Backend } from "../../backends/backend.ts";
import { wouldAskAgain } from "../../host/compaction.ts";
import type { Core } from "../../session/settings.ts";
import { type Call, isBeside, isOwnTurn } from "../call.ts";
import { Budget } from "./budget.ts";
import { Conversation, type Conversations, stateKey } from "./conversation.ts";
import { narrowed } from "./long-window.ts";

/** The budget for one request. Only a turn changes what is known of its conversation. */
export function openBudget(
  { pi, session, settings }: Core,
  conversations: Conversations,
  { backend, call, model, history }: { backend: Backend; call: Call; model: Model<string>; history: Message[] },
): Budget {
  const isNarrowed = backend.refusals.narrowedUntil(model.id) !== undefined;
  const key = stateKey(backend.name, model, isNarrowed);
  const conversation = call.type === "turn" ? conversations.get(call.sessionId) : new Conversation();
  const main = call.type !== "turn" && session.id ? conversations.get(session.id).states.get(key) : undefined;
  // A side call has its own history, so it takes over only what is known of the model.
  const { bias = 1, statedBias, statedWindow, learnedAt } = main ?? {};
  if (main) conversation.states.set(key, isBeside(call) ? { bias, statedBias, statedWindow, learnedAt } : main);
  // Nothing is known of the loop that drives another session.
  const isOurs = isOwnTurn(call) || call.type === "rehearsal";

  return new Budget({
    model: isNarrowed ? narrowed(model) : model,
    isNarrowed,
    history,
    conversation,
    key,
    settings: settings.config.budget,
    overheadTokens: backend.overheadTokens(isBeside(call)),
    piWouldSummarise: (mayPass) =>
      isOurs && session.ctx !== undefined && wouldAskAgain(pi, session.ctx, history, mayPass),
  });
}
