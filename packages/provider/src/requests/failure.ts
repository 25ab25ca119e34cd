import type { AssistantMessageEvent, Model } from "@mariozechner/pi-ai";
import type { Reply } from "@pi-claude/pi-stream";
import type { ErrorCode } from "@pi-claude/wire-protocol";

/** For a failure outside the code that answers requests. That code, pi-stream included, may be what failed to load. */
export function failure(
  { api, provider, id }: Model<string>,
  errorCode: ErrorCode,
  errorMessage: string,
): AssistantMessageEvent {
  const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const usage = { ...none, totalTokens: 0, cost: { ...none, total: 0 } };
  const source = { api, provider, model: id, timestamp: Date.now() };
  const error: Reply = {
    role: "assistant",
    content: [],
    ...source,
    usage,
    stopReason: "error",
    errorCode,
    errorMessage,
  };
  return { type: "error", reason: "error", error };
}
