import type * as pi from "@mariozechner/pi-ai";
import { ClaudeError, describeFailure } from "@pi-claude/wire-protocol";
import type { ErrorEvent, Model } from "./pi-types.ts";
import { noUsage } from "./usage.ts";

/** A reply from `model` before anything has arrived. */
export function emptyReply({ api, provider, id }: Pick<Model, "api" | "provider" | "id">): pi.AssistantMessage {
  const source = { api, provider, model: id, timestamp: Date.now() };
  return { role: "assistant", content: [], ...source, usage: noUsage(), stopReason: "stop" };
}

/** The event that ends a stream after a failure. It keeps what had arrived in `partial`. */
export function failedReply(partial: pi.AssistantMessage, thrown: unknown): ErrorEvent {
  const error = ClaudeError.from(thrown);
  const reason = error.code === "aborted" ? "aborted" : "error";
  return { type: "error", reason, error: { ...partial, stopReason: reason, ...describeFailure(error) } };
}
