import { contentBlocks, type Message, type MessagesRequest, type ModelTraits } from "@pi-claude/wire-protocol";

const DROP_UNBOUND = { block_binding: { prefix_mismatch_behavior: "drop_block" } };

/**
 * The newest models refuse thinking whose prefix has changed, as it has after every compaction, unless they are told
 * to drop it. Changes `request` so that it is not refused, and returns the betas that it then needs.
 */
export function bindThinking(request: MessagesRequest, { id, bindsThinking }: ModelTraits): string[] {
  const { thinking } = request;
  if (!bindsThinking) return [];
  if (!thinking || thinking.type === "disabled") request.messages = request.messages.flatMap(withoutThinking);
  // Behind an id that names no model may be an older one, which would refuse the field.
  if (id === undefined || thinking?.type !== "adaptive") return [];
  request.thinking = { ...DROP_UNBOUND, ...thinking };
  return ["thinking-binding-controls-2026-08-01"];
}

/** Without a `thinking` field, or with thinking off, there is no place for the instruction to drop it. */
function withoutThinking(message: Message): Message[] {
  if (message.role !== "assistant") return [message];
  const content = contentBlocks(message).filter(({ type }) => !type.endsWith("thinking"));
  return content.length > 0 ? [{ ...message, content }] : [];
}
