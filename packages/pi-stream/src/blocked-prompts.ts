import type { Reply } from "./pi-types.ts";
import { hasFailed } from "./reply.ts";

type AnyMessage = { role: string };

/** What makes up a prompt: the user's words, an extension's message, and the output of a `!` command. */
const PROMPT_ROLES = ["user", "custom", "bashExecution"];

/**
 * The messages without each prompt that a managed hook has blocked, and without the reply that says so.
 * @internal
 */
export function withoutBlocked<Message extends AnyMessage>(messages: Message[]): Message[] {
  const blocked = blockedIndexes(messages);
  return blocked.size > 0 ? messages.filter((_message, at) => !blocked.has(at)) : messages;
}

/**
 * The hook saw everything since the last request that it let pass, and does not say which part it objects to.
 * @internal
 */
export function blockedIndexes(messages: readonly AnyMessage[]): Set<number> {
  const blocked = new Set<number>();
  let unanswered: number[] = [];
  for (const [at, message] of messages.entries()) {
    if (PROMPT_ROLES.includes(message.role)) unanswered.push(at);
    if (message.role !== "assistant") continue;
    const reply = message as Reply;
    const isBlock = reply.errorCode === "prompt_blocked";
    if (isBlock) for (const index of [...unanswered, at]) blocked.add(index);
    if (isBlock || wasSent(reply)) unanswered = [];
  }
  return blocked;
}

/** A request can fail or be aborted before the hook has seen it. One with notes or content has got past it. */
function wasSent(reply: Reply): boolean {
  return !hasFailed(reply) || "claudeNotes" in reply || reply.content?.length > 0;
}
