import type { Message } from "@mariozechner/pi-ai";
import { estimate } from "@pi-claude/context-budget";
import type { MessagesRequest } from "@pi-claude/wire-protocol";
import { isCompactionSummary } from "../host/compaction.ts";

/**
 * The user's last message and those that came with it, such as an extension's. It is read from pi's messages, since a
 * request leaves out the failed reply that parts one turn from the next.
 */
export class NewestTurn {
  readonly length: number;
  /** The latest of its timestamps. */
  readonly spokeAt: number;

  /** A message from `gaveUpAt` or before belongs to an earlier turn. */
  constructor(history: Message[], gaveUpAt: number) {
    const messages = history.filter(
      (message) => (message.role as string) !== "system" && !isCompactionSummary(message),
    );
    const end = messages.findLastIndex(({ role }) => role === "user") + 1;
    const before = messages.findLastIndex(
      ({ role, timestamp }, index) => index < end - 1 && (role !== "user" || timestamp <= gaveUpAt),
    );
    const turn = messages.slice(before + 1, end);
    this.length = turn.length;
    this.spokeAt = Math.max(...turn.map(({ timestamp }) => timestamp || 0));
  }

  /** The estimates of this turn's largest message, and of a request that holds the whole turn and no history. */
  estimateIn(request: MessagesRequest, overheadTokens: number): { largest: number; asRequest: number } {
    const messages = request.messages.filter(({ role }) => role === "user").slice(-this.length);
    const { model, max_tokens } = request;
    return {
      largest: Math.max(0, ...messages.map((message) => estimate({ model, max_tokens, messages: [message] }))),
      asRequest: estimate({ ...request, messages }, { overheadTokens }),
    };
  }
}
