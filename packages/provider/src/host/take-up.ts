import type { ExtensionAPI, ExtensionContext, SessionEntry } from "@mariozechner/pi-coding-agent";
import { hasFailed, type Reply } from "@pi-claude/pi-stream";

/** Sessions store it under this name. */
const MARK = "claude-wait";

/** An extension can start a run only with a message. This one is empty, and `withoutMarks` keeps it from the model. */
export function takeUpTurn(pi: ExtensionAPI): void {
  pi.sendMessage({ customType: MARK, content: [], display: false }, { triggerTurn: true });
}

/** For a message, or for a session's entry. */
export function isMark(item: object): boolean {
  return "customType" in item && item.customType === MARK;
}

/** A message, or a session's entry that is read as one. */
export type Item = { role: string };

/** An entry that is no part of the dialogue gets the role `system`. */
export function itemOf(entry: SessionEntry): Item {
  if (entry.type === "message") return entry.message;
  return { ...entry, role: entry.type === "custom_message" || entry.type === "branch_summary" ? "custom" : "system" };
}

/** Whatever reaches the model as a user message: a prompt, an extension's message, a branch summary, shell output. */
export function isInput(item: Item | undefined): boolean {
  return item !== undefined && !["assistant", "toolResult", "system"].includes(item.role) && !isMark(item);
}

/** The conversation as if no turn had been interrupted: without each mark, and the failed replies that led to it. */
export function withoutMarks<Message extends { role: string }>(messages: Message[]): Message[] {
  if (!messages.some(isMark)) return messages;
  let isBeforeMark = false;
  const keeps = (message: Message): boolean => {
    if (message.role === "system") return true;
    const isFailure = message.role === "assistant" && hasFailed(message as unknown as Reply);
    isBeforeMark = isMark(message) || (isBeforeMark && isFailure);
    return !isBeforeMark;
  };
  return messages.toReversed().filter(keeps).reverse();
}

/** How the last turn on the branch stands. It is `unanswered` during a run, and if pi was ended in one. */
export function lastTurn(
  ctx: ExtensionContext,
): { type: "none" | "unanswered" } | { type: "failed" | "answered"; reply: Reply } {
  const last = ctx.sessionManager
    .getBranch()
    .flatMap((entry) => (entry.type === "message" ? entry.message : []))
    .findLast(({ role }) => role === "user" || role === "toolResult" || role === "assistant");
  if (last?.role !== "assistant") return { type: last ? "unanswered" : "none" };
  return { type: hasFailed(last) ? "failed" : "answered", reply: last };
}

/** Whether pi will ask the model by itself after the compaction that it makes now. */
export function needsAnotherRequest(ctx: ExtensionContext): boolean {
  const turn = lastTurn(ctx);
  if (!("reply" in turn)) return turn.type === "unanswered" && !ctx.isIdle();
  return turn.reply.errorCode === "context_overflow" || turn.reply.stopReason === "length";
}
