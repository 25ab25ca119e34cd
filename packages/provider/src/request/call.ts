import type { Context, SimpleStreamOptions } from "@mariozechner/pi-ai";
import { hasTools, promptOf } from "../host/context.ts";

/** pi marks a request for a summary in no other way. */
const SUMMARY_PROMPT = "You are a context summarization assistant.";

/** What a request is for. The budget, the wait and the backend all go by this. */
export type Call =
  | {
      /** A step of an agent. Only this changes what is known of a conversation. */
      type: "turn";
      sessionId: string;
      /** It belongs to the session that this copy of the extension serves, and not to a subagent's. */
      isOwn: boolean;
      /** pi's own agent loop made it, so it may be held for a reset. Another extension's call fails at once. */
      mayWait: boolean;
    }
  /** pi repeats a turn for one token, to keep its prompt cache alive. */
  | { type: "warming" }
  /** pi's summary of a conversation or a branch. */
  | { type: "summary" }
  /** Any other call beside the conversation, such as another extension's. */
  | { type: "aside" }
  /** The session's next turn, which is only prepared and may never be made. */
  | { type: "rehearsal" };

/** `ownId` is the id of the session that this copy of the extension serves. */
export function callOf(
  context: Context,
  options: SimpleStreamOptions & { disableContinuation?: boolean },
  ownId: string | undefined,
): Call {
  const { sessionId, onPayload, maxTokens, disableContinuation } = options;
  if (onPayload && maxTokens === 1 && disableContinuation) return { type: "warming" };
  if (promptOf(context).startsWith(SUMMARY_PROMPT)) return { type: "summary" };
  // An agent's own turns have tools, or pi's payload hook.
  if (!sessionId || !(onPayload || hasTools(context))) return { type: "aside" };
  return { type: "turn", sessionId, isOwn: sessionId === ownId, mayWait: onPayload !== undefined };
}

/** Whether the call has a history of its own, apart from any conversation. */
export function isBeside({ type }: Call): boolean {
  return type === "summary" || type === "aside";
}

/** Whether pi's own agent loop made it for this copy's session. Another extension's call may carry the same id. */
export function isOwnLoop(call: Call): boolean {
  return call.type === "turn" && call.isOwn && call.mayWait;
}

export function isOwnTurn(call: Call): boolean {
  return call.type === "turn" && call.isOwn;
}
